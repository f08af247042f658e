package dev.rowcall.internal.engine.sqlite;

import dev.rowcall.internal.base.Sql;
import dev.rowcall.internal.catalog.Column;
import dev.rowcall.internal.source.Catalog;
import dev.rowcall.internal.source.Dialect;
import dev.rowcall.internal.source.RangeSyntax;
import dev.rowcall.internal.source.Session;
import dev.rowcall.internal.source.repair.RepairDialect;
import dev.rowcall.internal.source.structure.StructureDialect;
import dev.rowcall.internal.value.Value;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.HexFormat;
import java.util.Optional;

/** SQLite, where any column can hold any value. It has no hash function, so its rows are always read. */
final class SqliteDialect implements Dialect {
    @Override
    public String name() {
        return "sqlite";
    }

    @Override
    public Catalog catalog() {
        return new SqliteCatalog();
    }

    @Override
    public Session begin(Connection connection) throws SQLException {
        return new SqliteSession(connection);
    }

    @Override
    public String constant(Value value) {
        if (value instanceof Value.Bytes bytes) {
            return "X'" + HexFormat.of().formatHex(bytes.value()) + "'";
        }
        return value instanceof Value.Int || value instanceof Value.Decimal ? value.text() : Sql.text(value.text());
    }

    @Override
    public String exact(Column column) {
        return quote(column.name()) + " COLLATE BINARY";
    }

    /** Dates are text in any of several spellings. SQLite's own reading of them keeps milliseconds. */
    @Override
    public String moment(Column column) {
        return "julianday(" + quote(column.name()) + ")";
    }

    @Override
    public String momentConstant(Value time) {
        return "julianday(" + constant(time) + ")";
    }

    @Override
    public Optional<RepairDialect> repairs() {
        return Optional.of(new SqliteRepairs());
    }

    @Override
    public Optional<StructureDialect> structure() {
        return Optional.of(new SqliteStructure());
    }

    @Override
    public Optional<RangeSyntax> ranges() {
        return Optional.of(RangeSyntax.ROW_VALUES);
    }
}
