package dev.rowcall.internal.diff.range;

import dev.rowcall.internal.base.Cancellation;
import dev.rowcall.internal.base.Parallel;
import dev.rowcall.internal.base.Problem;
import dev.rowcall.internal.base.Side;
import dev.rowcall.internal.base.Sides;
import dev.rowcall.internal.screen.PairInput;
import dev.rowcall.internal.source.Scan;
import dev.rowcall.internal.source.Session;
import dev.rowcall.internal.source.Snapshot;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.BiFunction;
import java.util.function.Predicate;

/** The snapshots in which some ranges are read side by side, a pair for each lane. Closing it closes those that it opened. */
final class RangeSnapshots implements AutoCloseable {
    /** As for the parts of a whole table. */
    private static final int MOST_LANES = 8;

    private final List<Sides<Snapshot>> lanes = new ArrayList<>();
    private final List<Snapshot> opened = new CopyOnWriteArrayList<>();
    private final Cancellation.Hook hook;

    RangeSnapshots(Cancellation cancellation) {
        this.hook = cancellation.onCancel(() -> opened.forEach(Snapshot::abort));
    }

    /** The pair's own, and further connections to them where the servers can share a snapshot. */
    void share(PairInput input) {
        lanes.add(input.snapshots());
        int wanted = Math.min(MOST_LANES, input.resources().threads() / 2);
        if (wanted < 2
                || !Sides.of(side -> input.snapshots()
                                .get(side)
                                .canSplit(Scan.of(input.scans().get(side).table(), List.of())))
                        .both(can -> can)) {
            return;
        }
        Sides<Session.Splitting> shared = Sides.of(side ->
                input.snapshots().get(side).splitting(input.scans().get(side)).orElseThrow());
        try {
            while (lanes.size() < wanted) {
                lanes.add(Sides.of(side -> keep(input.sources().get(side).join(shared.get(side)))));
            }
        } catch (Problem ignored) {
            // A server allows no more connections. Those that are open share the ranges.
        }
    }

    /** New ones for those of the sides whose transactions must be short. */
    void renew(PairInput input, List<Side> sides, BiFunction<Side, Scan, Snapshot> opener, Predicate<Side> isBrief) {
        lanes.add(Parallel.onBothSides(
                side -> sides.contains(side) && isBrief.test(side)
                        ? keep(opener.apply(side, input.scans().get(side)))
                        : input.snapshots().get(side),
                () -> {}));
    }

    private Snapshot keep(Snapshot snapshot) {
        opened.add(snapshot);
        return snapshot;
    }

    List<Sides<Snapshot>> lanes() {
        return lanes;
    }

    @Override
    public void close() {
        hook.close();
        opened.forEach(Snapshot::close);
    }
}
