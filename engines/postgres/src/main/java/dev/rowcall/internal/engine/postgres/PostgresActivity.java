package dev.rowcall.internal.engine.postgres;

import dev.rowcall.internal.base.Jdbc;
import dev.rowcall.internal.jdbc.stall.StallWatch;
import java.sql.Connection;
import java.sql.SQLException;
import org.postgresql.PGConnection;

/** Asks {@code pg_stat_activity}, which shows a user's own sessions. */
record PostgresActivity() implements StallWatch.Questions {
    /** The state of another user's session is hidden, but anybody can see the lock that each transaction holds. */
    static int othersAtWork(Connection connection) throws SQLException {
        String sql = """
            SELECT count(*) FROM pg_stat_activity
            WHERE pid <> pg_backend_pid() AND application_name <> 'rowcall' AND datid IS NOT NULL AND usesysid IS NOT NULL
              AND coalesce(state = 'active' AND backend_type = 'client backend',
                           pid IN (SELECT pid FROM pg_locks WHERE locktype = 'virtualxid'))
            """;
        return Jdbc.query(connection, sql, row -> row.getInt(1)).get(0);
    }

    @Override
    public long sessionOf(Connection connection) throws SQLException {
        return connection.unwrap(PGConnection.class).getBackendPID();
    }

    @Override
    public String waiting(long session) {
        return "SELECT pid FROM pg_stat_activity WHERE pid = " + session
                + " AND usename = session_user AND application_name = current_setting('application_name') AND wait_event_type = 'Client'";
    }

    @Override
    public String ending(long session) {
        return "SELECT pg_terminate_backend(pid) FROM (" + waiting(session) + ") AS stalled";
    }
}
