package dev.rowcall.internal.engine.mysql;

import dev.rowcall.internal.base.Jdbc;
import dev.rowcall.internal.jdbc.stall.StallWatch;
import java.sql.Connection;
import java.sql.SQLException;

/** Asks the process list, which shows a user's own sessions. */
record MySqlActivity() implements StallWatch.Questions {
    /** Any login may read the count. It includes this session, those that feed replicas, MariaDB's idle replication threads and MySQL's idle scheduler. */
    static int othersAtWork(Connection connection) throws SQLException {
        int running = Jdbc.withResult(
                connection, "SHOW GLOBAL STATUS LIKE 'Threads_running'", rows -> rows.next() ? rows.getInt(2) : 0);
        String uncounted = """
            SELECT 1 + (@@event_scheduler = 'ON' AND VERSION() NOT LIKE '%MariaDB%') + COUNT(*) FROM information_schema.processlist
            WHERE command LIKE 'Binlog Dump%' OR info LIKE '/* rowcall */%' OR command = 'Slave_IO'
                OR (command LIKE 'Slave%' AND (state LIKE '%read all relay log%' OR state LIKE 'Waiting for work%'))
            """;
        return Math.max(0, running - Jdbc.withResult(connection, uncounted, rows -> rows.next() ? rows.getInt(1) : 0));
    }

    @Override
    public long sessionOf(Connection connection) throws SQLException {
        return connection.unwrap(org.mariadb.jdbc.Connection.class).getThreadId();
    }

    /** MariaDB says "net" where MySQL says "client". */
    @Override
    public String waiting(long session) {
        return "SELECT 1 FROM information_schema.processlist WHERE id = " + session
                + " AND db = DATABASE() AND (command = 'Sleep' OR state IN ('Writing to net', 'Reading from net', 'Sending to client', 'Receiving from client'))";
    }

    @Override
    public String ending(long session) {
        return "KILL " + session;
    }
}
