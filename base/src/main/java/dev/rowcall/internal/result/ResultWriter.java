package dev.rowcall.internal.result;

import dev.rowcall.internal.base.Jdbc;
import dev.rowcall.internal.base.PendingFile;
import dev.rowcall.internal.base.Problem;
import dev.rowcall.internal.base.Resources;
import dev.rowcall.internal.base.Sql;
import dev.rowcall.internal.embedded.Embedded;
import dev.rowcall.internal.value.ColumnComparer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.duckdb.DuckDBConnection;

/** Writes a result file, which takes its name only once it is whole. Pairs may write side by side. */
public final class ResultWriter implements RowRecorders, AutoCloseable {
    /** The version of the result file's tables. */
    static final int FORMAT = 2;

    static final String DATABASE = "result";

    /** The version is old enough for the DuckDB that users already have. Each table takes at least a block, usually of 256 kB.
     * A group of rows is compressed in memory, and the usual one has 122,880. */
    private static final String STORAGE = "STORAGE_VERSION 'v1.2.0', BLOCK_SIZE 16384, ROW_GROUP_SIZE 8192";

    private final Path destination;
    private final PendingFile file;
    private final DuckDBConnection root;
    private final Set<Integer> written = ConcurrentHashMap.newKeySet();

    public ResultWriter(Path destination, Resources resources) {
        this(destination, new PendingFile(destination), Set.of(), resources);
    }

    /** It closes the file. Of what an earlier run left in that, only the rows of these pairs stay. */
    public ResultWriter(Path destination, PendingFile file, Set<Integer> finished, Resources resources) {
        this.destination = destination;
        this.file = file;
        boolean isNew = !Files.exists(file.path());
        try {
            this.root = Embedded.open(resources.sharedBy(4));
        } catch (SQLException e) {
            file.close();
            throw failure(e);
        }
        try {
            // One checkpoint at the end is enough, since DuckDB's log has each pair's rows until then.
            Jdbc.execute(root, "SET checkpoint_threshold = '1TB'; " + Embedded.attach(file.path(), DATABASE, STORAGE));
            if (!isNew) {
                keepOnly(finished);
            }
        } catch (SQLException e) {
            close();
            throw failure(e);
        }
    }

    private void keepOnly(Set<Integer> finished) throws SQLException {
        Jdbc.execute(
                root,
                "SET enable_external_access = false; USE " + DATABASE
                        + "; DROP VIEW IF EXISTS pairs; DROP TABLE IF EXISTS rowcall");
        String sql =
                "SELECT DISTINCT split_part(table_name, '_', 2)::INTEGER FROM duckdb_tables() WHERE starts_with(table_name, 'pair_')";
        for (int number : Jdbc.query(root, sql, row -> row.getInt(1))) {
            if (finished.contains(number)) {
                written.add(number);
            } else {
                drop(number);
            }
        }
    }

    public boolean holds(int pair) {
        return written.contains(pair);
    }

    @Override
    public RowRecorder recorder(RowTable table, List<ColumnComparer> comparers) {
        try {
            if (!written.add(table.number())) {
                drop(table.number());
            }
            return new TableRecorder(root.duplicate(), table, comparers, this::failure);
        } catch (SQLException e) {
            throw failure(e);
        }
    }

    private synchronized void drop(int pair) throws SQLException {
        Jdbc.execute(root, "USE " + DATABASE);
        boolean hadPieces = !Jdbc.query(
                        root, "FROM duckdb_tables() WHERE table_name = ?", row -> true, Pieces.table(pair))
                .isEmpty();
        Jdbc.execute(root, RowTable.dropStatement(pair, hadPieces));
    }

    /** Keeps what a watch needs to go on from this result. */
    public void keepWatchState(String json) {
        try {
            Jdbc.execute(
                    root,
                    "USE " + DATABASE + "; CREATE TABLE watch AS SELECT CAST(" + Sql.text(json) + " AS JSON) AS state");
        } catch (SQLException e) {
            throw failure(e);
        }
    }

    /** Writes the summary and gives the file its name. */
    public void commit(Summary summary) {
        finish(summary);
        file.commit();
    }

    /** Writes the summary, after which the file can be read where it is. The rows of pairs that failed are dropped. */
    public void finish(Summary summary) {
        try {
            Jdbc.execute(root, "USE " + DATABASE);
            Jdbc.execute(root, "CREATE TABLE rowcall (format INTEGER NOT NULL, summary JSON NOT NULL)");
            try (PreparedStatement insert = root.prepareStatement("INSERT INTO rowcall VALUES (?, ?)")) {
                insert.setInt(1, FORMAT);
                insert.setString(2, SummaryJson.compact(summary));
                insert.execute();
            }
            for (int number = 1; number <= summary.pairs().size(); number++) {
                if (summary.pairs().get(number - 1).details() == null && written.contains(number)) {
                    drop(number);
                }
            }
            Jdbc.execute(root, """
                    CREATE VIEW pairs AS
                    SELECT 'pair_' || number AS rows_table, pair ->> 'source' AS source, pair ->> 'target' AS target,
                           pair ->> 'verdict' AS verdict, pair -> 'counts' AS counts
                    FROM rowcall, unnest(CAST(summary -> 'pairs' AS JSON[])) WITH ORDINALITY AS listed(pair, number)
                    """);
            Jdbc.execute(root, "CHECKPOINT; USE memory; DETACH " + DATABASE);
        } catch (SQLException e) {
            throw failure(e);
        }
    }

    @Override
    public void close() {
        try (file) {
            release();
        }
    }

    /** Closes the database, and keeps the claim on the file. */
    public void release() {
        try {
            root.close();
        } catch (SQLException e) {
            throw failure(e);
        }
    }

    private Problem failure(SQLException cause) {
        return Problem.of("Cannot write " + destination, cause);
    }
}
