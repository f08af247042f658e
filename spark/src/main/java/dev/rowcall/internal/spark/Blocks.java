package dev.rowcall.internal.spark;

import dev.rowcall.internal.row.Row;
import dev.rowcall.internal.row.RowBlock;
import java.util.Arrays;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;

/** Gathers rows into blocks, each for one group of keys, so that Spark moves few and large records. */
final class Blocks {
    private static final int ALL_BYTES = 16 << 20;
    private static final int LEAST_BYTES = 2 << 10;
    private static final int MOST_BYTES = 256 << 10;

    private final byte[][] open;
    private final int[] lengths;
    private final BiConsumer<Integer, byte[]> receiver;

    Blocks(int groups, BiConsumer<Integer, byte[]> receiver) {
        this.open = new byte[groups][Math.max(LEAST_BYTES, Math.min(MOST_BYTES, ALL_BYTES / groups))];
        this.lengths = new int[groups];
        this.receiver = receiver;
    }

    void add(Row row) {
        // Mixed again, since a group is split further by the hash's own bits.
        int group = (int) ((((row.hash() * 0x9E3779B97F4A7C15L) >>> 32) * open.length) >>> 32);
        int size = RowBlock.size(row);
        if (lengths[group] + size > open[group].length) {
            flush(group);
        }
        if (size > open[group].length) {
            byte[] alone = new byte[size];
            RowBlock.pack(row, alone, 0);
            receiver.accept(group, alone);
        } else {
            RowBlock.pack(row, open[group], lengths[group]);
            lengths[group] += size;
        }
    }

    void flush() {
        IntStream.range(0, open.length).forEach(this::flush);
    }

    private void flush(int group) {
        if (lengths[group] > 0) {
            receiver.accept(group, Arrays.copyOf(open[group], lengths[group]));
            lengths[group] = 0;
        }
    }
}
