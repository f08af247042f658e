package dev.rowcall.internal.row;

import dev.rowcall.internal.base.Scratch;
import dev.rowcall.internal.base.Side;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Any number of rows, split by key into parts that each fit in memory. For one thread. */
public final class RowStore implements AutoCloseable {
    private static final int BITS_PER_LEVEL = 8;

    /** Small parts stay in the processor's cache and spare the garbage collector, but each needs a buffer. */
    private static final int FIRST_BITS_WITH_ROOM = 10;

    private static final long ROOM = 128L << 20;

    /** The low bits of the hash are left to {@link KeyTable}. */
    private static final int MOST_LEVELS = 4;

    private final Scratch scratch;
    private final long memory;
    private final int level;
    private Spill spill;
    private final @Nullable RowLog[] parts;
    private final int shift;
    private CoupleLog couples;
    private long rows;
    private long sourceRows;

    /** Half of the memory holds rows that wait, and half the part being read. */
    public RowStore(Scratch scratch, long memory) {
        this(scratch, memory, 1);
    }

    private RowStore(Scratch scratch, long memory, int level) {
        this.scratch = scratch;
        this.memory = memory;
        this.level = level;
        int firstBits = memory >= ROOM ? FIRST_BITS_WITH_ROOM : BITS_PER_LEVEL;
        this.parts = new RowLog[1 << (level == 1 ? firstBits : BITS_PER_LEVEL)];
        this.shift = Long.SIZE - firstBits - (level - 1) * BITS_PER_LEVEL;
        this.spill = new Spill(scratch, level == 1 ? memory / 2 : 0);
        this.couples = new CoupleLog(spill);
    }

    /** Two rows that are known to be the only ones with their key. They are in no part, which spares sorting them into one. */
    public void addCouple(Row source, Row target) {
        couples.add(source, target);
        rows += 2;
        sourceRows++;
    }

    public void forEachCouple(BiConsumer<Row, Row> receiver) {
        couples.forEach(receiver);
    }

    public void add(Row row) {
        int index = (int) (row.hash() >>> shift) & (parts.length - 1);
        RowLog part = parts[index];
        if (part == null) {
            part = new RowLog(spill);
            parts[index] = part;
        }
        part.add(row);
        rows++;
        sourceRows += row.side() == Side.SOURCE ? 1 : 0;
    }

    public void clear() {
        spill.close();
        spill = new Spill(scratch, level == 1 ? memory / 2 : 0);
        couples = new CoupleLog(spill);
        Arrays.fill(parts, null);
        rows = 0;
        sourceRows = 0;
    }

    public long rows(Side side) {
        return side == Side.SOURCE ? sourceRows : rows - sourceRows;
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

    /** All rows of a key lie in one part, unless they are a couple. A part is larger than the memory only if few keys fill it. */
    public void forEachPart(Consumer<RowLog> receiver) {
        forEachBatch(0, batch -> batch.forEach(receiver));
    }

    /** The same parts, so many at a time as stay within a footprint. Any thread may read them until the receiver returns. */
    public void forEachBatch(long footprint, Consumer<List<RowLog>> receiver) {
        List<RowLog> batch = new ArrayList<>();
        long held = 0;
        for (RowLog part : parts) {
            if (part == null) {
                continue;
            }
            if (!batch.isEmpty() && held + part.footprint() > footprint) {
                receiver.accept(List.copyOf(batch));
                batch.clear();
                held = 0;
            }
            if (fitsInMemory(part) || level == MOST_LEVELS || (level > 1 && part.rows() == rows)) {
                batch.add(part);
                held += part.footprint();
            } else {
                try (RowStore finer = new RowStore(scratch, memory, level + 1)) {
                    part.forEach(finer::add);
                    finer.forEachBatch(footprint, receiver);
                }
            }
        }
        if (!batch.isEmpty()) {
            receiver.accept(batch);
        }
    }

    @Override
    public void close() {
        spill.close();
    }
}
