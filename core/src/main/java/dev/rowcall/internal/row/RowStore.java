package dev.rowcall.internal.row;

import dev.rowcall.internal.base.Scratch;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Any number of rows, split by key into parts that each fit in memory. For one thread. */
public final class RowStore implements AutoCloseable {
    private static final int BITS_PER_LEVEL = 8;

    /** The low half of the hash is left to {@link KeyTable}. */
    private static final int MOST_LEVELS = 4;

    private final Scratch scratch;
    private final long memory;
    private final int level;
    private final Spill spill;
    private final @Nullable RowLog[] parts = new RowLog[1 << BITS_PER_LEVEL];
    private long rows;

    /** Half of the memory holds rows that wait, and half the part being read. */
    public RowStore(Scratch scratch, long memory) {
        this(scratch, memory, 1);
    }

    private RowStore(Scratch scratch, long memory, int level) {
        this.scratch = scratch;
        this.memory = memory;
        this.level = level;
        this.spill = new Spill(scratch, level == 1 ? memory / 2 : 0);
    }

    public void add(Row row) {
        int index = (int) (row.hash() >>> (Long.SIZE - level * BITS_PER_LEVEL)) & (parts.length - 1);
        RowLog part = parts[index];
        if (part == null) {
            part = new RowLog(spill);
            parts[index] = part;
        }
        part.add(row);
        rows++;
    }

    public long rows() {
        return rows;
    }

    public long bytesOnDisk() {
        return spill.bytesOnDisk();
    }

    public boolean fitsInMemory(RowLog part) {
        return part.footprint() <= memory / 2;
    }

    /** All rows of a key lie in one part. A part is larger than the memory only if few keys fill it. */
    public void forEachPart(Consumer<RowLog> receiver) {
        for (RowLog part : parts) {
            if (part == null) {
                continue;
            }
            if (fitsInMemory(part) || level == MOST_LEVELS || (level > 1 && part.rows() == rows)) {
                receiver.accept(part);
            } else {
                try (RowStore finer = new RowStore(scratch, memory, level + 1)) {
                    part.forEach(finer::add);
                    finer.forEachPart(receiver);
                }
            }
        }
    }

    @Override
    public void close() {
        spill.close();
    }
}
