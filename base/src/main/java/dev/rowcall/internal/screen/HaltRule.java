package dev.rowcall.internal.screen;

import dev.rowcall.internal.base.Side;
import dev.rowcall.internal.base.Sides;
import dev.rowcall.internal.result.RowStatus;
import java.util.Set;

/**
 * When a pair is not worth finishing.
 *
 * @param allowed classes that are no differences here
 */
public record HaltRule(double share, Set<RowStatus> allowed) {
    private static final long LEAST_ROWS = 10_000;

    boolean isMet(long differences, long examined) {
        return examined >= LEAST_ROWS && differences > share * examined;
    }

    /**
     * Differences are proven by rows that met, and by rows beyond the number that a finished side had.
     *
     * @param different how many of the pairs that met differ
     * @param equalBefore pairs that were proven equal, and are not among the rows
     */
    public boolean isHopeless(long pairs, long different, Sides<Long> rows, Set<Side> ended, long equalBefore) {
        long surplus = ended.stream()
                .filter(finished -> !allowed.contains(RowStatus.onlyIn(finished.other())))
                .mapToLong(finished -> Math.max(0, rows.get(finished.other()) - rows.get(finished)))
                .sum();
        long examined = ended.isEmpty() ? pairs : Math.max(rows.source(), rows.target());
        return isMet((allowed.contains(RowStatus.DIFFERENT) ? 0 : different) + surplus, equalBefore + examined);
    }
}
