package dev.rowcall.internal.engine.postgres;

import dev.rowcall.internal.base.Jdbc;
import dev.rowcall.internal.base.Sql;
import dev.rowcall.internal.catalog.Column;
import dev.rowcall.internal.catalog.Table;
import dev.rowcall.internal.catalog.TableName;
import dev.rowcall.internal.catalog.UniqueKey;
import dev.rowcall.internal.source.Catalog;
import dev.rowcall.internal.source.Feed;
import java.sql.Array;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/** Reads {@code pg_catalog}, which unlike the information schema also lists what the user may not read. */
record PostgresCatalog(boolean currentSchemaOnly, PostgresColumns types) implements Catalog {
    /** Without the table's own number, so that a like table that takes its place needs no describing. */
    private static final String STAMP = """
        concat(relkind, relhassubclass,
               (SELECT array_agg((attname, atttypid, atttypmod, attnotnull) ORDER BY attnum) FROM pg_attribute
                WHERE attrelid = c.oid AND attnum > 0 AND NOT attisdropped),
               (SELECT array_agg(indkey::text ORDER BY indkey::text) FROM pg_index
                WHERE indrelid = c.oid AND indisunique AND indisvalid AND indpred IS NULL))
        """;
    /** How the stamp of such a table starts. */
    private static final String ORDINARY_AND_CHILDLESS = "rf";

    /** For a table that was never analysed. */
    private static final int ASSUMED_ROW_BYTES = 100;

    @Override
    public List<TableName> tables(Connection connection) throws SQLException {
        String sql = """
                WITH RECURSIVE line AS (
                    SELECT inhrelid AS heir, inhparent AS ancestor FROM pg_inherits
                    UNION SELECT heir, inhparent FROM line JOIN pg_inherits ON inhrelid = ancestor),
                kin AS (
                    SELECT heir, array_agg(nspname || '.' || relname) AS ancestors
                    FROM line JOIN pg_class c ON c.oid = ancestor JOIN pg_namespace n ON n.oid = relnamespace GROUP BY heir)
                SELECT nspname, relname, nspname = current_schema(),
                    NOT relispartition AND NOT EXISTS (
                        SELECT FROM pg_depend WHERE classid = 'pg_class'::regclass AND objid = c.oid AND deptype = 'e'),
                    relkind, coalesce(ancestors, '{}'),
                    CASE WHEN heir IS NOT NULL THEN (
                        SELECT bool_or(attinhcount = 0) FROM pg_attribute WHERE attrelid = heir AND attnum > 0 AND NOT attisdropped) END
                FROM pg_class c JOIN pg_namespace n ON n.oid = relnamespace LEFT JOIN kin ON heir = c.oid
                WHERE relkind IN ('r', 'p', 'v', 'm', 'f') AND nspname !~ '^pg_' AND nspname <> 'information_schema'
                    AND (NOT ? OR nspname = current_schema())
                ORDER BY 1, 2
                """;
        return Jdbc.query(
                connection,
                sql,
                row -> new TableName(row.getString(1), row.getString(2), row.getBoolean(3), row.getBoolean(4))
                        .as(
                                switch (row.getString(5)) {
                                    case "v" -> TableName.Sort.VIEW;
                                    case "m" -> TableName.Sort.STORED_VIEW;
                                    default -> TableName.Sort.TABLE;
                                })
                        .with(new TableName.Lineage(
                                List.of((String[]) row.getArray(6).getArray()), row.getBoolean(7), List.of())),
                currentSchemaOnly);
    }

    /** A name is looked up as of now, and may lead to a table that the snapshot lacks. That is worth another attempt, as a lock is. */
    @Override
    public Table describe(Connection connection, TableName name) throws SQLException {
        return Optional.ofNullable(describeAll(connection, List.of(name)).get(name))
                .orElseThrow(() ->
                        new SQLException("another table has just taken its name", PostgresDialect.LOCK_NOT_AVAILABLE));
    }

    private static String relation(TableName name) {
        return Sql.name(name.schema()) + "." + Sql.name(name.name());
    }

