package dev.rowcall.internal.engine.postgres;

import static java.util.stream.Collectors.joining;

import dev.rowcall.internal.base.Jdbc;
import dev.rowcall.internal.base.Names;
import dev.rowcall.internal.base.Problem;
import dev.rowcall.internal.base.Sql;
import dev.rowcall.internal.catalog.Table;
import dev.rowcall.internal.source.Scan;
import dev.rowcall.internal.source.Session;
import dev.rowcall.internal.source.Visibility;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.postgresql.util.PSQLException;

/**
 * Starts read-only, repeatable-read transactions. Their settings are local, so they end with them even behind a pooler.
 *
 * <p>TRUNCATE, a rewriting ALTER and a swap by renaming all leave a table that an older snapshot sees as empty. So the
 * locks come first: LOCK and SET take no snapshot, and any other statement does.
 */
final class PostgresSnapshots {
    /** The wait for a lock is shorter than the server's usual wait before it ends a deadlock, so Rowcall yields first. */
    private static final String SETTINGS = """
            SET LOCAL TimeZone = 'UTC';
            SET LOCAL DateStyle = 'ISO';
            SET LOCAL IntervalStyle = 'postgres';
            SET LOCAL extra_float_digits = 3;
            SET LOCAL bytea_output = 'hex';
            SET LOCAL standard_conforming_strings = on;
            SET LOCAL idle_in_transaction_session_timeout = 0;
            SET LOCAL synchronize_seqscans = off;
            SET LOCAL jit = off;
            SET LOCAL work_mem = '64MB';
            SET LOCAL lock_timeout = '500ms';
            """;

    private static final String BEGIN = "SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY;";
    private static final String WAIT_AS_USUAL = "SET LOCAL lock_timeout = DEFAULT;";
    private static final String UNDEFINED_TABLE = "42P01";
    private static final int MOST_ATTEMPTS = 20;

    private final Connection connection;
    private final boolean autoCommit;

    private final List<String> searchPath;

    PostgresSnapshots(Connection connection, List<String> searchPath) throws SQLException {
        this.searchPath = searchPath;
        this.connection = connection;
        this.autoCommit = connection.getAutoCommit();
        connection.setAutoCommit(false);
    }

    /** For the catalog. */
    Session begin() throws SQLException {
        Jdbc.execute(connection, BEGIN + settings());
        return session(false, false);
    }

    /** A lock that is not free at once would wait for DDL, which in turn waits for the session whose snapshot this is. */
    Session join(String snapshot, String relation) throws SQLException {
        Jdbc.execute(
                connection,
                BEGIN + "SET TRANSACTION SNAPSHOT " + Sql.text(snapshot) + ";" + settings()
                        + "SET LOCAL row_security = on;" + probe("FROM " + relation) + WAIT_AS_USUAL);
        return session(false, false);
    }

    Session hold(Scan scan, Visibility visibility) throws SQLException {
        try {
            try {
                return hold(scan, visibility, false);
            } catch (SQLException e) {
                if (!isPolicyRefusal(e)) {
                    throw e;
                }
                connection.rollback();
                return hold(scan, visibility, true);
            }
        } catch (SQLException | Problem e) {
            if (!connection.isClosed()) {
                end();
            }
            throw e;
        }
    }

    /**
     * Which tables lie under a view, a query or a condition shows only in the locks that planning it takes. So a first
     * transaction may serve just to learn them. It is kept if they are plain tables, whose rebuilding since its snapshot would show.
     *
     * @param underPolicies if false, the server refuses any statement that a policy would filter
     */
    private Session hold(Scan scan, Visibility visibility, boolean underPolicies) throws SQLException {
        Table table = scan.table();
        List<String> locks = table.access().locks();
        String whole = probe(Scan.of(table, List.of()).from());
        if (table.form() == Table.Form.TABLE
                && !locks.isEmpty()
                && scan.conditions().isEmpty()
                && !underPolicies) {
            Jdbc.execute(connection, start(locks, false) + whole + WAIT_AS_USUAL);
            return session(false, false);
        }
        for (int attempt = 0; attempt < MOST_ATTEMPTS; attempt++) {
            try {
                Jdbc.execute(connection, start(locks, underPolicies));
            } catch (SQLException e) {
                if (!UNDEFINED_TABLE.equals(e.getSQLState())) {
                    throw e;
                }
                connection.rollback();
                locks = List.of();
                continue;
            }
            // The whole table too, since a condition may skip partitions that a lookup reads later.
            Jdbc.execute(
                    connection,
                    whole
                            + (scan.conditions().isEmpty() ? "" : probe(scan.from()))
                            + WAIT_AS_USUAL
                            + (visibility == Visibility.VISIBLE_PART ? "SET LOCAL row_security = on" : ""));
            HeldTables held = HeldTables.of(connection);
            if (held.rebuilt().isEmpty()
                    && (attempt > 0 || held.indirect().isEmpty() || locks.containsAll(held.lockable()))) {
                List<String> hiding = underPolicies ? held.hidingRows(connection) : List.of();
                if (!hiding.isEmpty() && visibility == Visibility.EVERYTHING) {
                    throw hiddenRows(Names.list(hiding), null);
                }
                return session(true, !hiding.isEmpty());
            }
            connection.rollback();
            locks = held.lockable();
        }
        throw new SQLException(
                "it is rebuilt so often that no snapshot holds it. A login with SELECT on the whole table could lock it");
    }

    Session holdAll(List<Table> tables) throws SQLException {
        Jdbc.execute(
                connection,
                start(List.of(), false)
                        + lock(tables.stream().map(Table::relation).toList()) + " NOWAIT");
        if (!PostgresCatalog.areUnchanged(connection, tables)) {
            throw new SQLException("a table has changed since it was described");
        }
        return session(false, false);
    }

    private static String lock(List<String> relations) {
        return "LOCK TABLE " + String.join(", ", relations) + " IN ACCESS SHARE MODE";
    }

    List<String> searchPath() {
        return searchPath;
    }

    private String settings() {
        return SETTINGS + searchPath.stream().map(statement -> statement + ";").collect(joining());
    }

    private String start(List<String> locks, boolean underPolicies) {
        return BEGIN + settings() + "SET LOCAL row_security = " + (underPolicies ? "on;" : "off;")
                + (locks.isEmpty() ? "" : lock(locks) + ";");
    }

    private static String probe(String from) {
        return "SELECT " + from + " LIMIT 0;";
    }

    static boolean isPolicyRefusal(SQLException failure) {
        return failure instanceof PSQLException refusal
                && refusal.getServerErrorMessage() != null
                && "check_enable_rls".equals(refusal.getServerErrorMessage().getRoutine());
    }

    static Problem hiddenRows(String table, @Nullable SQLException cause) {
        return Problem.usage(
                "Row-level security may hide rows of " + table + " from this login, so no verdict could be trusted."
                        + " Use a login with BYPASSRLS, or add --visible-only to take just the rows that it sees",
                cause);
    }

    private Session session(boolean mayReachFurther, boolean hidesRows) throws SQLException {
        return new PostgresSession(connection, this, mayReachFurther, hidesRows);
    }

    void end() throws SQLException {
        connection.rollback();
        connection.setAutoCommit(autoCommit);
    }
}
