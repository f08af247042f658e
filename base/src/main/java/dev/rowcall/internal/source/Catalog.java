package dev.rowcall.internal.source;

import dev.rowcall.internal.base.Jdbc;
import dev.rowcall.internal.base.Sql;
import dev.rowcall.internal.catalog.Column;
import dev.rowcall.internal.catalog.Table;
import dev.rowcall.internal.catalog.TableName;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Reads what a database says about its tables. Every call runs inside a {@link Session}. */
public interface Catalog {
    List<TableName> tables(Connection connection) throws SQLException;

    Table describe(Connection connection, TableName name) throws SQLException;

    /** Those of the tables that are quicker to describe together. */
    default Map<TableName, Table> describeAll(Connection connection, List<TableName> names) throws SQLException {
        return Map.of();
    }

    /** False if no table has a feed. */
    default boolean mayHaveFeeds(Connection connection) throws SQLException {
        return false;
    }

    default List<Feed> feeds(Connection connection, Table table) throws SQLException {
        return List.of();
    }

    /** Present if the feed comes from this database. */
    default Optional<Feed.Position> position(Connection connection, Feed feed) throws SQLException {
        return Optional.empty();
    }

    /** The names of a query's columns, without running it. They may repeat. */
    default List<String> labels(Connection connection, String query) throws SQLException {
        return Jdbc.withResult(
                connection,
                "SELECT * FROM " + Sql.enclose(query) + " q LIMIT 0",
                rows -> Jdbc.labels(rows.getMetaData()));
    }

    /** The columns of a relation that has these names. */
    List<Column> columns(Connection connection, String relation, List<String> names) throws SQLException;

    /** The table as it is now, for a session that holds its lock. It may have been rebuilt since it was described. */
    default Table current(Connection connection, Table table) throws SQLException {
        return table;
    }

    /** Whether there may be tables that the login cannot list. */
    default boolean hidesTables(Connection connection) throws SQLException {
        return false;
    }

    /** Text that two connections share only if they reach the same database, whatever their addresses. */
    default Optional<String> identity(Connection connection) throws SQLException {
        return Optional.empty();
    }

    /** Whether its rows lie in the order of this column, so that reading them by ranges of it costs little more than a scan. */
    default boolean isStoredInOrder(Connection connection, Table table, Column column) throws SQLException {
        return false;
    }

    /** How many sessions other than Rowcall's are at work. Empty where that cannot be asked. */
    default Optional<Integer> load(Connection connection) throws SQLException {
        return Optional.empty();
    }
}
