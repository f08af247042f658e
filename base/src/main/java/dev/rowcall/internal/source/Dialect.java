package dev.rowcall.internal.source;

import static java.util.stream.Collectors.joining;

import dev.rowcall.internal.base.Sql;
import dev.rowcall.internal.catalog.Column;
import dev.rowcall.internal.catalog.Table;
import dev.rowcall.internal.source.repair.RepairDialect;
import dev.rowcall.internal.source.structure.StructureDialect;
import dev.rowcall.internal.value.Value;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.util.List;
import java.util.Optional;

/** An SQL engine: its catalog, its snapshots and its spellings. */
public interface Dialect {
    String name();

    Catalog catalog();

    /** Starts a read-only transaction on a connection. */
    Session begin(Connection connection) throws SQLException;

    /** Starts a snapshot in which the scan's rows are whole, whatever other sessions do to its tables. */
    default Session hold(Connection connection, Scan scan, Visibility visibility) throws SQLException {
        return begin(connection);
    }

    /** Whether {@link #holdAll} takes it. */
    default boolean holdsWithOthers(Table table) {
        return false;
    }

    /** Starts one snapshot of several tables. It fails at once unless each is free, and still as it was described. */
    default Session holdAll(Connection connection, List<Table> tables) throws SQLException {
        throw new SQLFeatureNotSupportedException("It holds one table at a time");
    }

    /** Whether a statement gave up after a short wait for a table's lock. */
    default boolean isLockWait(SQLException failure) {
        return false;
    }

    default String quote(String identifier) {
        return Sql.name(identifier);
    }

    /** A constant to test a column against, for a number, a date, a timestamp, a UUID or text. */
    String constant(Value value);

    /** A column as an expression whose values are equal only if they are the same, whatever its collation. */
    String exact(Column column);

    /** A date or timestamp column as an expression that compares in time order with {@link #constant}. */
    default String moment(Column column) {
        return quote(column.name());
    }

    /** A constant for {@link #moment}. */
    default String momentConstant(Value time) {
        return constant(time);
    }

    /** False where a connection remembers what it has read, and so cannot serve a later snapshot. */
    default boolean reusesConnections() {
        return true;
    }

    /** Whether an expression equals one of some constants. */
    default String among(String expression, List<String> constants) {
        return expression + " IN (" + String.join(", ", constants) + ")";
    }

    /** A query of one row, which reads no table. */
    default String constants(String list) {
        return "SELECT " + list;
    }

    /** What ends a query that wants only so many rows. Nothing, where the session sees to that. */
    default String limit(long rows) {
        return " LIMIT " + rows;
    }

    /**
     * A user's query for a FROM clause, with columns of these names.
     *
     * @param renamed whether those differ from the query's own
     */
    default String queryRelation(String query, List<String> names, boolean renamed) {
        String list = names.stream().map(this::quote).collect(joining(", "));
        return "(WITH rowcall_query(" + list + ") AS " + Sql.enclose(query) + " SELECT * FROM rowcall_query) AS query";
    }

    /** Present where an index can serve a range of keys. */
    default Optional<RangeSyntax> ranges() {
        return Optional.empty();
    }

    /** Present where Rowcall can repair this engine's tables. */
    default Optional<RepairDialect> repairs() {
        return Optional.empty();
    }

    Optional<StructureDialect> structure();
}
