package dev.rowcall.internal.engine.sqlserver;

import dev.rowcall.internal.base.Jdbc;
import dev.rowcall.internal.base.Sql;
import dev.rowcall.internal.catalog.Column;
import dev.rowcall.internal.jdbc.JdbcDialect;
import dev.rowcall.internal.jdbc.JdbcSession;
import dev.rowcall.internal.jdbc.JdbcType;
import dev.rowcall.internal.source.Catalog;
import dev.rowcall.internal.source.Hashing;
import dev.rowcall.internal.source.RangeSyntax;
import dev.rowcall.internal.source.Session;
import dev.rowcall.internal.source.repair.RepairDialect;
import dev.rowcall.internal.value.Tag;
import dev.rowcall.internal.value.Times;
import dev.rowcall.internal.value.Value;
import java.nio.charset.StandardCharsets;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** SQL Server 2016 and later, and Azure SQL. */
final class SqlServerDialect extends JdbcDialect {
    /** The driver's own number for the isolation level SNAPSHOT. */
    private static final int SNAPSHOT = 0x1000;

    private final boolean noLock;

    SqlServerDialect(boolean noLock) {
        this.noLock = noLock;
    }

    static String bracket(String identifier) {
        return "[" + identifier.replace("]", "]]") + "]";
    }

    /** Other text goes as its bytes: sqlcmd would expand $(name), drop a backslash before a line end, or misread UTF-8. */
    static String unicode(String value) {
        return value.matches("[ -~]*") && !value.contains("$(")
                ? "N" + Sql.text(value)
                : "CAST(0x" + HexFormat.of().formatHex(value.getBytes(StandardCharsets.UTF_16LE))
                        + " AS nvarchar(max))";
    }

    @Override
    public String name() {
        return "sqlserver";
    }

    @Override
    public Catalog catalog() {
        return new SqlServerCatalog(this);
    }

    @Override
    public Session begin(Connection connection) throws SQLException {
        return JdbcSession.inTransaction(
                connection,
                this,
                switch (isolation(connection)) {
                    case SNAPSHOT -> SNAPSHOT;
                    case NO_LOCKS -> Connection.TRANSACTION_READ_UNCOMMITTED;
                    case ROW_VERSIONS, LOCKS -> Connection.TRANSACTION_READ_COMMITTED;
                });
    }

    /** How this database can be read. */
    enum Isolation {
        SNAPSHOT,
        ROW_VERSIONS,
        LOCKS,
        NO_LOCKS
    }

    Isolation isolation(Connection connection) throws SQLException {
        return noLock
                ? Isolation.NO_LOCKS
                : Jdbc.query(
                                connection,
                                "SELECT snapshot_isolation_state, is_read_committed_snapshot_on FROM sys.databases WHERE name = DB_NAME()",
                                row -> row.getInt(1) == 1
                                        ? Isolation.SNAPSHOT
                                        : row.getBoolean(2) ? Isolation.ROW_VERSIONS : Isolation.LOCKS)
                        .stream()
                        .findFirst()
                        .orElse(Isolation.LOCKS);
    }

    @Override
    public String quote(String identifier) {
        return bracket(identifier);
    }

    @Override
    public Map<String, JdbcType> types() {
        return SqlServerTypes.ALL;
    }

    @Override
    protected JdbcType otherType() {
        return SqlServerTypes.OTHER;
    }

    @Override
    public Optional<Hashing> hashing() {
        return Optional.of(new SqlServerHashing());
    }

    @Override
    public String text(String value) {
        return unicode(value);
    }

    /** Even a binary collation pads with spaces. */
    @Override
    public String exactText(String expression) {
        return "CAST(CAST(" + expression + " AS nvarchar(max)) AS varbinary(max))";
    }

    /** A datetime's .003 is .0033333 as a datetime2, and would equal no constant. */
    @Override
    public String moment(Column column) {
        return baseName(column.declared()).equals("datetime")
                ? "CAST(" + quote(column.name()) + " AS datetime2(3))"
                : quote(column.name());
    }

    @Override
    public String momentConstant(Value time) {
        return "CAST(" + iso(Times.cut(time, 7)) + " AS " + (time.tag() == Tag.INSTANT ? "datetimeoffset" : "datetime2")
                + ")";
    }

    /** With a T, it means the same under every language and DATEFORMAT. */
    static String iso(Value time) {
        return Sql.text(time.text().replace(' ', 'T'));
    }

    @Override
    public String limit(long rows) {
        return "";
    }

    @Override
    public String queryRelation(String query, List<String> names, boolean renamed) {
        Nesting parts = Nesting.of(query);
        return parts.hoisted() + super.queryRelation(parts.body(), names, renamed);
    }

    @Override
    public String finish(String sql) {
        return Nesting.hoist(sql);
    }

    @Override
    public Optional<RepairDialect> repairs() {
        return Optional.of(new SqlServerRepairs(this));
    }

    @Override
    public Optional<RangeSyntax> ranges() {
        return Optional.of(RangeSyntax.FETCH);
    }
}
