package dev.rowcall.internal.jdbc;

import dev.rowcall.internal.base.StatementLog;
import dev.rowcall.internal.base.TableBusy;
import dev.rowcall.internal.source.Session;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.concurrent.atomic.AtomicBoolean;

/** A session and its connection, which goes back for reuse only if nothing went wrong on it. */
final class Lease implements AutoCloseable {
    private final Connections connections;
    private final Connection connection;
    private final Session session;
    /** Set by whichever comes first, an abort or the connection's return, so that no later holder's query is ended. */
    private final AtomicBoolean settled = new AtomicBoolean();

    /** Starts a session on a connection. */
    interface Starter {
        Session start(Connection connection) throws SQLException;
    }

    Lease(Connections connections, Starter starter) throws SQLException {
        this.connections = connections;
        this.connection = connections.take();
        try {
            this.session = starter.start(connection);
        } catch (TableBusy busy) {
            // A session that cannot hold its table has ended its transaction, and is about to be tried again.
            connections.giveBack(connection);
            throw busy;
        } catch (SQLException | RuntimeException e) {
            discard();
            throw e;
        }
    }

    Connection connection() {
        return connection;
    }

    Session session() {
        return session;
    }

    /** A read from a session. */
    interface Reading {
        void from(Session session) throws SQLException;
    }

    void read(String sql, Reading reading) throws SQLException {
        try {
            StatementLog.timed(sql, () -> reading.from(session));
        } catch (SQLException | RuntimeException | Error e) {
            abort();
            throw e;
        }
    }

    /** Ends the query on the server, then the connection, so that a stalled read returns too. */
    void abort() {
        if (!settled.getAndSet(true)) {
            try {
                session.cancel();
            } catch (SQLException ignored) {
                // The server cannot be reached, or the query has ended. Closing the connection is all that is left.
            }
        }
    }

    @Override
    public void close() {
        try {
            if (!settled.get()) {
                session.close();
            }
            if (!settled.getAndSet(true)) {
                connections.giveBack(connection);
                return;
            }
        } catch (SQLException ignored) {
            // Everything has been read, so a connection that cannot end its transaction only needs closing.
        }
        discard();
    }

    private void discard() {
        try {
            connection.close();
        } catch (SQLException ignored) {
            // The failure that spoiled the connection is the one to report.
        }
    }
}
