package dev.rowcall.internal.engine.mysql;

import dev.rowcall.internal.base.Jdbc;
import dev.rowcall.internal.catalog.Column;
import dev.rowcall.internal.catalog.Table;
import dev.rowcall.internal.catalog.TableName;
import dev.rowcall.internal.catalog.UniqueKey;
import dev.rowcall.internal.source.Catalog;
import dev.rowcall.internal.source.Feed;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/** Reads the information schema of MySQL and MariaDB. */
final class MySqlCatalog implements Catalog {
    /** Engines that enforce unique keys over all of a table's rows, as MERGE and FEDERATED do not. */
    private static final Set<String> ENFORCING_ENGINES = Set.of("InnoDB", "MyISAM", "Aria", "MEMORY");

    /** In other character sets, two values can become the same Unicode text. */
    private static final Pattern LOSSLESS_CHARSET = Pattern.compile("utf.*|ucs2|latin1|binary");

    /** The catalog may ignore the case of a name that the file system does not. */
    static final String THIS_TABLE =
            " WHERE table_schema = DATABASE() AND table_name = ? AND CAST(table_name AS BINARY) = CAST(? AS BINARY)";

    private static final int LONGEST_NAME = 64;
    private static final Set<Integer> ACCESS_DENIED = Set.of(1142, 1143);
    private static final int NO_SUCH_TABLE = 1146;

    /** Only a login that may read the whole database is told that a table does not exist. Roles and wildcards count. */
    @Override
    public boolean hidesTables(Connection connection) throws SQLException {
        return !mayRead(connection, "rowcall_no_such_table");
    }

    private static boolean mayRead(Connection connection, String table) throws SQLException {
        try {
            Jdbc.execute(connection, "SELECT * FROM " + MySqlDialect.backquote(table) + " LIMIT 0");
            return true;
        } catch (SQLException e) {
            if (e.getErrorCode() != NO_SUCH_TABLE && !ACCESS_DENIED.contains(e.getErrorCode())) {
                throw e;
            }
            return e.getErrorCode() == NO_SUCH_TABLE;
        }
    }

    /** The upper bits of {@code UUID_SHORT} are the server's number and the second at which it started. */
    @Override
    public Optional<String> identity(Connection connection) throws SQLException {
        String sql = "SELECT CONCAT_WS(' ', @@hostname, @@port, @@datadir, UUID_SHORT() >> 24, DATABASE())";
        return Jdbc.query(connection, sql, row -> row.getString(1)).stream().findFirst();
    }

    @Override
    public Table current(Connection connection, Table table) throws SQLException {
        if (table.form() == Table.Form.QUERY) {
            return table.withColumns(columns(connection, table.relation(), table.columnNames()));
        }
        String stamp = table.access().stamp();
        return !stamp.isEmpty() && stamp.equals(stamp(connection, table.relation()))
                ? table
                : describe(connection, table.name());
    }

    private static String stamp(Connection connection, String relation) throws SQLException {
        return Jdbc.withResult(
                        connection, "SHOW CREATE TABLE " + relation, rows -> rows.next() ? rows.getString(2) : "")
                .replaceFirst(" AUTO_INCREMENT=\\d+", "");
    }

    @Override
    public List<TableName> tables(Connection connection) throws SQLException {
        String sql = """
                SELECT table_schema, table_name, table_type = 'VIEW' FROM information_schema.tables
                WHERE table_schema = DATABASE() AND table_type NOT IN ('SEQUENCE', 'TEMPORARY')
                ORDER BY table_name
                """;
        return Jdbc.query(
                connection,
                sql,
                row -> new TableName(row.getString(1), row.getString(2), true, true).asView(row.getBoolean(3)));
    }

    @Override
    public boolean mayHaveFeeds(Connection connection) throws SQLException {
        return !new MySqlReplication(connection).feeds(TableName.bare("")).isEmpty();
    }

    @Override
    public List<Feed> feeds(Connection connection, Table table) throws SQLException {
        return new MySqlReplication(connection).feeds(table.name());
    }

    @Override
    public Optional<Feed.Position> position(Connection connection, Feed feed) throws SQLException {
        return new MySqlReplication(connection).position(feed);
    }

    private record Storage(boolean view, String engine, Table.Size size) {}

