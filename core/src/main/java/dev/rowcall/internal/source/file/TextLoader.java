package dev.rowcall.internal.source.file;

import static java.util.stream.Collectors.joining;

import dev.rowcall.internal.base.Jdbc;
import dev.rowcall.internal.base.Problem;
import dev.rowcall.internal.base.Sides;
import dev.rowcall.internal.base.Sql;
import dev.rowcall.internal.row.RowBuilder;
import dev.rowcall.internal.source.Column;
import dev.rowcall.internal.source.TextProfiles;
import dev.rowcall.internal.source.file.text.TextColumn;
import dev.rowcall.internal.source.file.text.TextTable;
import dev.rowcall.internal.value.Family;
import dev.rowcall.internal.value.SpellingHints;
import dev.rowcall.internal.value.Tag;
import dev.rowcall.internal.value.TextProfile;
import dev.rowcall.internal.value.Value;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.duckdb.DuckDBAppender;
import org.duckdb.DuckDBConnection;

/** Loads a text table into DuckDB, with each column both as the file holds it and as the type that it spells. */
final class TextLoader {
    private final TextTable file;
    private final List<Column> columns;
    private final SpellingHints hints;

    TextLoader(TextTable file, SpellingHints hints) {
        this.file = file;
        this.columns = file.columns();
        this.hints = hints;
    }

    /** Values that came with a type are stored behind its letter, and this gives it back to them. */
    static RowBuilder restoring(List<Column> columns, RowBuilder out) {
        if (columns.isEmpty() || !isTyped(columns.get(0))) {
            return out;
        }
        return RowBuilder.unpacking(values -> {
            values.forEach(stored -> out.put(
                    stored.isNull()
                            ? stored
                            : Value.parse(
                                    Tag.of(stored.text().charAt(0)),
                                    stored.text().substring(1))));
            out.endRow();
        });
    }

    private static boolean isTyped(Column column) {
        return column.type() instanceof TextColumn type && type.medium().hasTypedValues();
    }

    /** Makes a view that has the columns in both forms, and returns a query that gives the typed ones. */
    String load(DuckDBConnection connection, String table, String view) throws SQLException {
        List<SqlColumn> typed = profile();
        boolean tagged = isTyped(columns.get(0));
        Jdbc.execute(
                connection,
                "CREATE OR REPLACE TABLE " + table + " (" + each(i -> "text" + i + " VARCHAR, plain" + i + " VARCHAR")
                        + ")");
        try (DuckDBAppender appender = connection.createAppender(table)) {
            file.read(columns, rows -> true, RowBuilder.unpacking(values -> append(appender, typed, values, tagged)));
        }
        String typedColumns = each(i -> typed.get(i).expression("plain" + i, tagged ? "text" + i + "[2:]" : "text" + i)
                + " AS " + Sql.name(columns.get(i).name()));
        String textColumns =
                each(i -> "text" + i + " AS " + columns.get(i).type().select(""));
        String from = " FROM memory.main." + table;
        Jdbc.execute(
                connection,
                "CREATE OR REPLACE VIEW " + view + " AS SELECT " + typedColumns + ", " + textColumns + from);
        return "SELECT " + typedColumns + from;
    }

    private String each(IntFunction<String> item) {
        return IntStream.range(0, columns.size()).mapToObj(item).collect(joining(", "));
    }

    private List<SqlColumn> profile() {
        List<TextProfile> profiles = columns.stream()
                .map(column -> new TextProfile(Optional.empty(), hints))
                .toList();
        file.read(columns, rows -> true, TextProfiles.feeding(profiles));
        boolean commas = profiles.stream().anyMatch(TextProfile::provesDecimalComma);
        return IntStream.range(0, columns.size())
                .mapToObj(i -> new SqlColumn(
                        columns.get(i),
                        TextProfile.settle(
                                Sides.of(side -> Family.UNTYPED),
                                Sides.of(side -> Optional.of(profiles.get(i))),
                                Sides.of(side -> commas))))
                .toList();
    }

    private void append(DuckDBAppender appender, List<SqlColumn> typed, List<Value> values, boolean tagged) {
        try {
            appender.beginRow();
            for (int i = 0; i < values.size(); i++) {
                Value value = values.get(i);
                String text = value.isNull() ? null : tagged ? value.tag().letter() + value.text() : value.text();
                appender.append(text).append(typed.get(i).plain(value));
            }
            appender.endRow();
        } catch (SQLException e) {
            throw Problem.of("Cannot load " + TextColumn.of(columns.get(0)).file() + " for SQL", e);
        }
    }
}
