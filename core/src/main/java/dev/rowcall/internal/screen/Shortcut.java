package dev.rowcall.internal.screen;

import dev.rowcall.internal.row.RowStore;
import java.util.Optional;

/**
 * A {@code full} screen for large files that spares Java the reading of equal rows. It gives up on anything out of the
 * ordinary. Then the rows are streamed, which also words any error.
 */
public interface Shortcut {
    /** The rows that were handed over, which the caller closes, and how many pairs were dropped. */
    record Outcome(RowStore suspects, long equalPairs) {}

    /** Why the method is what it is, for the result. */
    String reason();

    /** Empty if it gave up. */
    Optional<Outcome> run();
}
