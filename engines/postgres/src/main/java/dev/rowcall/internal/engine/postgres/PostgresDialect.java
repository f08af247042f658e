package dev.rowcall.internal.engine.postgres;

import static java.util.stream.Collectors.joining;

import dev.rowcall.internal.base.Sql;
import dev.rowcall.internal.catalog.Column;
import dev.rowcall.internal.catalog.Table;
import dev.rowcall.internal.source.Catalog;
import dev.rowcall.internal.source.Dialect;
import dev.rowcall.internal.source.RangeSyntax;
import dev.rowcall.internal.source.Scan;
import dev.rowcall.internal.source.Session;
import dev.rowcall.internal.source.Visibility;
import dev.rowcall.internal.source.repair.RepairDialect;
import dev.rowcall.internal.source.structure.StructureDialect;
import dev.rowcall.internal.value.Family;
import dev.rowcall.internal.value.Tag;
import dev.rowcall.internal.value.Value;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/**
 * PostgreSQL 13 and later.
 *
 * @param searchPath the statement that sets it for a transaction, if the URL gives one. A pooler refuses it at login
 */
record PostgresDialect(Catalog catalog, List<String> searchPath) implements Dialect {
    static final String LOCK_NOT_AVAILABLE = "55P03";
    private static final Pattern SCHEMA = Pattern.compile("\"(?:[^\"]|\"\")+\"|[^\",\\s]+");

    PostgresDialect(Optional<String> schemas) {
        this(
                new PostgresCatalog(schemas.isPresent(), new PostgresColumns()),
                schemas
                        .map(list -> SCHEMA.matcher(list)
                                .results()
                                .map(MatchResult::group)
                                .map(name -> name.startsWith("\"") ? name : Sql.name(name.toLowerCase(Locale.ROOT)))
                                .collect(joining(", ", "SET LOCAL search_path = ", "")))
                        .stream()
                        .toList());
    }

    @Override
    public String name() {
        return "postgresql";
    }

    @Override
    public Session begin(Connection connection) throws SQLException {
        return new PostgresSnapshots(connection, searchPath).begin();
    }

    @Override
    public Session hold(Connection connection, Scan scan, Visibility visibility) throws SQLException {
        return new PostgresSnapshots(connection, searchPath).hold(scan, visibility);
    }

    /** A parent's partitions could be thousands, and each takes a place in the server's table of locks. */
    @Override
    public boolean holdsWithOthers(Table table) {
        return table.form() == Table.Form.TABLE
                && !table.access().locks().isEmpty()
                && PostgresCatalog.isChildless(table);
    }

    @Override
    public Session holdAll(Connection connection, List<Table> tables) throws SQLException {
        return new PostgresSnapshots(connection, searchPath).holdAll(tables);
    }

    @Override
    public boolean isLockWait(SQLException failure) {
        return LOCK_NOT_AVAILABLE.equals(failure.getSQLState());
    }

    /** A quoted constant takes the type of the column that it meets, so an index on that column can be used. */
    @Override
    public String constant(Value value) {
        return value instanceof Value.Int || value instanceof Value.Decimal ? value.text() : Sql.text(value.text());
    }

    /** Typed, since a date column would take the time off a quoted constant. */
    @Override
    public String momentConstant(Value time) {
        return (time.tag() == Tag.INSTANT ? "TIMESTAMPTZ " : "TIMESTAMP ") + constant(time);
    }

    @Override
    public String exact(Column column) {
        String selected = column.type().select(quote(column.name()));
        return column.family().isTextual() || column.family() == Family.JSON || column.family() == Family.ANY
                ? "(" + selected + ")::text COLLATE \"C\""
                : selected;
    }

    @Override
    public Optional<RepairDialect> repairs() {
        return Optional.of(new PostgresRepairs(searchPath));
    }

    @Override
    public Optional<StructureDialect> structure() {
        return Optional.of(new PostgresStructure(new PostgresColumns()));
    }

    @Override
    public Optional<RangeSyntax> ranges() {
        return Optional.of(RangeSyntax.ROW_VALUES);
    }
}
