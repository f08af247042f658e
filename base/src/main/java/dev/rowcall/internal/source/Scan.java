package dev.rowcall.internal.source;

import static java.util.stream.Collectors.joining;

import dev.rowcall.internal.catalog.Column;
import dev.rowcall.internal.catalog.ColumnType;
import dev.rowcall.internal.catalog.Table;
import java.util.List;
import java.util.OptionalLong;
import java.util.stream.Stream;

/**
 * Some columns of those rows of a table that meet all the conditions.
 *
 * @param conditions SQL in the dialect of the table's place
 * @param limit the most rows wanted
 */
public record Scan(Table table, List<Column> columns, List<String> conditions, OptionalLong limit) {
    public static Scan of(Table table, List<Column> columns) {
        return new Scan(table, columns, List.of(), OptionalLong.empty());
    }

    public Scan where(String condition) {
        return where(List.of(condition));
    }

    public Scan where(List<String> more) {
        return new Scan(
                table,
                columns,
                Stream.concat(conditions.stream(), more.stream()).toList(),
                limit);
    }

    public Scan only(List<Column> wanted) {
        return new Scan(table, wanted, conditions, limit);
    }

    /** The same of a table that has been described anew. */
    public Scan on(Table other) {
        return new Scan(other, columns, conditions, limit);
    }

    public Scan first(long rows) {
        return new Scan(table, columns, conditions, OptionalLong.of(rows));
    }

    /** The FROM and WHERE clauses. */
    public String from() {
        Table.Heirs heirs = table.heirs();
        List<String> all = heirs.noneCounts() ? conditions : where(heirs.conditions()).conditions;
        return "FROM " + (heirs.noneCounts() ? "ONLY " : "") + table.relation()
                + (all.isEmpty() ? "" : " WHERE " + String.join(" AND ", all));
    }

    public String sql(Dialect dialect) {
        String selected = columns.stream()
                .map(column -> column.type().select(dialect.quote(column.name())))
                .collect(joining(", "));
        return "SELECT " + selected + " " + from() + (limit.isPresent() ? dialect.limit(limit.getAsLong()) : "");
    }

    public List<ColumnType> types() {
        return columns.stream().map(Column::type).toList();
    }
}
