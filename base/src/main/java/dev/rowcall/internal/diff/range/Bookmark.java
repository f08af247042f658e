package dev.rowcall.internal.diff.range;

import dev.rowcall.internal.value.Value;
import java.util.List;
import java.util.Optional;

/**
 * How far one side has been read. Unfinished results hold it as JSON.
 *
 * @param from the bound at which its next range starts; empty at first
 */
record Bookmark(Stage stage, List<Value> from) {
    /** In the order in which they are read. A side that has no order has only the whole. */
    enum Stage {
        RANGES,
        NULLS,
        WHOLE,
        DONE
    }

    static final Bookmark DONE = new Bookmark(Stage.DONE, List.of());

    static Bookmark start(Optional<KeyOrder> order) {
        return new Bookmark(order.isPresent() ? Stage.RANGES : Stage.WHOLE, List.of());
    }

    /** Whether so many rows are at least half of the whole numbers from here to a later one. */
    boolean isDenseUpTo(Bookmark later, long rows) {
        return from.size() == 1
                && later.from.size() == 1
                && from.get(0) instanceof Value.Int start
                && later.from.get(0) instanceof Value.Int end
                && (double) end.value() - (double) start.value() <= 2.0 * rows;
    }
}