    @Override
    public Map<TableName, Table> describeAll(Connection connection, List<TableName> names) throws SQLException {
        Array relations = connection.createArrayOf(
                "text", names.stream().map(PostgresCatalog::relation).toArray());
        Map<Integer, List<Column>> columns = PostgresColumns.ofTables(connection, relations);
        Map<Integer, List<UniqueKey.Part>> keys = keys(connection, relations);
        String sql = """
                SELECT relkind, relkind IN ('r', 'p', 'v') AND has_table_privilege(oid, 'SELECT'),
                    (SELECT sum(greatest(reltuples, 0))::int8 FROM pg_class WHERE oid = ANY (parts)),
                    (SELECT sum(pg_relation_size(part))::int8 FROM unnest(parts) part),
                    %s, relhassubclass, owner
                FROM unnest(?::regclass[]) WITH ORDINALITY AS named (id, owner) JOIN pg_class c ON c.oid = id, LATERAL (
                    SELECT coalesce(array_agg(relid::oid), ARRAY[oid]) AS parts FROM pg_partition_tree(oid)
                    WHERE relkind = 'p' AND isleaf) leaves
                """.formatted(STAMP);
        return Jdbc.query(
                        connection,
                        sql,
                        row -> {
                            int owner = row.getInt(7);
                            TableName name = names.get(owner - 1);
                            String relation = relation(name);
                            Table.Form form = switch (row.getString(1)) {
                                case "v" -> Table.Form.VIEW;
                                case "f" -> Table.Form.LOOSE_TABLE;
                                default -> Table.Form.TABLE;
                            };
                            long bytes = row.getLong(4);
                            Table.Size size = new Table.Size(
                                    row.getLong(3) > 0 ? row.getLong(3) : bytes / ASSUMED_ROW_BYTES, bytes);
                            Table.Access access = new Table.Access(
                                    row.getString(5),
                                    row.getBoolean(2) ? List.of(relation) : List.of(),
                                    false,
                                    row.getBoolean(6)
                                            ? PostgresHeirs.of(connection, name, relation)
                                            : Table.Heirs.NONE);
                            return new Table(
                                    name,
                                    form,
                                    relation,
                                    columns.getOrDefault(owner, List.of()),
                                    UniqueKey.of(keys.getOrDefault(owner, List.of())),
                                    size,
                                    List.of(),
                                    access);
                        },
                        relations)
                .stream()
                .collect(Collectors.toMap(Table::name, table -> table, (first, again) -> first));
    }

    @Override
    public boolean mayHaveFeeds(Connection connection) throws SQLException {
        return Jdbc.query(
                        connection,
                        "SELECT pg_is_in_recovery() OR EXISTS (SELECT FROM pg_subscription_rel)",
                        row -> row.getBoolean(1))
                .get(0);
    }

    @Override
    public List<Feed> feeds(Connection connection, Table table) throws SQLException {
        return PostgresReplication.feeds(connection, table);
    }

    @Override
    public Optional<Feed.Position> position(Connection connection, Feed feed) throws SQLException {
        return PostgresReplication.position(connection, feed);
    }

    @Override
    public Table current(Connection connection, Table table) throws SQLException {
        if (table.form() == Table.Form.QUERY) {
            return table.withColumns(columns(connection, table.relation(), table.columnNames()));
        }
        return areUnchanged(connection, List.of(table)) ? table : describe(connection, table.name());
    }

    static boolean areUnchanged(Connection connection, List<Table> tables) throws SQLException {
        String sql = """
                SELECT %s FROM unnest(?::regclass[]) WITH ORDINALITY AS named (id, place),
                    LATERAL (SELECT * FROM pg_class WHERE oid = id OFFSET 0) c
                ORDER BY place
                """.formatted(STAMP);
        Array relations = connection.createArrayOf(
                "text", tables.stream().map(Table::relation).toArray());
        return Jdbc.query(connection, sql, row -> row.getString(1), relations)
                .equals(tables.stream().map(table -> table.access().stamp()).toList());
    }

    static boolean isChildless(Table table) {
        return table.access().stamp().startsWith(ORDINARY_AND_CHILDLESS);
    }

    /** A replica shares its primary's system identifier, but not the microsecond at which it started. */
    @Override
    public Optional<String> identity(Connection connection) throws SQLException {
        String sql = "SELECT concat_ws(' ', pg_postmaster_start_time(), current_database(), current_schemas(false))";
        return Jdbc.query(connection, sql, row -> row.getString(1)).stream().findFirst();
    }

    /** An inherited table's children may repeat its keys. Partial and expression indexes are no keys at all. */
    private static Map<Integer, List<UniqueKey.Part>> keys(Connection connection, Array relations) throws SQLException {
        String sql = """
                SELECT indexrelid, attname, indisprimary, indisvalid AND NOT (relkind = 'r' AND relhassubclass), owner
                FROM unnest(?::regclass[]) WITH ORDINALITY AS named (id, owner)
                JOIN pg_index ON indrelid = id JOIN pg_class c ON c.oid = id
                CROSS JOIN unnest(indkey) WITH ORDINALITY AS part(number, position)
                JOIN pg_attribute ON attrelid = indrelid AND attnum = number
                WHERE indisunique AND NOT indisexclusion AND indpred IS NULL AND indexprs IS NULL AND position <= indnkeyatts
                ORDER BY indexrelid, position
                """;
        return Jdbc.grouped(
                connection,
                sql,
                row -> new UniqueKey.Part(row.getString(1), row.getString(2), row.getBoolean(3), row.getBoolean(4)),
                relations);
    }

    @Override
    public List<Column> columns(Connection connection, String relation, List<String> names) throws SQLException {
        return types.ofQuery(connection, relation);
    }

    @Override
    public boolean isStoredInOrder(Connection connection, Table table, Column column) throws SQLException {
        String sql = """
            SELECT min(correlation) >= 0.95 FROM pg_stats WHERE schemaname = ? AND tablename = ? AND attname = ?
            """;
        return Jdbc.query(
                        connection,
                        sql,
                        row -> row.getBoolean(1),
                        table.name().schema(),
                        table.name().name(),
                        column.name())
                .get(0);
    }

    @Override
    public Optional<Integer> load(Connection connection) throws SQLException {
        return Optional.of(PostgresActivity.othersAtWork(connection));
    }
}
