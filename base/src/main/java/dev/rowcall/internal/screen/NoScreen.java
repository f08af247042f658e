package dev.rowcall.internal.screen;

import dev.rowcall.internal.base.Parallel;
import dev.rowcall.internal.base.Side;
import dev.rowcall.internal.row.RowStore;

/** Hands over every row. It is the reference that all other screens must agree with. */
public final class NoScreen implements Screen {
    @Override
    public Screened run(PairInput input, RowStore suspects) {
        input.meter().enter("read");
        Parallel.onBothSides(side -> read(input, side, suspects), input::abort);
        return Screened.whole(0);
    }

    /** Hands over one side's rows. */
    public static Screened read(PairInput input, Side side, RowStore suspects) {
        input.snapshots()
                .get(side)
                .read(input.scans().get(side), input.comparer().builder(side, row -> {
                    input.meter().read(1, row.valueBytes());
                    synchronized (suspects) {
                        suspects.add(row);
                    }
                }));
        return Screened.whole(0);
    }
}
