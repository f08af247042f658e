package dev.rowcall.internal.row;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;

/** Rows in the order they came, put aside in chunks. They can be read any number of times. */
public final class RowLog {
    private static final int CHUNK_BYTES = 32 * 1024;

    private final Spill spill;
    private final List<Spill.Chunk> chunks = new ArrayList<>();
    private byte[] tail = new byte[0];
    private int tailLength;
    private long rows;
    private long footprint;

    public RowLog(Spill spill) {
        this.spill = spill;
    }

    public void add(Row row) {
        int size = RowBlock.size(row);
        if (tailLength + size > tail.length) {
            makeRoom(size);
        }
        RowBlock.pack(row, tail, tailLength);
        tailLength += size;
        rows++;
        footprint += row.footprint();
        if (tail.length > CHUNK_BYTES) {
            // A buffer that grew for one large row is not kept: a store has hundreds of logs.
            flush();
            tail = new byte[0];
        }
    }

    private void makeRoom(int size) {
        if (tailLength + size > CHUNK_BYTES) {
            flush();
        }
        int needed = tailLength + size;
        if (needed > tail.length) {
            tail = Arrays.copyOf(tail, Math.max(needed, Math.min(CHUNK_BYTES, tail.length * 4)));
        }
    }

    private void flush() {
        if (tailLength > 0) {
            chunks.add(spill.add(tail, tailLength));
            tailLength = 0;
        }
    }

    public long rows() {
        return rows;
    }

    /** The memory that all the rows would take as objects. */
    public long footprint() {
        return footprint;
    }

    public void forEach(Consumer<Row> receiver) {
        for (Spill.Chunk chunk : chunks) {
            byte[] loaded = chunk.load();
            RowBlock.unpack(loaded, loaded.length, receiver);
        }
        RowBlock.unpack(tail, tailLength, receiver);
    }
}
