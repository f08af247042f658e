package dev.rowcall.internal.screen;

import dev.rowcall.internal.base.Parallel;
import dev.rowcall.internal.base.Side;
import dev.rowcall.internal.row.Row;
import dev.rowcall.internal.row.RowStore;
import java.util.ArrayList;
import java.util.List;

/** Hands over every row. It is the reference that all other screens must agree with. */
public final class NoScreen implements Screen {
    /** Both sides would otherwise fight over the store for each row. */
    private static final int BATCH_BYTES = 64 * 1024;

    @Override
    public Screened run(PairInput input, RowStore suspects) {
        input.meter().enter("read");
        Parallel.onBothSides(side -> read(input, side, suspects), input::abort);
        return Screened.whole(0);
    }

    /** Hands over one side's rows. */
    public static Screened read(PairInput input, Side side, RowStore suspects) {
        List<Row> batch = new ArrayList<>();
        long[] bytes = {0};
        Runnable handOver = () -> {
            input.meter().read(batch.size(), bytes[0]);
            synchronized (suspects) {
                batch.forEach(suspects::add);
            }
            batch.clear();
            bytes[0] = 0;
        };
        input.snapshots()
                .get(side)
                .read(input.scans().get(side), input.comparer().builder(side, row -> {
                    batch.add(row);
                    bytes[0] += row.valueBytes();
                    if (bytes[0] > BATCH_BYTES) {
                        handOver.run();
                    }
                }));
        handOver.run();
        return Screened.whole(0);
    }
}
