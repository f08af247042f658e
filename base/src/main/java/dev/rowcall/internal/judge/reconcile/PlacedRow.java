package dev.rowcall.internal.judge.reconcile;

import dev.rowcall.internal.base.Side;
import dev.rowcall.internal.row.Row;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.Comparator;

/**
 * A row that waits for a partner.
 *
 * @param at its amounts, or seconds, in the columns that have a tolerance. Zero for any other value, which is part of its key
 */
@SuppressWarnings("ArrayRecordComponent")
record PlacedRow(Row row, BigDecimal[] at) {
    /** Rows with one key are together, by their amounts. It does not depend on the order in which they came. */
    static final Comparator<PlacedRow> ORDER = (first, second) -> {
        int order = first.row.compareKeys(second.row);
        order = order != 0 ? order : Arrays.compare(first.at, second.at);
        return order != 0 ? order : first.row.compareValues(second.row);
    };

    boolean isSource() {
        return row.side() == Side.SOURCE;
    }
}
