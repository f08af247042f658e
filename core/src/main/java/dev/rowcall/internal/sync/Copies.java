package dev.rowcall.internal.sync;

import static java.util.Objects.requireNonNull;

import dev.rowcall.internal.base.Jdbc;
import dev.rowcall.internal.base.Problem;
import dev.rowcall.internal.base.Resources;
import dev.rowcall.internal.base.Sql;
import dev.rowcall.internal.embedded.Embedded;
import java.sql.SQLException;
import java.util.function.Consumer;
import org.duckdb.DuckDBAppender;
import org.duckdb.DuckDBConnection;
import org.jspecify.annotations.Nullable;

/** Counts the rows that are alike, for tables with no key. They wait in DuckDB, which spills to disk. */
final class Copies implements AutoCloseable {
    private static final String NUMBERED = """
            SELECT min(step) OVER alike, row_number() OVER (ORDER BY rowid),
                CASE WHEN rowid = min(rowid) OVER alike THEN count(*) OVER alike ELSE 0 END, "values"
            FROM staged WHERE stage = %s WINDOW alike AS (PARTITION BY token) ORDER BY rowid
            """;

    private final Resources resources;
    private @Nullable DuckDBConnection work;
    private @Nullable DuckDBAppender appender;

    /** @param copies how many rows are alike, in the first of them; 0 in the others */
    record Staged(int step, long number, long copies, String values) {}

    Copies(Resources resources) {
        this.resources = resources;
    }

    void add(Stage stage, int step, String token, String values) {
        try {
            if (appender == null) {
                work = Embedded.open(resources);
                Jdbc.execute(
                        work, "CREATE TABLE staged (stage VARCHAR, step INTEGER, token VARCHAR, \"values\" VARCHAR)");
                appender = work.createAppender("staged");
            }
            appender.beginRow()
                    .append(stage.name)
                    .append(step)
                    .append(token)
                    .append(values)
                    .endRow();
        } catch (SQLException e) {
            throw failure(e);
        }
    }

    /** For a stage that has rows. */
    void forEach(Stage stage, Consumer<Staged> receiver) {
        try {
            requireNonNull(appender).flush();
            Jdbc.withResult(requireNonNull(work), NUMBERED.formatted(Sql.text(stage.name)), rows -> {
                while (rows.next()) {
                    receiver.accept(new Staged(rows.getInt(1), rows.getLong(2), rows.getLong(3), rows.getString(4)));
                }
                return true;
            });
        } catch (SQLException e) {
            throw failure(e);
        }
    }

    @Override
    public void close() {
        try (DuckDBConnection unusedWork = work;
                DuckDBAppender unusedAppender = appender) {
            appender = null;
        } catch (SQLException e) {
            throw failure(e);
        }
    }

    private static Problem failure(SQLException cause) {
        return Problem.of("Cannot count the copies of rows", cause);
    }
}
