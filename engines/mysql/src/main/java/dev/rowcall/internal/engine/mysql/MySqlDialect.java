package dev.rowcall.internal.engine.mysql;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.rowcall.internal.base.Sql;
import dev.rowcall.internal.catalog.Column;
import dev.rowcall.internal.source.Catalog;
import dev.rowcall.internal.source.Dialect;
import dev.rowcall.internal.source.RangeSyntax;
import dev.rowcall.internal.source.Scan;
import dev.rowcall.internal.source.Session;
import dev.rowcall.internal.source.Visibility;
import dev.rowcall.internal.source.repair.RepairDialect;
import dev.rowcall.internal.source.structure.StructureDialect;
import dev.rowcall.internal.value.Times;
import dev.rowcall.internal.value.Value;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.ZoneOffset;
import java.util.HexFormat;
import java.util.Optional;

/** MySQL 8 and later, and MariaDB. */
final class MySqlDialect implements Dialect {
    private static final int LOCK_WAIT_TIMEOUT = 1205;

    static String backquote(String identifier) {
        return "`" + identifier.replace("`", "``") + "`";
    }

    @Override
    public String name() {
        return "mysql";
    }

    @Override
    public Catalog catalog() {
        return new MySqlCatalog();
    }

    @Override
    public Session begin(Connection connection) throws SQLException {
        return MySqlSession.begin(connection);
    }

    @Override
    public Session hold(Connection connection, Scan scan, Visibility visibility) throws SQLException {
        return MySqlSession.hold(connection, scan);
    }

    @Override
    public boolean isLockWait(SQLException failure) {
        return failure.getErrorCode() == LOCK_WAIT_TIMEOUT;
    }

    @Override
    public String quote(String identifier) {
        return backquote(identifier);
    }

    /** Text goes in hexadecimal, which means the same whether or not a backslash is an escape. */
    @Override
    public String constant(Value value) {
        return switch (value.tag()) {
            case INTEGER, DECIMAL -> value.text();
            case TEXT -> "_utf8mb4 X'" + HexFormat.of().formatHex(value.text().getBytes(UTF_8)) + "'";
            case BYTES -> "X'" + HexFormat.of().formatHex(((Value.Bytes) value).value()) + "'";
            // The session runs in UTC.

            case INSTANT -> Sql.text(Times.convert(value, false, ZoneOffset.UTC).text());
            default -> Sql.text(value.text());
        };
    }

    @Override
    public String momentConstant(Value time) {
        return "CAST(" + constant(time) + " AS DATETIME(6))";
    }

    @Override
    public String exact(Column column) {
        return column.family().isTextual() ? "CAST(" + quote(column.name()) + " AS BINARY)" : quote(column.name());
    }

    @Override
    public Optional<RepairDialect> repairs() {
        return Optional.of(new MySqlRepairs());
    }

    @Override
    public Optional<StructureDialect> structure() {
        return Optional.of(new MySqlStructure());
    }

    @Override
    public Optional<RangeSyntax> ranges() {
        return Optional.of(RangeSyntax.LIMIT);
    }
}
