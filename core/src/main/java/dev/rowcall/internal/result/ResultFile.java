package dev.rowcall.internal.result;

import com.fasterxml.jackson.core.JsonProcessingException;
import dev.rowcall.internal.base.Jdbc;
import dev.rowcall.internal.base.Problem;
import dev.rowcall.internal.base.Resources;
import dev.rowcall.internal.embedded.Embedded;
import dev.rowcall.internal.source.Place;
import dev.rowcall.internal.value.Tag;
import dev.rowcall.internal.value.Value;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A saved result, opened read-only. For one thread. */
public final class ResultFile implements AutoCloseable {
    private final Path path;
    private final Connection connection;
    private final Summary summary;

    private ResultFile(Path path, Connection connection, Summary summary) {
        this.path = path;
        this.connection = connection;
        this.summary = summary;
    }

    public static ResultFile open(Path path, Resources resources) {
        if (!Files.exists(path)) {
            throw new Problem("Cannot read " + path + ": no such file");
        }
        if (!Place.hasMagic(path, 8, "DUCK")) {
            throw new Problem(path + " is not a Rowcall result. One is written by rowcall diff -o FILE");
        }
        try {
            Connection connection = Embedded.open(resources);
            try {
                Jdbc.execute(connection, Embedded.attach(path, "result", "READ_ONLY") + "; USE result");
                // A result may come from anybody, and its views must not read this machine's files.
                Jdbc.execute(connection, "SET enable_external_access = false");
                return new ResultFile(path, connection, readSummary(path, connection));
            } catch (SQLException | JsonProcessingException | RuntimeException e) {
                connection.close();
                throw e;
            }
        } catch (SQLException | JsonProcessingException e) {
            throw new Problem(
                    path + " is not a whole Rowcall result: it is damaged, cut short or another kind of file", e);
        }
    }

    private static Summary readSummary(Path path, Connection connection) throws SQLException, JsonProcessingException {
        int format = Jdbc.query(connection, "SELECT max(format) FROM rowcall", row -> row.getInt(1))
                .get(0);
        if (format > Summary.FORMAT) {
            throw new Problem(path + " has format " + format + ", from a newer Rowcall. This one reads up to format "
                    + Summary.FORMAT + ", so upgrade it");
        }
        return SummaryJson.read(Jdbc.query(
                        connection,
                        "SELECT max(CAST(summary AS VARCHAR)) FROM rowcall",
                        row -> String.valueOf(row.getString(1)))
                .get(0));
    }

    public Summary summary() {
        return summary;
    }

    public long count(PairDetails pair, RowFilter filter) {
        try {
            return Jdbc.withResult(connection, query(pair, filter).count(), rows -> rows.next() ? rows.getLong(1) : 0);
        } catch (SQLException e) {
            throw failure(e);
        }
    }

    /** Streams rows by class, then by key. */
    public void forEachRow(PairDetails pair, RowFilter filter, Consumer<ResultRow> receiver) {
        List<String> names = pair.columns().stream().map(StoredColumn::name).toList();
        try (Statement statement = connection.createStatement();
                ResultSet rows = statement.executeQuery(query(pair, filter).rows())) {
            while (rows.next()) {
                List<Integer> differing = Arrays.stream(
                                (Object[]) rows.getArray(2).getArray())
                        .map(name -> names.indexOf(name.toString()))
                        .toList();
                RowClass rowClass = RowClass.valueOf(rows.getString(1).toUpperCase(Locale.ROOT));
                receiver.accept(new ResultRow(
                        rowClass,
                        values(rows, rows.getString(3), 5),
                        values(rows, rows.getString(4), 5 + names.size()),
                        differing));
            }
        } catch (SQLException e) {
            throw failure(e);
        }
    }

    private static RowQuery query(PairDetails pair, RowFilter filter) {
        return new RowQuery(new RowTable(pair.number(), pair.columns()), filter);
    }

    private static List<Value> values(ResultSet row, @Nullable String types, int firstColumn) throws SQLException {
        List<Value> values = new ArrayList<>();
        for (int i = 0; types != null && i < types.length(); i++) {
            String text = row.getString(firstColumn + i);
            values.add(text == null ? Value.NULL : Value.parse(Tag.of(types.charAt(i)), text));
        }
        return values;
    }

    @Override
    public void close() {
        try {
            connection.close();
        } catch (SQLException e) {
            throw failure(e);
        }
    }

    private Problem failure(SQLException cause) {
        return Problem.of("Cannot read rows of " + path, cause);
    }
}
