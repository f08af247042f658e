package dev.rowcall.internal.result;

import static java.util.stream.Collectors.joining;

import dev.rowcall.internal.base.Side;
import dev.rowcall.internal.base.Sql;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/** The table that holds one pair's rows in a result file. */
public record RowTable(int number, List<StoredColumn> columns) {
    public String name() {
        return "pair_" + number;
    }

    /** One side's columns, quoted. DuckDB ignores the case of names, so those that would clash are numbered. */
    public List<String> columnNames(Side side) {
        Set<String> taken = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
        List<String> names = new ArrayList<>();
        for (StoredColumn column : columns) {
            String name = side.label() + "_" + column.name();
            while (!taken.add(name)) {
                name += "_" + (names.size() + 1);
            }
            names.add(Sql.name(name));
        }
        return names;
    }

    /** In the order that they are written and read. */
    List<String> allColumnNames() {
        List<String> names = new ArrayList<>(List.of("class", "differs", "types_of_source", "types_of_target"));
        names.addAll(columnNames(Side.SOURCE));
        names.addAll(columnNames(Side.TARGET));
        return names;
    }

    String createStatement() {
        return "CREATE TABLE " + name() + " ("
                + allColumnNames().stream()
                        .map(name -> name + (name.equals("differs") ? " VARCHAR[]" : " VARCHAR"))
                        .collect(joining(", "))
                + ")";
    }
}
