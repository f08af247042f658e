package dev.rowcall.internal.file;

import static java.util.stream.Collectors.joining;

import dev.rowcall.internal.base.Cancellation;
import dev.rowcall.internal.base.Jdbc;
import dev.rowcall.internal.base.Problem;
import dev.rowcall.internal.base.Resources;
import dev.rowcall.internal.base.Sql;
import dev.rowcall.internal.catalog.Table;
import dev.rowcall.internal.embedded.Embedded;
import dev.rowcall.internal.file.text.Location;
import dev.rowcall.internal.option.Options;
import dev.rowcall.internal.row.RowBuilder;
import dev.rowcall.internal.source.FileEditor;
import dev.rowcall.internal.source.RowEdits;
import dev.rowcall.internal.source.Scan;
import dev.rowcall.internal.source.Snapshot;
import dev.rowcall.internal.source.Source;
import dev.rowcall.internal.source.Visibility;
import dev.rowcall.internal.value.RuleList;
import dev.rowcall.internal.value.Value;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.duckdb.DuckDBAppender;
import org.duckdb.DuckDBConnection;

/** Copies a Parquet file through DuckDB, which keeps each column's type and the order of the rows. */
record ParquetEditor(Location file, ParquetTable table, Source reader, Resources resources) implements FileEditor {
    private static final String NUMBER = "file_row_number";

    @Override
    public List<String> copy(RowEdits edits, Path to, boolean compressed) throws IOException {
        int width = edits.replaced().size() + edits.added().size();
        try (DuckDBConnection connection = Embedded.open(resources)) {
            Jdbc.execute(
                    connection,
                    "CREATE TABLE edits (number BIGINT"
                            + IntStream.range(0, width)
                                    .mapToObj(i -> ", has" + i + " BOOLEAN, value" + i + " VARCHAR")
                                    .collect(joining())
                            + ")");
            if (note(edits, connection) == 0 && edits.added().isEmpty()) {
                Files.copy(file.path(), to, StandardCopyOption.REPLACE_EXISTING);
            } else {
                Jdbc.execute(
                        connection,
                        "COPY (" + select(edits, connection) + ") TO " + Sql.text(to.toString()) + " (FORMAT parquet)");
            }
            return List.of();
        } catch (SQLException e) {
            throw Problem.of("Cannot write the copy of " + file, e);
        }
    }

    private String numbered(Connection connection) throws SQLException {
        return "read_parquet(" + Embedded.fileArgument(file.path()) + ", " + NUMBER
                + " = true, hive_partitioning = false, int96_as = "
                + Sql.text(table.int96(connection, reader.requireSql().catalog())) + ")";
    }

    /** Returns how many rows change. */
    private long note(RowEdits edits, DuckDBConnection connection) throws SQLException {
        String columns = edits.read().stream()
                .map(column -> ", " + Sql.name(column.name()))
                .collect(joining());
        Table rows = reader.describeQuery(
                "SELECT " + NUMBER + columns + " FROM " + numbered(connection), RuleList.of(Options.NONE));
        Scan scan = Scan.of(rows, rows.columns());
        long[] changed = {0};
        try (DuckDBAppender out = connection.createAppender("edits");
                Snapshot snapshot = reader.snapshot(scan, Visibility.EVERYTHING);
                Cancellation.Hook unused = resources.cancellation().onCancel(snapshot::abort)) {
            snapshot.read(scan, RowBuilder.unpacking(row -> {
                RowEdits.Edit edit = edits.editor().apply(row.subList(1, row.size()));
                if (!edit.isNone()) {
                    changed[0]++;
                    append(Long.parseLong(row.get(0).text()), edit, out);
                }
            }));
        }
        return changed[0];
    }

    private void append(long number, RowEdits.Edit edit, DuckDBAppender out) {
        try {
            out.beginRow().append(number);
            for (Optional<Value> cell : Stream.concat(
                            edit.replaced().stream(), edit.added().stream().map(Optional::of))
                    .toList()) {
                out.append(cell.isPresent())
                        .append(cell.filter(value -> !value.isNull())
                                .map(Value::text)
                                .orElse(null));
            }
            out.endRow();
        } catch (SQLException e) {
            throw Problem.of("Cannot write the copy of " + file, e);
        }
    }

    private String select(RowEdits edits, Connection connection) throws SQLException {
        int first = edits.replaced().size();
        String replaced = IntStream.range(0, first)
                .mapToObj(i -> {
                    String name = Sql.name(edits.replaced().get(i).name());
                    return "CASE WHEN edits.has%1$s THEN cast_to_type(edits.value%1$s, original.%2$s) ELSE original.%2$s END AS %2$s"
                            .formatted(i, name);
                })
                .collect(joining(", "));
        return "SELECT original.* EXCLUDE (" + NUMBER + ")" + (replaced.isEmpty() ? "" : " REPLACE (" + replaced + ")")
                + IntStream.range(0, edits.added().size())
                        .mapToObj(i -> ", edits.value" + (first + i) + " AS "
                                + Sql.name(edits.added().get(i)))
                        .collect(joining())
                + " FROM " + numbered(connection) + " original LEFT JOIN edits ON edits.number = original." + NUMBER
                + " ORDER BY original." + NUMBER;
    }
}
