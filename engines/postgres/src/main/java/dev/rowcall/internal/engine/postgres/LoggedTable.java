package dev.rowcall.internal.engine.postgres;

import dev.rowcall.internal.base.Digests;
import dev.rowcall.internal.base.Jdbc;
import dev.rowcall.internal.catalog.Column;
import dev.rowcall.internal.catalog.Table;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * What the catalog says of how a table shows in the log.
 *
 * @param names its own and its partitions' and heirs', as the log spells them
 * @param stamp the log has no DDL, but DDL leaves new row versions in the catalog. Those of its types count too, since
 *     renaming an enum's label changes values
 */
record LoggedTable(List<String> names, List<Member> members, String stamp) {
    private static final String QUERY = """
            WITH RECURSIVE family AS (
              SELECT owner, to_regclass(name)::oid AS id FROM unnest(?::text[]) WITH ORDINALITY AS named (name, owner)
              UNION SELECT owner, inhrelid FROM pg_inherits JOIN family ON inhparent = id),
            own_types AS (
                SELECT id, atttypid AS type FROM family JOIN pg_attribute ON attrelid = id WHERE atttypid >= 16384
                UNION SELECT id, part FROM own_types JOIN pg_type t ON t.oid = type, LATERAL (
                    SELECT atttypid FROM pg_attribute WHERE attrelid = typrelid
                    UNION SELECT refobjid FROM pg_depend WHERE classid = 'pg_type'::regclass AND refclassid = classid AND objid = type) AS parts (part)
                WHERE part >= 16384),
            type_stamps AS (
                SELECT id, string_agg(version, ' ' ORDER BY version) AS versions FROM own_types JOIN pg_type t ON t.oid = type, LATERAL (
                    SELECT concat(enumlabel, e.xmin) FROM pg_enum e WHERE enumtypid = type
                    UNION SELECT concat(attname, a.xmin) FROM pg_attribute a WHERE attrelid = typrelid) AS parts (version)
                GROUP BY id)
            SELECT format('%I.%I', nspname, relname), relkind, relpersistence = 'p', relreplident = 'f',
              ARRAY(SELECT attname::text FROM pg_index JOIN pg_attribute ON attrelid = indrelid AND attnum = ANY (indkey)
                    WHERE indrelid = c.oid AND indimmediate
                      AND CASE relreplident WHEN 'd' THEN indisprimary WHEN 'i' THEN indisreplident END),
              concat_ws(' ', c.oid, relfilenode, c.xmin, nspname, versions,
                (SELECT string_agg(xmin::text, ' ' ORDER BY attnum) FROM pg_attribute WHERE attrelid = c.oid AND attnum > 0),
                (SELECT string_agg(indexrelid::text, ' ' ORDER BY indexrelid) FROM pg_index WHERE indrelid = c.oid AND indisunique)),
              owner
            FROM family JOIN pg_class c ON c.oid = id JOIN pg_namespace n ON n.oid = relnamespace LEFT JOIN type_stamps USING (id)
            ORDER BY c.oid
            """;

    /** @param identity the columns that the log gives of a row that is deleted or gets another key, unless it gives them all */
    record Member(String name, String kind, boolean logged, boolean givesAll, List<String> identity, String stamp) {}

    static List<LoggedTable> of(Connection connection, List<Table> tables) throws SQLException {
        Map<Integer, List<Member>> found = Jdbc.grouped(
                connection,
                QUERY,
                row -> new Member(
                        row.getString(1),
                        row.getString(2),
                        row.getBoolean(3),
                        row.getBoolean(4),
                        List.of((String[]) row.getArray(5).getArray()),
                        row.getString(6)),
                connection.createArrayOf(
                        "text", tables.stream().map(Table::relation).toArray()));
        return IntStream.rangeClosed(1, tables.size())
                .mapToObj(owner -> found.getOrDefault(owner, List.of()))
                .map(members -> new LoggedTable(
                        members.stream().map(Member::name).toList(),
                        members,
                        Digests.of(members.stream().map(Member::stamp).toList().toString())))
                .toList();
    }

    Optional<String> gap(List<Column> key) {
        List<String> wanted = key.stream().map(Column::name).toList();
        return members.stream()
                .filter(member -> !member.kind.equals("p"))
                .flatMap(member -> {
                    if (!member.kind.equals("r") || !member.logged) {
                        return Stream.of(member.name + " is no logged table");
                    }
                    return member.givesAll || member.identity.containsAll(wanted)
                            ? Stream.empty()
                            : Stream.of("the log does not carry the key of " + member.name
                                    + ". To change that, run ALTER TABLE " + member.name + " REPLICA IDENTITY FULL");
                })
                .findFirst()
                .or(() -> key.stream()
                        .filter(column -> !DecodedLine.canRead(column))
                        .findFirst()
                        .map(column -> "a key of type " + column.declared() + " is not read from the log"));
    }
}
