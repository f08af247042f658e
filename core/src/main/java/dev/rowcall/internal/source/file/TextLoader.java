package dev.rowcall.internal.source.file;

import static java.util.stream.Collectors.joining;

import dev.rowcall.internal.base.Jdbc;
import dev.rowcall.internal.base.Problem;
import dev.rowcall.internal.base.Sides;
import dev.rowcall.internal.base.Sql;
import dev.rowcall.internal.row.RowBuilder;
import dev.rowcall.internal.source.Column;
import dev.rowcall.internal.source.TextProfiles;
import dev.rowcall.internal.value.Family;
import dev.rowcall.internal.value.Kind;
import dev.rowcall.internal.value.Numbers;
import dev.rowcall.internal.value.Reading;
import dev.rowcall.internal.value.TextProfile;
import dev.rowcall.internal.value.Times;
import dev.rowcall.internal.value.Value;
import java.math.BigDecimal;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.duckdb.DuckDBAppender;
import org.duckdb.DuckDBConnection;
import org.jspecify.annotations.Nullable;

/** Loads a text file into DuckDB, with each column both as the text that it holds and as the type that it spells. */
final class TextLoader {
    private static final int MOST_DECIMAL_DIGITS = 38;
    private static final int MOST_BIGINT_DIGITS = 18;

    private final TextTable file;
    private final List<Column> columns;

    TextLoader(TextTable file) {
        this.file = file;
        this.columns = file.columns();
    }

    /** A relation that has the text columns too. It exists once the file is loaded. */
    static String relation(TextTable file) {
        return Sql.name("rowcall " + file.name()) + " AS " + Sql.name(file.name());
    }

    /** Returns a query that gives the typed columns. */
    String load(DuckDBConnection connection, String table) throws SQLException {
        List<TypedColumn> typed = profile();
        String slots = IntStream.range(0, columns.size())
                .mapToObj(i -> "text" + i + " VARCHAR, plain" + i + " VARCHAR")
                .collect(joining(", "));
        Jdbc.execute(connection, "CREATE OR REPLACE TABLE " + table + " (" + slots + ")");
        try (DuckDBAppender appender = connection.createAppender(table)) {
            file.read(columns, rows -> true, RowBuilder.unpacking(values -> append(appender, typed, values)));
        }
        String typedColumns = IntStream.range(0, columns.size())
                .mapToObj(i -> typed.get(i).expression(i) + " AS "
                        + Sql.name(columns.get(i).name()))
                .collect(joining(", "));
        String textColumns = IntStream.range(0, columns.size())
                .mapToObj(i -> "text" + i + " AS " + columns.get(i).type().select(""))
                .collect(joining(", "));
        Jdbc.execute(
                connection,
                "CREATE VIEW " + Sql.name("rowcall " + file.name()) + " AS SELECT " + typedColumns + ", " + textColumns
                        + " FROM " + table);
        return "SELECT " + typedColumns + " FROM " + table;
    }

    private List<TypedColumn> profile() {
        List<TextProfile> profiles = columns.stream()
                .map(column -> new TextProfile(Optional.empty(), file.hints()))
                .toList();
        file.read(columns, rows -> true, TextProfiles.feeding(profiles));
        boolean commas = profiles.stream().anyMatch(TextProfile::provesDecimalComma);
        return IntStream.range(0, columns.size())
                .mapToObj(i -> new TypedColumn(
                        columns.get(i).name(),
                        TextProfile.settle(
                                Sides.of(side -> Family.UNTYPED),
                                Sides.of(side -> Optional.of(profiles.get(i))),
                                Sides.of(side -> commas))))
                .toList();
    }

    private void append(DuckDBAppender appender, List<TypedColumn> typed, List<Value> values) {
        try {
            appender.beginRow();
            for (int i = 0; i < values.size(); i++) {
                String text = values.get(i).isNull() ? null : values.get(i).text();
                appender.append(text).append(text == null ? null : typed.get(i).plain(text));
            }
            appender.endRow();
        } catch (SQLException e) {
            throw Problem.of("Cannot load " + file.path() + " for SQL", e);
        }
    }

    /** Respells a column's values for DuckDB, and learns on the way which of its types holds them all exactly. */
    private static final class TypedColumn {
        private final String name;
        private final Reading reading;
        private int wholeDigits = 1;
        private int scale;
        private boolean special;
        private boolean nanos;

        TypedColumn(String name, Reading reading) {
            this.name = name;
            this.reading = reading;
        }

        @Nullable
        String plain(String text) {
            Value value = reading.spellings().source().get(0).read(text);
            if (value == null) {
                return null;
            }
            BigDecimal number = reading.kind() == Kind.NUMBER ? Numbers.exact(value) : null;
            if (number != null) {
                wholeDigits = Math.max(wholeDigits, number.precision() - number.scale());
                scale = Math.max(scale, number.scale());
            }
            special |= value instanceof Value.Float64 || (value instanceof Value.OddDate && !text.endsWith("infinity"));
            nanos |= !Times.cut(value, 6).equals(value);
            return value.text();
        }

        /** A column that no type holds exactly stays text, and one with two readings fails only if it is used. */
        String expression(int index) {
            if (reading.spellings().source().size() > 1) {
                return "error("
                        + Sql.text("The column " + name + " can be read in two ways. Give "
                                + (reading.kind() == Kind.NUMBER ? "--decimal" : "--date-format"))
                        + ")::" + type().orElse("VARCHAR");
            }
            return type().map(type -> "CAST(plain" + index + " AS " + type + ")")
                    .orElse("text" + index);
        }

        private Optional<String> type() {
            return Optional.ofNullable(
                    switch (reading.kind()) {
                        case NUMBER -> special ? "DOUBLE" : numberType();
                        case DATE -> special ? null : "DATE";
                        case TIMESTAMP ->
                            special ? null : (reading.zoned() ? "TIMESTAMPTZ" : "TIMESTAMP") + (nanos ? "_NS" : "");
                        case BOOLEAN -> "BOOLEAN";
                        default -> null;
                    });
        }

        private @Nullable String numberType() {
            if (scale == 0 && wholeDigits <= MOST_BIGINT_DIGITS) {
                return "BIGINT";
            }
            return wholeDigits + scale <= MOST_DECIMAL_DIGITS
                    ? "DECIMAL(" + (wholeDigits + scale) + ", " + scale + ")"
                    : null;
        }
    }
}