    @Override
    public Table describe(Connection connection, TableName name) throws SQLException {
        String table = name.name();
        boolean hidesColumns = !mayRead(connection, table);
        String relation = MySqlDialect.backquote(table);
        Storage storage = Jdbc.query(
                        connection,
                        "SELECT table_type, engine, table_rows, data_length FROM information_schema.tables"
                                + THIS_TABLE,
                        row -> new Storage(
                                row.getString(1).equals("VIEW"),
                                String.valueOf(row.getString(2)),
                                new Table.Size(row.getLong(3), row.getLong(4))),
                        table,
                        table)
                .stream()
                .findFirst()
                .orElseThrow(() -> new SQLException("it no longer exists"));
        String stamp = storage.view() || hidesColumns ? "" : stamp(connection, relation);
        Set<String> json = jsonColumns(connection, table);
        Set<String> lossy = new HashSet<>();
        String columnsSql =
                "SELECT column_name, column_type, is_nullable, extra, character_set_name, privileges FROM information_schema.columns";
        List<Column> columns = Jdbc.query(
                connection,
                columnsSql + THIS_TABLE + " ORDER BY ordinal_position",
                row -> {
                    if (!LOSSLESS_CHARSET
                            .matcher(Objects.toString(row.getString(5), "binary"))
                            .matches()) {
                        lossy.add(row.getString(1));
                    }
                    return column(row, json, storage.view())
                            .with(
                                    Column.Trait.UNREADABLE,
                                    hidesColumns && !row.getString(6).contains("select"));
                },
                table,
                table);
        List<UniqueKey> keys = keys(
                connection, table, column -> ENFORCING_ENGINES.contains(storage.engine()) && !lossy.contains(column));
        Table.Form form = storage.view()
                ? Table.Form.VIEW
                : storage.engine().equals("InnoDB") ? Table.Form.TABLE : Table.Form.LOOSE_TABLE;
        return new Table(
                name,
                form,
                relation,
                columns,
                keys,
                storage.size(),
                List.of(),
                new Table.Access(stamp, List.of(), hidesColumns));
    }

    private static Column column(ResultSet row, Set<String> json, boolean view) throws SQLException {
        String name = row.getString(1);
        String declared = json.contains(name) ? "json" : row.getString(2);
        String extra = Objects.toString(row.getString(4), "").toUpperCase(Locale.ROOT);
        return MySqlType.column(name, declared)
                .with(Column.Trait.NOT_NULL, !view && row.getString(3).equals("NO"))
                .with(Column.Trait.IDENTITY, extra.contains("AUTO_INCREMENT"))
                .with(
                        Column.Trait.COMPUTED,
                        extra.contains("VIRTUAL") || extra.contains("STORED") || extra.contains("PERSISTENT"))
                .with(Column.Trait.LARGE_OBJECT, declared.matches("(medium|long)?blob|(medium|long)text"));
    }

    /** MariaDB's JSON is text with a check, which only the table's constraints show. */
    private static Set<String> jsonColumns(Connection connection, String table) throws SQLException {
        if (!connection.getMetaData().getDatabaseProductVersion().contains("MariaDB")) {
            return Set.of();
        }
        String sql = """
                SELECT constraint_name FROM information_schema.check_constraints
                WHERE constraint_schema = DATABASE() AND table_name = ?
                  AND check_clause IN (CONCAT('json_valid(`', constraint_name, '`)'), CONCAT('json_valid("', constraint_name, '")'))
                """;
        return Set.copyOf(Jdbc.query(connection, sql, row -> row.getString(1), table));
    }

    private static List<UniqueKey> keys(Connection connection, String table, Predicate<String> enforced)
            throws SQLException {
        String sql = "SELECT index_name, column_name FROM information_schema.statistics" + THIS_TABLE
                + " AND non_unique = 0 ORDER BY index_name, seq_in_index";
        List<UniqueKey.Part> parts = Jdbc.query(
                connection,
                sql,
                row -> {
                    String column = Objects.toString(row.getString(2), "");
                    return new UniqueKey.Part(
                            row.getString(1), column, row.getString(1).equals("PRIMARY"), enforced.test(column));
                },
                table,
                table);
        // A part with no column is an expression.
        return UniqueKey.of(parts).stream()
                .filter(key -> !key.columns().contains(""))
                .toList();
    }

    /** Prepared alone, since a derived table may not repeat a name. */
    @Override
    public List<String> labels(Connection connection, String query) throws SQLException {
        try (PreparedStatement statement = connection.prepareStatement(query)) {
            ResultSetMetaData columns = statement.getMetaData();
            if (columns == null || columns.getColumnCount() == 0) {
                throw new SQLException("it returns no rows, and the connection is read-only");
            }
            return Jdbc.labels(columns).stream()
                    .map(label -> label.length() > LONGEST_NAME ? "" : label)
                    .toList();
        }
    }

    @Override
    public List<Column> columns(Connection connection, String relation, List<String> names) throws SQLException {
        return Jdbc.withResult(connection, "SELECT * FROM " + relation + " LIMIT 0", rows -> {
            List<Column> columns = new ArrayList<>();
            for (String name : names) {
                String declared =
                        rows.getMetaData().getColumnTypeName(columns.size() + 1).toLowerCase(Locale.ROOT);
                columns.add(MySqlType.column(name, declared));
            }
            return columns;
        });
    }

    /** InnoDB keeps the rows in the primary key's own index. */
    @Override
    public boolean isStoredInOrder(Connection connection, Table table, Column column) {
        return table.form() == Table.Form.TABLE
                && table.keys().stream()
                        .anyMatch(key -> key.primary() && key.columns().get(0).equals(column.name()));
    }

    @Override
    public Optional<Integer> load(Connection connection) throws SQLException {
        return Optional.of(MySqlActivity.othersAtWork(connection));
    }
}
