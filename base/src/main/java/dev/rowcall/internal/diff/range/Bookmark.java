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
}
