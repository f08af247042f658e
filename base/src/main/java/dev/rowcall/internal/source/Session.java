package dev.rowcall.internal.source;

import dev.rowcall.internal.catalog.ColumnType;
import dev.rowcall.internal.catalog.Table;
import dev.rowcall.internal.row.RowBuilder;
import java.io.Serializable;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;

/** One connection inside a read-only snapshot. Closing it leaves the connection as it was found. */
public interface Session extends AutoCloseable {
    void read(String sql, List<ColumnType> types, RowBuilder out) throws SQLException;

    default void read(Scan scan, Dialect dialect, RowBuilder out) throws SQLException {
        read(scan.sql(dialect), scan.types(), out);
    }

    /** For a query that hashes the scan's rows, which a server may prepare for. */
    default void readHashes(Scan scan, String sql, List<ColumnType> types, RowBuilder out) throws SQLException {
        read(sql, types, out);
    }

    /** From any thread, ends the running query on the server. */
    void cancel() throws SQLException;

    /** Whether a policy may keep rows from this session, as its {@link Visibility} allowed. */
    default boolean hidesRows() {
        return false;
    }

    default Optional<Hashing> hashing() {
        return Optional.empty();
    }

    /** Present where other connections can share this snapshot, and each read a part of the table. */
    default Optional<Splitting> splitting(Table table) throws SQLException {
        return Optional.empty();
    }

    @Override
    void close() throws SQLException;

    /** How a table is read by several connections. */
    interface Splitting extends Serializable {
        /** Conditions that every row meets exactly one of. */
        List<String> ranges(int parts);

        /** Starts a session on another connection, in the same snapshot. */
        Session join(Connection connection) throws SQLException;
    }
}
