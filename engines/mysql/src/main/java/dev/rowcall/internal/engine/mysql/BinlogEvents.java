package dev.rowcall.internal.engine.mysql;

import static java.util.Objects.requireNonNull;

import com.github.shyiko.mysql.binlog.event.DeleteRowsEventData;
import com.github.shyiko.mysql.binlog.event.Event;
import com.github.shyiko.mysql.binlog.event.EventData;
import com.github.shyiko.mysql.binlog.event.EventHeaderV4;
import com.github.shyiko.mysql.binlog.event.EventType;
import com.github.shyiko.mysql.binlog.event.QueryEventData;
import com.github.shyiko.mysql.binlog.event.TableMapEventData;
import com.github.shyiko.mysql.binlog.event.TransactionPayloadEventData;
import com.github.shyiko.mysql.binlog.event.UpdateRowsEventData;
import com.github.shyiko.mysql.binlog.event.WriteRowsEventData;
import dev.rowcall.internal.source.log.ChangeLog;
import dev.rowcall.internal.value.Value;
import java.io.Serializable;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiConsumer;
import java.util.regex.Pattern;

/** Tells followers what the binary log's events mean for their tables. Anything that it cannot read counts as missed. */
final class BinlogEvents {
    private static final Pattern COMMENTS = Pattern.compile("(?s)(?:\\s|/\\*(?![!M]).*?\\*/|(?:#|-- )[^\n]*+)*+");
    private static final Pattern HARMLESS = Pattern.compile(
            "(?is)(BEGIN|COMMIT|ROLLBACK|SAVEPOINT|XA|ANALYZE|OPTIMIZE|FLUSH|GRANT|REVOKE|(CREATE|DROP) +(TRIGGER|VIEW|PROCEDURE|FUNCTION|USER))\\b.*|");
    private static final Pattern DEFINITION = Pattern.compile(
            "(?is)(CREATE|ALTER|DROP|RENAME|TRUNCATE|REPAIR) (?!DATABASE|SCHEMA|OR REPLACE (DATABASE|SCHEMA)).*");

    /** Through a trigger, a view or a function, these may reach a table of any database. */
    private static final Pattern WRITING =
            Pattern.compile("(?is)(INSERT|UPDATE|DELETE|REPLACE|SELECT|DO|CALL|WITH|LOAD|SET +STATEMENT)\\b.*");

    private final String database;
    private final Map<ChangeLog.Follower, Followed> followed = new ConcurrentHashMap<>();
    private final Map<Long, TableMapEventData> mapped = new HashMap<>();
    private final Map<String, Set<ChangeLog.Follower>> byName = new ConcurrentHashMap<>();
    private final Set<ChangeLog.Follower> inTransaction = new HashSet<>();

    /** A prepared transaction's rows are logged long before anybody can see them. */
    private final Set<ChangeLog.Follower> prepared = new HashSet<>();

    private int preparedTransactions;

    private record Followed(String name, BinlogKey key) {}

    BinlogEvents(String database) {
        this.database = database;
    }

    void follow(String table, BinlogKey key, ChangeLog.Follower follower) {
        followed.put(follower, new Followed(fold(table), key));
        byName.computeIfAbsent(fold(table), unused -> ConcurrentHashMap.newKeySet())
                .add(follower);
    }

    void unfollow(ChangeLog.Follower follower) {
        Optional.ofNullable(followed.remove(follower))
                .ifPresent(gone -> requireNonNull(byName.get(gone.name)).remove(follower));
    }

    /** A server may ignore the case of names. Where it does not, a namesake's keys only cost a look. */
    private static String fold(String name) {
        return name.toLowerCase(Locale.ROOT);
    }

    void missedAll(String why) {
        followed.keySet().forEach(follower -> follower.missed(why));
    }

