package dev.rowcall.internal.result;

import static java.util.stream.Collectors.joining;

import java.util.Arrays;
import java.util.Collection;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Which of a pair's rows to read.
 *
 * @param classes all if empty
 * @param column only rows that differ in this column, by the source's name
 * @param where a condition in DuckDB's SQL
 * @param order by key if empty
 */
public record RowFilter(
        Set<RowStatus> classes,
        Optional<String> column,
        Optional<String> where,
        Optional<Order> order,
        long offset,
        long limit) {

    /** By the column at a position. Rows of one class stay together. */
    public record Order(int column, boolean descending) {}

    public RowFilter(Set<RowStatus> classes, Optional<String> column, Optional<String> where, long offset, long limit) {
        this(classes, column, where, Optional.empty(), offset, limit);
    }

    public RowFilter sorted(Optional<Order> by) {
        return new RowFilter(classes, column, where, by, offset, limit);
    }

    public static final RowFilter ALL = of(Set.of());

    public static RowFilter of(Set<RowStatus> classes) {
        return new RowFilter(classes, Optional.empty(), Optional.empty(), 0, Long.MAX_VALUE);
    }

    /** Every row that is not in sync. */
    public static RowFilter problems() {
        return of(Arrays.stream(RowStatus.values())
                .filter(rowClass ->
                        !rowClass.isInSync() && rowClass != RowStatus.IN_FLIGHT && rowClass != RowStatus.SUMMED)
                .collect(Collectors.toSet()));
    }

    public RowFilter only(RowStatus rowClass) {
        return new RowFilter(Set.of(rowClass), column, where, order, offset, limit);
    }

    public RowFilter withoutCondition() {
        return new RowFilter(classes, column, Optional.empty(), order, offset, limit);
    }

    public RowFilter page(long first, long rows) {
        return new RowFilter(classes, column, where, order, first, rows);
    }

    /** A condition for the rows with these numbers. */
    public static String numbers(Collection<Long> rows) {
        return rows.isEmpty()
                ? "false"
                : rows.stream().map(String::valueOf).collect(joining(", ", "rowcall_row IN (", ")"));
    }
}
