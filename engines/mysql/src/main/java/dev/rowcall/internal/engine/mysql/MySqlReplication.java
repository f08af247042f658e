package dev.rowcall.internal.engine.mysql;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toMap;

import dev.rowcall.internal.base.Jdbc;
import dev.rowcall.internal.base.Names;
import dev.rowcall.internal.base.Sql;
import dev.rowcall.internal.catalog.TableName;
import dev.rowcall.internal.source.Feed;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** Asks about replica threads. MySQL and MariaDB name the same facts differently. */
record MySqlReplication(Connection connection) {
    private static final int NEEDS_PRIVILEGE = 1227;

    /** A name with no schema, as a query has, may stand for any table. */
    List<Feed> feeds(TableName table) throws SQLException {
        boolean maria = isMariaDb();
        String wayOut = "run STOP REPLICA and RESET REPLICA ALL";
        try {
            return show(maria ? "SHOW ALL SLAVES STATUS" : "SHOW REPLICA STATUS").stream()
                    .filter(status -> table.schema().isEmpty() || fills(status, table))
                    .map(status -> new Feed(
                            "the replica thread from " + status.get("Source_Host"),
                            "Yes".equals(status.get("Replica_SQL_Running"))
                                            && "Yes".equals(status.get("Replica_IO_Running"))
                                    ? Feed.State.RUNNING
                                    : Feed.State.STOPPED,
                            String.valueOf(status.get(maria ? "Source_Server_Id" : "Source_UUID")),
                            place(status, "Relay_Source_Log_File", "Exec_Source_Log_Pos"),
                            wayOut))
                    .toList();
        } catch (SQLException e) {
            if (e.getErrorCode() != NEEDS_PRIVILEGE) {
                throw e;
            }
            return hasReplicated(maria)
                    ? List.of(new Feed(
                            "replication whose state this login may not see",
                            Feed.State.RUNNING,
                            "",
                            -1,
                            "use a login with " + (maria ? "REPLICA MONITOR" : "REPLICATION CLIENT")))
                    : List.of();
        }
    }

    /** From what any login may ask. */
    private boolean hasReplicated(boolean maria) throws SQLException {
        String sql = maria
                ? "SELECT @@gtid_slave_pos <> ''"
                : "SELECT REGEXP_LIKE(REPLACE(@@gtid_executed, @@server_uuid, ''), '[0-9a-f]{8}-[0-9a-f]{4}-')";
        return Jdbc.withResult(connection, sql, rows -> rows.next() && rows.getBoolean(1))
                || show("SHOW GLOBAL STATUS WHERE Variable_name IN ('Slaves_running', 'Com_replica_start')").stream()
                        .anyMatch(status -> !"0".equals(status.get("Value")));
    }

    /** In the order in which a replica tries its filters. */
    private static boolean fills(Map<String, String> status, TableName table) {
        if (status.getOrDefault("Replicate_Rewrite_DB", "").contains(table.schema())) {
            return true;
        }
        Function<String, List<String>> filter =
                name -> List.of(StringUtils.split(status.getOrDefault("Replicate_" + name, ""), ','));
        Predicate<String> fits = name -> filter.apply(name).stream()
                .anyMatch(pattern -> Names.matchesGlob(
                        name.startsWith("Wild")
                                ? pattern.replace('%', '*').replace('_', '?').replace("\\?", "_")
                                : pattern,
                        name.endsWith("DB") ? table.schema() : table.qualified()));
        if (filter.apply("Do_DB").isEmpty() ? fits.test("Ignore_DB") : !fits.test("Do_DB")) {
            return false;
        }
        return Stream.of("Do_Table", "Ignore_Table", "Wild_Do_Table", "Wild_Ignore_Table")
                .filter(fits)
                .findFirst()
                .map(name -> name.contains("Do"))
                .orElse(filter.apply("Do_Table").isEmpty()
                        && filter.apply("Wild_Do_Table").isEmpty());
    }

    Optional<Feed.Position> position(Feed feed) throws SQLException {
        boolean maria = isMariaDb();
        String own = Jdbc.withResult(
                connection,
                maria ? "SELECT @@server_id" : "SELECT @@server_uuid",
                rows -> rows.next() ? rows.getString(1) : "");
        if (!own.equals(feed.upstream())) {
            return Optional.empty();
        }
        return logStatus().map(status -> new Feed.Position(place(status, "File", "Position"), -1));
    }

    /** Empty if the server writes no binary log. */
    Optional<Map<String, String>> logStatus() throws SQLException {
        DatabaseMetaData server = connection.getMetaData();
        boolean renamed =
                !isMariaDb() && server.getDatabaseMajorVersion() * 100 + server.getDatabaseMinorVersion() >= 802;
        return show(renamed ? "SHOW BINARY LOG STATUS" : "SHOW MASTER STATUS").stream()
                .findFirst();
    }

    /** The values of those that the server has, by their names in lower case. The sort is VARIABLES or STATUS. */
    Map<String, String> globals(String sort, String... names) throws SQLException {
        return show("SHOW GLOBAL " + sort + " WHERE Variable_name IN ("
                        + Stream.of(names).map(Sql::text).collect(joining(", ")) + ")")
                .stream()
                .collect(toMap(
                        row -> String.valueOf(row.get("Variable_name")).toLowerCase(Locale.ROOT),
                        row -> String.valueOf(row.get("Value"))));
    }

    /** The file's number, then the offset in it. */
    static long place(Map<String, String> status, String file, String offset) {
        return place(status.getOrDefault(file, ""), Long.parseLong(status.getOrDefault(offset, "0")));
    }

    static long place(String file, long offset) {
        String number = StringUtils.substringAfterLast(file, '.');
        return StringUtils.isNumeric(number) ? (Long.parseLong(number) << Integer.SIZE) + offset : -1;
    }

    private List<Map<String, String>> show(String statement) throws SQLException {
        return Jdbc.withResult(
                connection,
                statement,
                rows -> Jdbc.mapAll(rows, row -> {
                    Map<String, String> fields = new HashMap<>();
                    for (String label : Jdbc.labels(row.getMetaData())) {
                        fields.put(
                                label.replace("Master", "Source").replace("Slave", "Replica"),
                                Objects.toString(row.getString(label), ""));
                    }
                    return fields;
                }));
    }

    private boolean isMariaDb() throws SQLException {
        return connection.getMetaData().getDatabaseProductVersion().contains("MariaDB");
    }
}