    void tell(Event event) {
        EventData data = event.getData();
        if (data instanceof TableMapEventData table) {
            mapped.put(table.getTableId(), table);
        } else if (data instanceof WriteRowsEventData rows) {
            forEachFollower(
                    rows.getTableId(),
                    (follower, key) -> rows.getRows()
                            .forEach(row ->
                                    tell(follower, key, key.cells(row, rows.getIncludedColumns(), Optional.empty()))));
        } else if (data instanceof DeleteRowsEventData rows) {
            forEachFollower(
                    rows.getTableId(),
                    (follower, key) -> rows.getRows()
                            .forEach(row ->
                                    tell(follower, key, key.cells(row, rows.getIncludedColumns(), Optional.empty()))));
        } else if (data instanceof UpdateRowsEventData rows) {
            forEachFollower(
                    rows.getTableId(),
                    (follower, key) -> rows.getRows().forEach(row -> {
                        Optional<List<Optional<Serializable>>> before =
                                key.cells(row.getKey(), rows.getIncludedColumnsBeforeUpdate(), Optional.empty());
                        tell(follower, key, before);
                        tell(follower, key, key.cells(row.getValue(), rows.getIncludedColumns(), before));
                    }));
        } else if (data instanceof TransactionPayloadEventData compressed) {
            compressed.getUncompressedEvents().forEach(this::tell);
        } else if (data instanceof QueryEventData statement) {
            tell(statement);
        } else {
            tell(event.<EventHeaderV4>getHeader().getEventType());
        }
    }

    private void tell(EventType type) {
        switch (type) {
            case UNKNOWN, INCIDENT, PARTIAL_UPDATE_ROWS_EVENT, EXECUTE_LOAD_QUERY ->
                missedAll("the binary log holds an event that tells no keys");
            case XA_PREPARE -> {
                prepared.addAll(inTransaction);
                preparedTransactions++;
            }
            case GTID, ANONYMOUS_GTID, GTID_TAGGED, MARIADB_GTID -> {
                inTransaction.clear();
                mapped.clear();
            }
            default -> {}
        }
    }

    private void tell(QueryEventData statement) {
        String sql = fold(COMMENTS.matcher(statement.getSql()).replaceFirst(""));
        if (sql.matches("(?s)xa (commit|rollback).*") && !sql.endsWith("one phase")) {
            // One that was prepared before the log was followed may have changed any table.
            (preparedTransactions == 0 ? followed.keySet() : prepared)
                    .forEach(follower -> follower.missed("a prepared transaction ended"));
            preparedTransactions = Math.max(0, preparedTransactions - 1);
            prepared.removeIf(unused -> preparedTransactions == 0);
        }
        if (HARMLESS.matcher(sql).matches()
                || !(WRITING.matcher(sql).matches()
                        || database.equalsIgnoreCase(statement.getDatabase())
                        || mentions(sql, fold(database)))) {
            return;
        }
        if (DEFINITION.matcher(sql).matches()) {
            followed.forEach((follower, table) -> {
                if (mentions(sql, table.name)) {
                    follower.missed(
                            sql.startsWith("truncate")
                                    ? "it was truncated"
                                    : "a statement may have altered or replaced it");
                }
            });
        } else {
            missedAll("a change was logged as a statement, and not as rows");
        }
    }

    private static boolean mentions(String sql, String name) {
        return Pattern.compile("(?<![\\w$])" + Pattern.quote(name) + "(?![\\w$])")
                .matcher(sql.replace("``", "`"))
                .find();
    }

    private void forEachFollower(long tableId, BiConsumer<ChangeLog.Follower, BinlogKey> action) {
        TableMapEventData table = requireNonNull(mapped.get(tableId));
        for (ChangeLog.Follower follower : database.equalsIgnoreCase(table.getDatabase())
                ? byName.getOrDefault(fold(table.getTable()), Set.of())
                : Set.<ChangeLog.Follower>of()) {
            Followed known = followed.get(follower);
            if (known != null && table.getColumnTypes().length < known.key.width()) {
                follower.missed("its columns have changed");
            } else if (known != null) {
                inTransaction.add(follower);
                action.accept(follower, known.key);
            }
        }
    }

    private static void tell(ChangeLog.Follower follower, BinlogKey key, Optional<List<Optional<Serializable>>> cells) {
        List<List<Value>> keys = cells.map(key::values).orElse(List.of());
        keys.forEach(follower::changed);
        if (keys.isEmpty()) {
            follower.missed("the log told of a row without its key");
        }
    }
}
