package dev.rowcall.internal.source;

import java.util.List;

/** How an engine is asked for a range of keys, in the words by which it uses its index. */
public enum RangeSyntax {
    ROW_VALUES,
    /** Comparisons column by column, and LIMIT. */
    LIMIT,
    /** Comparisons column by column, and FETCH. */
    FETCH;

    /** What follows ORDER BY. */
    public String oneRowAfter(long skipped) {
        return this == FETCH ? " OFFSET " + skipped + " ROWS FETCH NEXT 1 ROWS ONLY" : " LIMIT 1 OFFSET " + skipped;
    }

    /** As a dictionary orders words. The operator is {@code <}, {@code >} or {@code >=}. */
    public String compare(List<String> columns, String operator, List<String> constants) {
        if (columns.size() == 1) {
            return columns.get(0) + " " + operator + " " + constants.get(0);
        }
        if (this == ROW_VALUES) {
            return "(" + String.join(", ", columns) + ") " + operator + " (" + String.join(", ", constants) + ")";
        }
        return "(" + columns.get(0) + " " + operator.charAt(0) + " " + constants.get(0) + " OR (" + columns.get(0)
                + " = " + constants.get(0) + " AND "
                + compare(columns.subList(1, columns.size()), operator, constants.subList(1, constants.size())) + "))";
    }
}
