package dev.rowcall.internal.source.postgres;

import static java.util.stream.Collectors.joining;

import dev.rowcall.internal.base.Jdbc;
import dev.rowcall.internal.base.Sql;
import dev.rowcall.internal.source.Catalog;
import dev.rowcall.internal.source.Column;
import dev.rowcall.internal.source.Table;
import dev.rowcall.internal.source.TableName;
import dev.rowcall.internal.source.UniqueKey;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;

/** Reads {@code pg_catalog}, which unlike the information schema also lists what the user may not read. */
record PostgresCatalog(boolean currentSchemaOnly) implements Catalog {
    /** Completes a list of columns named {@code wanted} with their types, each domain taken down to its base. */
    private static final String TYPES = """
            , based AS (
              SELECT position, type_id FROM wanted
              UNION ALL
              SELECT position, typbasetype FROM based JOIN pg_type ON oid = type_id WHERE typtype = 'd')
            SELECT name, format_type(wanted.type_id, modifier), typname, typnamespace = 'pg_catalog'::regnamespace,
                   typcategory, required, identity, computed
            FROM wanted JOIN based USING (position) JOIN pg_type ON oid = based.type_id AND typtype <> 'd'
            ORDER BY position
            """;

    /** For a table that was never analysed. */
    private static final int ASSUMED_ROW_BYTES = 100;

    @Override
    public List<TableName> tables(Connection connection) throws SQLException {
        String sql = """
                SELECT nspname, relname, nspname = current_schema(),
                       NOT relispartition AND NOT EXISTS (
                         SELECT FROM pg_depend WHERE classid = 'pg_class'::regclass AND objid = c.oid AND deptype = 'e')
                FROM pg_class c JOIN pg_namespace n ON n.oid = relnamespace
                WHERE relkind IN ('r', 'p', 'v', 'm', 'f') AND nspname !~ '^pg_' AND nspname <> 'information_schema'
                  AND (NOT ? OR nspname = current_schema())
                ORDER BY 1, 2
                """;
        return Jdbc.query(
                connection,
                sql,
                row -> new TableName(row.getString(1), row.getString(2), row.getBoolean(3), row.getBoolean(4)),
                currentSchemaOnly);
    }

    @Override
    public Table describe(Connection connection, TableName name) throws SQLException {
        String relation = Sql.name(name.schema()) + "." + Sql.name(name.name());
        List<Column> columns = tableColumns(connection, relation);
        List<UniqueKey> keys = keys(connection, relation);
        String sql = """
                SELECT relkind, row_security_active(oid),
                       (SELECT sum(greatest(reltuples, 0))::int8 FROM pg_class WHERE oid = ANY (parts)),
                       (SELECT sum(pg_relation_size(part))::int8 FROM unnest(parts) part)
                FROM pg_class, LATERAL (
                  SELECT coalesce(array_agg(relid::oid), ARRAY[oid]) AS parts FROM pg_partition_tree(oid) WHERE isleaf) leaves
                WHERE oid = ?::regclass
                """;
        return Jdbc.query(
                        connection,
                        sql,
                        row -> {
                            Table.Form form = switch (row.getString(1)) {
                                case "v" -> Table.Form.VIEW;
                                case "f" -> Table.Form.LOOSE_TABLE;
                                default -> Table.Form.TABLE;
                            };
                            long bytes = row.getLong(4);
                            Table.Size size = new Table.Size(
                                    row.getLong(3) > 0 ? row.getLong(3) : bytes / ASSUMED_ROW_BYTES, bytes);
                            List<String> notes = row.getBoolean(2)
                                    ? List.of("row-level security may hide rows of " + name.label() + " from this user")
                                    : List.of();
                            return new Table(name, form, relation, columns, keys, size, notes);
                        },
                        relation)
                .get(0);
    }

    private static List<Column> tableColumns(Connection connection, String relation) throws SQLException {
        String sql = """
                WITH RECURSIVE wanted AS (
                  SELECT attnum AS position, attname AS name, atttypid AS type_id, atttypmod AS modifier,
                         attnotnull AND relkind <> 'f' AND NOT (relkind = 'r' AND relhassubclass) AS required,
                         attidentity <> '' OR coalesce(pg_get_expr(adbin, adrelid) LIKE 'nextval(%', false) AS identity,
                         attgenerated <> '' AS computed
                  FROM pg_attribute JOIN pg_class c ON c.oid = attrelid
                  LEFT JOIN pg_attrdef ON adrelid = attrelid AND adnum = attnum
                  WHERE attrelid = ?::regclass AND attnum > 0 AND NOT attisdropped)
                """;
        return Jdbc.query(connection, sql + TYPES, PostgresCatalog::column, relation);
    }

    /** An inherited table's children may repeat its keys. Partial and expression indexes are no keys at all. */
    private static List<UniqueKey> keys(Connection connection, String relation) throws SQLException {
        String sql = """
                SELECT indexrelid, attname, indisprimary, indisvalid AND NOT (relkind = 'r' AND relhassubclass)
                FROM pg_index JOIN pg_class c ON c.oid = indrelid
                CROSS JOIN unnest(indkey) WITH ORDINALITY AS part(number, position)
                JOIN pg_attribute ON attrelid = indrelid AND attnum = number
                WHERE indrelid = ?::regclass AND indisunique AND NOT indisexclusion
                  AND indpred IS NULL AND indexprs IS NULL AND position <= indnkeyatts
                ORDER BY indexrelid, position
                """;
        return UniqueKey.of(Jdbc.query(
                connection,
                sql,
                row -> new UniqueKey.Part(row.getString(1), row.getString(2), row.getBoolean(3), row.getBoolean(4)),
                relation));
    }

    @Override
    public List<Column> columns(Connection connection, String relation, List<String> names) throws SQLException {
        String types = names.stream()
                .map(name -> "pg_typeof(q." + Sql.name(name) + ")::oid")
                .collect(joining(", "));
        String sql =
                """
                WITH RECURSIVE rowcall_types AS (
                  SELECT ARRAY[%s] AS ids FROM (SELECT) one LEFT JOIN (SELECT * FROM %s LIMIT 0) q ON true),
                wanted AS (
                  SELECT position, name, type_id, -1 AS modifier, false AS required, false AS identity, false AS computed
                  FROM rowcall_types, unnest(ids, ARRAY[%s]) WITH ORDINALITY AS c(type_id, name, position))
                """.formatted(types, relation, names.stream().map(Sql::text).collect(joining(", ")));
        return Jdbc.withResult(connection, sql + TYPES, rows -> Jdbc.mapAll(rows, PostgresCatalog::column));
    }

    private static Column column(ResultSet row) throws SQLException {
        String base = row.getString(3);
        return new Column(
                        row.getString(1),
                        row.getString(2),
                        PostgresType.of(
                                base, row.getBoolean(4), row.getString(5).charAt(0)))
                .with(Column.Trait.NOT_NULL, row.getBoolean(6))
                .with(Column.Trait.IDENTITY, row.getBoolean(7))
                .with(Column.Trait.COMPUTED, row.getBoolean(8))
                .with(Column.Trait.LARGE_OBJECT, base.equals("bytea") || base.equals("xml"));
    }
}
