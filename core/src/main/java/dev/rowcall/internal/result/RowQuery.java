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
    String rows() {
        String classes = Arrays.stream(RowClass.values())
                .map(rowClass -> Sql.text(Labels.of(rowClass)))
                .collect(joining(", "));
        List<String> order = new ArrayList<>(List.of("list_position([" + classes + "], class)"));
        boolean keyed = table.columns().get(0).role() == StoredColumn.Role.KEY;
        for (int i = 0;
                i < table.columns().size()
                        && (i == 0 || (keyed && table.columns().get(i).role() == StoredColumn.Role.KEY));
                i++) {
            if (table.columns().get(i).kind() == Kind.NUMBER) {
                order.add("TRY_CAST(" + either(i) + " AS DOUBLE)");
            }
            order.add(either(i));
        }
        order.add("types_of_source IS NULL, rowid");
        String page =
                (filter.limit() == Long.MAX_VALUE ? "" : " LIMIT " + filter.limit()) + " OFFSET " + filter.offset();
        return "SELECT " + String.join(", ", table.allColumnNames()) + " " + from() + " ORDER BY "
                + String.join(", ", order) + page;
    }

    String count() {
        return "SELECT count(*) " + from();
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
                                : "DECIMAL(38, 12)";
            case DATE, TIMESTAMP -> "TIMESTAMP";
            case BOOLEAN -> "BOOLEAN";
            default -> "VARCHAR";
        };
        return "TRY_CAST(" + text + " AS " + type + ")";
    }
}
