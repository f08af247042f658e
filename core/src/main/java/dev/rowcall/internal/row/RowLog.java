package dev.rowcall.internal.row;

import dev.rowcall.internal.base.Side;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;

/** Rows in the order they came, put aside in chunks. They can be read any number of times. */
public final class RowLog {
    private static final int CHUNK_BYTES = 32 * 1024;
    private static final int HEADER_BYTES = 17;
    private static final int TARGET = 1;
    private static final int NULL_KEY = 2;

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
        int size = HEADER_BYTES + row.bytes.length;
        if (tailLength + size > tail.length) {
            makeRoom(size);
        }
        int at = tailLength;
        tail[at] = (byte) ((row.side() == Side.TARGET ? TARGET : 0) | (row.hasNullKey() ? NULL_KEY : 0));
        Packing.INT.set(tail, at + 1, row.bytes.length);
        Packing.INT.set(tail, at + 5, row.keyStart);
        Packing.LONG.set(tail, at + 9, row.hash());
        System.arraycopy(row.bytes, 0, tail, at + HEADER_BYTES, row.bytes.length);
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
            unpack(loaded, loaded.length, receiver);
        }
        unpack(tail, tailLength, receiver);
    }

    private static void unpack(byte[] chunk, int length, Consumer<Row> receiver) {
        for (int at = 0; at < length; ) {
            int start = at + HEADER_BYTES;
            int end = start + Packing.intAt(chunk, at + 1);
            Side side = (chunk[at] & TARGET) == 0 ? Side.SOURCE : Side.TARGET;
            receiver.accept(new Row(
                    side,
                    Arrays.copyOfRange(chunk, start, end),
                    Packing.intAt(chunk, at + 5),
                    (chunk[at] & NULL_KEY) != 0,
                    Packing.longAt(chunk, at + 9)));
            at = end;
        }
    }
}
