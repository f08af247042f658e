package dev.rowcall.internal.result;

import static java.util.stream.Collectors.joining;

import dev.rowcall.internal.base.Labels;
import dev.rowcall.internal.base.Side;
import dev.rowcall.internal.base.Sql;
import dev.rowcall.internal.value.Family;
import dev.rowcall.internal.value.Kind;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** The SQL that reads a pair's rows from a result file: by class, then by key. */
record RowQuery(RowTable table, RowFilter filter) {
    private static final String DECIMAL = "DECIMAL(38, 12)";

    String rows() {
        return select(from());
    }

    /** The first rows of each class, and of each column that differs. Only so many are sorted, however many there are. */
    String sample(int perClass, int perColumn) {
        String candidates =
                "SELECT rowid AS id, class, differs, row(" + String.join(", ", withinClass()) + ") AS place " + from();
        return select("""
                FROM %s WHERE rowid IN (
                  WITH candidates AS NOT MATERIALIZED (%s)
                  SELECT unnest(arg_min(id, place, %s)) FROM candidates GROUP BY class
                  UNION ALL
                  SELECT unnest(arg_min(id, place, %s))
                  FROM (SELECT id, place, unnest(differs) AS name FROM candidates) GROUP BY name)
                """.formatted(table.name(), candidates, perClass, perColumn));
    }

    String countByClass() {
        return "SELECT class, count(*) " + from() + " GROUP BY class";
    }

    private String select(String from) {
        String classes = Arrays.stream(RowClass.values())
                .map(rowClass -> Sql.text(Labels.of(rowClass)))
                .collect(joining(", "));
        String page =
                (filter.limit() == Long.MAX_VALUE ? "" : " LIMIT " + filter.limit()) + " OFFSET " + filter.offset();
        // Only the page's rows are packed, and DuckDB keeps a subquery's order.
        return "SELECT rowcall_row, " + PackedRow.select(table) + " FROM (SELECT rowid AS rowcall_row, * " + from
                + " ORDER BY list_position([" + classes + "], class), " + String.join(", ", withinClass()) + page + ")";
    }

    /** By key, or by the first column where there is none; then the source's rows before the target's. */
    private List<String> withinClass() {
        List<String> order = new ArrayList<>();
        List<StoredColumn> columns = table.columns();
        for (int i = 0; i < columns.size() && (i == 0 || columns.get(i).role() == StoredColumn.Role.KEY); i++) {
            if (columns.get(i).kind() == Kind.NUMBER) {
                order.add("TRY_CAST(" + either(i) + " AS DOUBLE)");
            }
            order.add(either(i));
        }
        order.addAll(List.of("types_of_source IS NULL", "rowid"));
        return order;
    }

    private String from() {
        List<String> conditions = new ArrayList<>(List.of("true"));
        if (!filter.classes().isEmpty()) {
            conditions.add("class IN ("
                    + filter.classes().stream()
                            .map(rowClass -> Sql.text(Labels.of(rowClass)))
                            .collect(joining(", ")) + ")");
        }
        filter.column().ifPresent(name -> conditions.add("list_contains(differs, " + Sql.text(name) + ")"));
        filter.where()
                .ifPresent(where -> conditions.add(
                        "rowid IN (SELECT rowcall_row FROM (" + typedView() + ") WHERE " + Sql.enclose(where) + ")"));
        return "FROM " + table.name() + " WHERE " + String.join(" AND ", conditions);
    }

    /** For users' conditions: each column typed, under its bare name (the source's value if there is one) and by side. */
    private String typedView() {
        Map<String, String> expressions = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        for (int i = 0; i < table.columns().size(); i++) {
            StoredColumn column = table.columns().get(i);
            expressions.put(Sql.name(column.name()), typed(either(i), column));
            for (Side side : Side.values()) {
                String stored = table.columnNames(side).get(i);
                expressions.putIfAbsent(stored, typed(stored, column));
                expressions.putIfAbsent(Sql.name(column.declared().get(side).name()), typed(either(i), column));
            }
        }
        expressions.putIfAbsent("\"class\"", "class");
        expressions.putIfAbsent("\"differs\"", "differs");
        expressions.putIfAbsent("\"stored\"", table.name());
        String list = expressions.entrySet().stream()
                .map(entry -> entry.getValue() + " AS " + entry.getKey())
                .collect(joining(", "));
        return "SELECT rowid AS rowcall_row, " + list + " FROM " + table.name();
    }

    private String either(int column) {
        return "CASE WHEN types_of_source IS NULL THEN "
                + table.columnNames(Side.TARGET).get(column) + " ELSE "
                + table.columnNames(Side.SOURCE).get(column) + " END";
    }

    /** Whole numbers stay exact, since keys are picked by them. */
    private static String typed(String text, StoredColumn column) {
        String type = switch (column.kind()) {
            case NUMBER ->
                column.declared().both(side -> side.family() == Family.INTEGER)
                        ? "BIGINT"
                        : column.declared()
                                        .either(side -> side.family() == Family.DOUBLE || side.family() == Family.FLOAT)
                                ? "DOUBLE"
                                : DECIMAL;
            case DATE, TIMESTAMP -> "TIMESTAMP";
            case BOOLEAN -> "BOOLEAN";
            default -> "VARCHAR";
        };
        String cast = "TRY_CAST(" + text + " AS " + type + ")";
        // A text file may spell its values as 7,80 or 14/03/2024. Taken for NULL, they would quietly fail any
        // condition.
        boolean mayFail = type.equals(DECIMAL)
                || (!type.equals("VARCHAR") && column.declared().either(side -> side.family() == Family.UNTYPED));
        return mayFail
                ? "CASE WHEN " + text + " IS NOT NULL AND " + cast + " IS NULL THEN error("
                        + Sql.text(column.name() + " has values that SQL cannot read as " + Labels.of(column.kind())
                                + ". Test its text, which is stored." + Sql.name("source_" + column.name())
                                + " or stored." + Sql.name("target_" + column.name()))
                        + ") ELSE " + cast + " END"
                : cast;
    }
}
