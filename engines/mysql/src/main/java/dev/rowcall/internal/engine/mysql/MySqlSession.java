package dev.rowcall.internal.engine.mysql;

import static java.util.stream.Collectors.joining;

import dev.rowcall.internal.base.Jdbc;
import dev.rowcall.internal.catalog.ColumnType;
import dev.rowcall.internal.catalog.Table;
import dev.rowcall.internal.row.RowBuilder;
import dev.rowcall.internal.source.Hashing;
import dev.rowcall.internal.source.Scan;
import dev.rowcall.internal.source.Session;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A read-only transaction with a consistent snapshot. */
final class MySqlSession implements Session {
    /** Modes that only change how users' own SQL is read. Others pad CHAR or let CONCAT skip NULL. */
    private static final Set<String> KEPT_MODES =
            Set.of("ANSI_QUOTES", "PIPES_AS_CONCAT", "NO_BACKSLASH_ESCAPES", "IGNORE_SPACE");

    private static final String SAVE_AND_SET = """
            SET @rowcall_zone = @@time_zone, @rowcall_mode = @@sql_mode, @rowcall_limit = @@sql_select_limit,
                @rowcall_results = @@character_set_results, @rowcall_collation = @@collation_connection,
                @rowcall_timeout = @@net_write_timeout, @rowcall_temporary = @@tmp_table_size,
                @rowcall_heap = @@max_heap_table_size,
                @rowcall_wait = @@lock_wait_timeout, lock_wait_timeout = 1,
                time_zone = '+00:00', sql_mode = '%s', sql_select_limit = 18446744073709551615,
                character_set_results = utf8mb4, character_set_connection = utf8mb4, net_write_timeout = 86400,
                tmp_table_size = 67108864, max_heap_table_size = 67108864
            """;
    private static final String RESTORE = """
            SET time_zone = @rowcall_zone, sql_mode = @rowcall_mode, sql_select_limit = @rowcall_limit,
                character_set_results = @rowcall_results, collation_connection = @rowcall_collation,
                net_write_timeout = @rowcall_timeout, tmp_table_size = @rowcall_temporary,
                max_heap_table_size = @rowcall_heap, lock_wait_timeout = @rowcall_wait
            """;

    /** The process list shows no program's name, but it does show comments. */
    private static final String SIGNATURE = "/* rowcall */ ";

    /** The driver holds this many rows at a time, however large they are. */
    private static final int FETCH_ROWS = 64;

    private final Connection connection;
    private volatile @Nullable Statement running;

    MySqlSession(Connection connection) {
        this.connection = connection;
    }

    static Session begin(Connection connection) throws SQLException {
        String modes = Jdbc.withResult(connection, "SELECT @@sql_mode", rows -> rows.next() ? rows.getString(1) : "");
        Jdbc.execute(
                connection,
                SAVE_AND_SET.formatted(Arrays.stream(modes.split(","))
                        .filter(KEPT_MODES::contains)
                        .collect(joining(","))));
        Jdbc.execute(connection, "SET TRANSACTION ISOLATION LEVEL REPEATABLE READ");
        Jdbc.execute(connection, "START TRANSACTION READ ONLY");
        return new MySqlSession(connection);
    }

    /**
     * InnoDB takes its snapshot at the first read, and so after the tables' locks. One that was taken earlier would not see
     * the rows of a table that has been filled and renamed into place since.
     */
    static Session hold(Connection connection, Scan scan) throws SQLException {
        Session session = begin(connection);
        try {
            Jdbc.execute(connection, "SELECT 1 " + scan.from() + " LIMIT 0");
            if (scan.table().form() == Table.Form.TABLE) {
                Jdbc.execute(connection, "SELECT 1 FROM " + scan.table().relation() + " LIMIT 1");
            }
            Jdbc.execute(connection, "SET lock_wait_timeout = @rowcall_wait");
            return session;
        } catch (SQLException e) {
            if (!connection.isClosed()) {
                session.close();
            }
            throw e;
        }
    }

    @Override
    public void read(String sql, List<ColumnType> types, RowBuilder out) throws SQLException {
        MySqlType[] columns = types.toArray(MySqlType[]::new);
        // Closing a statement reads all its remaining rows, so after a failure it is left to go with its connection.
        PreparedStatement statement = connection.prepareStatement(SIGNATURE + sql);
        running = statement;
        // MySQL's own driver streams only when given this value, which MariaDB's refuses.
        statement.setFetchSize(
                connection.getMetaData().getDriverName().contains("MariaDB") ? FETCH_ROWS : Integer.MIN_VALUE);
        ResultSet rows = statement.executeQuery();
        while (rows.next()) {
            for (int i = 0; i < columns.length; i++) {
                columns[i].read(rows, i + 1, out);
            }
            out.endRow();
        }
        running = null;
        statement.close();
    }

    @Override
    public void cancel() throws SQLException {
        try {
            Statement statement = running;
            if (statement != null) {
                statement.cancel();
            }
        } finally {
            connection.abort(Runnable::run);
        }
    }

    @Override
    public Optional<Hashing> hashing() {
        return Optional.of(new MySqlHashing());
    }

    @Override
    public void close() throws SQLException {
        Jdbc.execute(connection, "ROLLBACK");
        Jdbc.execute(connection, RESTORE);
    }
}
