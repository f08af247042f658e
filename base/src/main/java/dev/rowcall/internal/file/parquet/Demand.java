package dev.rowcall.internal.file.parquet;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import dev.rowcall.internal.base.Jdbc;
import dev.rowcall.internal.base.Sql;
import dev.rowcall.internal.catalog.Column;
import dev.rowcall.internal.catalog.Table;
import dev.rowcall.internal.source.Scan;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a read needs of a table, so that no more is fetched.
 *
 * @param columns empty for all of them
 */
public record Demand(Optional<Set<String>> columns, List<String> conditions, OptionalLong limit) {
    public static final Demand EVERYTHING = new Demand(Optional.empty(), List.of(), OptionalLong.empty());

    /** Ways to reach columns without naming them. A star that multiplies is taken for one too. */
    private static final Pattern UNNAMED = Pattern.compile("(?i)[*#]|\\b(?:columns|from)\\b");

    public static Demand of(Scan scan) {
        if (scan.table().form() != Table.Form.FILE) {
            return EVERYTHING;
        }
        List<String> conditions = scan.conditions();
        boolean all = conditions.stream()
                .anyMatch(condition -> UNNAMED.matcher(condition).find()
                        || mentions(condition, scan.table().name().name()));
        Set<String> columns = Stream.concat(
                        scan.columns().stream().map(Column::name),
                        scan.table().columnNames().stream()
                                .filter(name -> conditions.stream().anyMatch(condition -> mentions(condition, name))))
                .collect(toSet());
        return new Demand(
                all ? Optional.empty() : Optional.of(columns),
                conditions,
                conditions.isEmpty() ? scan.limit() : OptionalLong.empty());
    }

    /** Whether the name stands in the SQL as a word. */
    public static boolean mentions(String sql, String name) {
        return Pattern.compile("(?iu)(?<!\\w)" + Pattern.quote(name.replace("\"", "\"\"")) + "(?!\\w)")
                .matcher(sql)
                .find();
    }

    public boolean needs(String column) {
        return columns.isEmpty() || columns.get().contains(column);
    }

    /**
     * The positions of the files whose constants do not rule them out.
     *
     * @param constants for each column that has one value in a file, SQL that gives it from {@code file_index}
     */
    public List<Integer> admit(Connection connection, int files, Map<String, String> constants) {
        Set<Integer> admitted = IntStream.range(0, files).boxed().collect(Collectors.toCollection(TreeSet::new));
        String values = constants.entrySet().stream()
                .map(column -> ", " + column.getValue() + " AS " + Sql.name(column.getKey()))
                .collect(joining());
        for (String condition : conditions) {
            if (columns.isPresent()
                    && constants.keySet().stream().anyMatch(name -> mentions(condition, name))
                    && columns.get().stream()
                            .allMatch(name -> constants.containsKey(name) || !mentions(condition, name))) {
                try {
                    admitted.retainAll(Set.copyOf(Jdbc.withResult(
                            connection,
                            "SELECT rowcall_file FROM (SELECT file_index AS rowcall_file" + values + " FROM range("
                                    + files + ") files(file_index)) WHERE " + condition,
                            rows -> Jdbc.mapAll(rows, row -> row.getInt(1)))));
                } catch (SQLException ignored) {
                    // The read itself will say what is wrong with it.
                }
            }
        }
        return List.copyOf(admitted);
    }

    /** SQL that gives the value at {@code file_index}. */
    public static String perFile(List<@Nullable String> texts, String type) {
        List<String> constants = texts.stream()
                .map(text -> text == null ? "NULL" : Sql.text(text).replace("\0", "' || chr(0) || '"))
                .toList();
        return constants.stream().distinct().count() == 1
                ? "CAST(" + constants.get(0) + " AS " + type + ")"
                : "CAST([" + String.join(", ", constants) + "] AS " + type + "[])[CAST(file_index AS BIGINT) + 1]";
    }
}
