package dev.rowcall.internal.diff.range;

import dev.rowcall.internal.base.Parallel;
import dev.rowcall.internal.base.Side;
import dev.rowcall.internal.base.Sides;
import dev.rowcall.internal.source.Snapshot;
import dev.rowcall.internal.value.Value;
import java.util.Arrays;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * What is read at one time.
 *
 * @param conditions for each side that takes part
 * @param after where that leaves the sides
 */
record KeyRange(Map<Side, List<String>> conditions, Sides<Bookmark> after) {
    /** A side that has run ahead waits for the other, so that like rows are read together. */
    static Bookmark.Stage stageAt(Sides<Bookmark> marks) {
        return Collections.min(List.of(marks.source().stage(), marks.target().stage()));
    }

    static List<Side> sidesAt(Sides<Bookmark> marks) {
        return Arrays.stream(Side.values())
                .filter(side -> marks.get(side).stage() == stageAt(marks))
                .toList();
    }

    /** The next one, with at most about so many rows of each side. */
    static KeyRange next(
            Sides<Optional<KeyOrder>> orders,
            Sides<Bookmark> marks,
            Sides<Snapshot> snapshots,
            long rows,
            boolean dense) {
        List<Side> sides = sidesAt(marks);
        Bookmark.Stage stage = stageAt(marks);
        Sides<List<Value>> ends = stage == Bookmark.Stage.RANGES
                ? ends(orders, marks, snapshots, rows, dense)
                : Sides.of(side -> List.of());
        Map<Side, List<String>> conditions = new EnumMap<>(Side.class);
        return new KeyRange(conditions, Sides.of(side -> {
            if (!sides.contains(side)) {
                return marks.get(side);
            }
            List<Value> from = marks.get(side).from();
            List<Value> to = ends.get(side);
            if (stage != Bookmark.Stage.NULLS && from.isEmpty() && to.isEmpty()) {
                conditions.put(side, List.of());
                return Bookmark.DONE;
            }
            KeyOrder order = orders.get(side).orElseThrow();
            if (stage == Bookmark.Stage.NULLS) {
                conditions.put(side, order.outside().stream().toList());
                return Bookmark.DONE;
            }
            conditions.put(side, order.between(from, to));
            return !to.isEmpty()
                    ? new Bookmark(stage, to)
                    : order.outside().isPresent() ? new Bookmark(Bookmark.Stage.NULLS, List.of()) : Bookmark.DONE;
        }));
    }

    /** Each side proposes an end, and the one that would go further stops at the other's. */
    private static Sides<List<Value>> ends(
            Sides<Optional<KeyOrder>> orders,
            Sides<Bookmark> marks,
            Sides<Snapshot> snapshots,
            long rows,
            boolean dense) {
        List<Side> sides = sidesAt(marks);
        Sides<List<Value>> own = Parallel.onBothSides(
                side -> sides.contains(side)
                        ? orders.get(side)
                                .orElseThrow()
                                .boundAfter(snapshots.get(side), marks.get(side).from(), rows, dense)
                        : List.of(),
                () -> {});
        if (sides.size() == 1
                || !orders.source()
                        .orElseThrow()
                        .positions()
                        .equals(orders.target().orElseThrow().positions())) {
            return own;
        }
        Sides<Optional<List<Value>>> earlier = Sides.of(side -> orders.get(side)
                .orElseThrow()
                .boundAt(snapshots.get(side), marks.get(side).from(), own.get(side), own.get(side.other())));
        // Under two collations each may take the other's end for the earlier, and neither would get on.
        return earlier.both(Optional::isPresent)
                ? own
                : Sides.of(side -> earlier.get(side).orElse(own.get(side)));
    }
}
