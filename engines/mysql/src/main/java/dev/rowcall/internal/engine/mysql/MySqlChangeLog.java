package dev.rowcall.internal.engine.mysql;

import static java.util.Objects.requireNonNull;

import com.github.shyiko.mysql.binlog.BinaryLogClient;
import com.github.shyiko.mysql.binlog.event.Event;
import com.github.shyiko.mysql.binlog.event.EventHeaderV4;
import com.github.shyiko.mysql.binlog.event.EventType;
import com.github.shyiko.mysql.binlog.event.RotateEventData;
import com.github.shyiko.mysql.binlog.network.ServerException;
import dev.rowcall.internal.base.Cancellation;
import dev.rowcall.internal.base.Jdbc;
import dev.rowcall.internal.base.Problem;
import dev.rowcall.internal.catalog.Column;
import dev.rowcall.internal.catalog.Table;
import dev.rowcall.internal.jdbc.Connections;
import dev.rowcall.internal.source.ServerAddress;
import dev.rowcall.internal.source.log.ChangeLog;
import java.io.IOException;
import java.net.SocketTimeoutException;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Function;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.jspecify.annotations.Nullable;

/** Follows the binary log of MySQL or MariaDB as a replica does, and asks about it on an ordinary connection. */
final class MySqlChangeLog implements ChangeLog {
    private static final Duration CONNECTING = Duration.ofSeconds(30);
    private static final int CANNOT_READ_LOG = 1236;

    /** A transaction is logged before it commits, and the log does not tell when it has. */
    private static final Duration COMMITTING = Duration.ofMillis(100);

    private static final String GRANTS =
            "The login needs REPLICATION SLAVE, and REPLICATION CLIENT or MariaDB's BINLOG MONITOR";

    private final Connection control;
    private final MySqlReplication server;
    private final BinaryLogClient client;
    private final BinlogEvents events;
    private final Map<String, String> settings;
    private final Cancellation cancellation;
    private final Optional<List<String>> from;

    /** By their numbers. A file's name may be used again after a reset, and its time of birth tells. */
    private final Map<Long, List<String>> files = new ConcurrentHashMap<>();

    private final CompletableFuture<Boolean> begun = new CompletableFuture<>();
    private String file = "";
    private volatile long passed;
    private volatile @Nullable SQLException failure;
    private long visible;

    private MySqlChangeLog(Connection control, ServerAddress address, Request request) throws SQLException {
        this.control = control;
        this.server = new MySqlReplication(control);
        this.client = BinlogClients.of(address);
        this.events = new BinlogEvents(address.database());
        this.cancellation = request.cancellation();
        this.settings = server.globals(
                "VARIABLES",
                "log_bin",
                "binlog_format",
                "binlog_row_image",
                "log_slave_updates",
                "log_replica_updates",
                "log_bin_compress",
                "binlog_row_value_options",
                "wsrep_on",
                "server_id",
                "server_uuid",
                "hostname");
        if (!is("log_bin", "ON") || !is("binlog_format", "ROW")) {
            throw new Unusable(
                    "it writes no binary log of rows. To turn that on, set log_bin and binlog_format = ROW, and restart it",
                    null);
        }
        if (is("log_bin_compress", "ON") || is("binlog_row_value_options", "PARTIAL_JSON")) {
            throw new Unusable(
                    "its binary log has compressed or partial rows. To change that, turn log_bin_compress and binlog_row_value_options off",
                    null);
        }
        Map<String, String> status = server.logStatus().orElseThrow();
        Function<String, List<String>> filter = name -> List.of(StringUtils.split(status.getOrDefault(name, ""), ','));
        if (filter.apply("Binlog_Do_DB").isEmpty()
                ? filter.apply("Binlog_Ignore_DB").contains(address.database())
                : !filter.apply("Binlog_Do_DB").contains(address.database())) {
            throw new Unusable(
                    "its binary log leaves this database out. To change that, see binlog_do_db and binlog_ignore_db",
                    null);
        }
        this.from = request.from()
                .map(bookmark -> List.of(bookmark.split("\t")))
                .filter(parts -> parts.size() == 4 && parts.get(0).equals(identity()));
        client.setBinlogFilename(from.map(parts -> parts.get(1)).orElse(status.get("File")));
        client.setBinlogPosition(Long.parseLong(from.map(parts -> parts.get(3)).orElse(status.get("Position"))));
    }

    static ChangeLog open(Connections.Opener opener, ServerAddress address, Request request) throws SQLException {
        Connection control = opener.open();
        try {
            return new MySqlChangeLog(control, address, request);
        } catch (SQLException e) {
            try (control) {
                throw e instanceof Unusable || !control.isValid(5)
                        ? e
                        : new Unusable(
                                Problem.of("its log cannot be followed", e).getMessage() + ". " + GRANTS, e);
            }
        }
    }

    private boolean is(String setting, String value) {
        return value.equalsIgnoreCase(settings.get(setting));
    }

    private String identity() {
        return settings.getOrDefault("server_uuid", settings.get("server_id") + " " + settings.get("hostname"));
    }

    @Override
    public Cover follow(Table table, List<Column> key, Follower follower) throws SQLException {
        if (table.access().hidesColumns()) {
            return Cover.lacking("the login cannot list all of its columns, so their places in the log are not known");
        }
        BinlogKey logged = BinlogKey.of(control, table, key);
        Optional<BinlogKey.Part> unreadable =
                logged.parts().stream().filter(part -> !part.isReadable()).findFirst();
        if (unreadable.isPresent() || logged.parts().size() < key.size()) {
            return Cover.lacking("a key of "
                    + unreadable
                            .map(part -> ("type " + part.column().declared() + " " + part.charset()).strip())
                            .orElse("other columns")
                    + " is not read from the log");
        }
        List<String> names = key.stream().map(Column::name).toList();
        if (!is("binlog_row_image", "FULL")
                && table.keys().stream()
                        .noneMatch(
                                unique -> unique.primary() && unique.columns().containsAll(names))) {
            return Cover.lacking("the log does not carry its key. To change that, set binlog_row_image = FULL");
        }
        events.follow(table.name().name(), logged, follower);
        return new Cover(gap(table), "");
    }

    /** Where the log tells of only some changes. */
    private String gap(Table table) throws SQLException {
        if (!is("log_slave_updates", "ON")
                && !is("log_replica_updates", "ON")
                && (is("wsrep_on", "ON") || !server.feeds(table.name()).isEmpty())) {
            return "it does not log what it replicates. To turn that on, set log_replica_updates, or MariaDB's log_slave_updates, and restart it";
        }
        String definition = Jdbc.withResult(
                control, "SHOW CREATE TABLE " + table.relation(), rows -> rows.next() ? rows.getString(2) : "");
        return definition.matches("(?s).* ON (DELETE|UPDATE) (CASCADE|SET NULL).*")
                ? "the log does not tell what a foreign key cascades to it"
                : definition.matches("(?s).*\n\\) ENGINE=(InnoDB|MyISAM|Aria|ROCKSDB)\\b.*")
                        ? ""
                        : "its storage engine may change rows without the log";
    }

    @Override
    public void unfollow(Follower follower) {
        events.unfollow(follower);
    }

    @Override
    public boolean isContinued() {
        return from.isPresent();
    }

    /** A login without the grant, and a place that is gone, show only in the first answer. */
    @Override
    public void start() throws SQLException {
        long start = MySqlReplication.place(client.getBinlogFilename(), client.getBinlogPosition());
        client.registerEventListener(event -> read(event, start));
        client.registerLifecycleListener(new BinaryLogClient.AbstractLifecycleListener() {
            @Override
            public void onCommunicationFailure(BinaryLogClient unused, Exception cause) {
                fail(
                        cause instanceof ServerException refusal
                                        && refusal.getErrorCode() == CANNOT_READ_LOG
                                        && isContinued()
                                ? new PlaceLost(cause)
                                : new SQLException(cause.getMessage(), "08S01", cause));
            }

            @Override
            public void onEventDeserializationFailure(BinaryLogClient unused, Exception cause) {
                if (ExceptionUtils.indexOfType(cause, SocketTimeoutException.class) >= 0) {
                    onCommunicationFailure(unused, cause);
                } else {
                    events.missedAll("the binary log holds an event that cannot be read");
                }
            }

            @Override
            public void onDisconnect(BinaryLogClient unused) {
                fail(new SQLException("the server closed the connection", "08S01"));
            }
        });
        try (Cancellation.Hook unused = cancellation.onCancel(() -> begun.complete(false))) {
            client.connect(CONNECTING.toMillis());
            begun.completeOnTimeout(false, CONNECTING.toSeconds(), TimeUnit.SECONDS)
                    .join();
        } catch (IOException | TimeoutException e) {
            fail(new SQLException(e.getMessage(), "08S01", e));
        }
        SQLException refusal = failure;
        if (refusal != null) {
            throw refusal instanceof PlaceLost || !control.isValid(5)
                    ? refusal
                    : new Unusable("its log cannot be followed: " + refusal.getMessage() + ". " + GRANTS, refusal);
        }
    }

    private synchronized void fail(SQLException cause) {
        failure = failure == null ? cause : failure;
        begun.complete(false);
    }

    /** The client would only log what this throws, and go on. */
    private void read(Event event, long start) {
        if (failure != null) {
            return;
        }
        EventHeaderV4 header = event.getHeader();
        try {
            events.tell(event);
        } catch (RuntimeException e) {
            events.missedAll("the binary log holds an event that cannot be read");
        }
        if (event.getData() instanceof RotateEventData next) {
            file = next.getBinlogFilename();
            return;
        }
        if (header.getEventType() == EventType.FORMAT_DESCRIPTION) {
            List<String> born = List.of(file, Long.toString(header.getTimestamp()));
            if (files.isEmpty()
                    && from.filter(parts -> !parts.subList(1, 3).equals(born)).isPresent()) {
                fail(new PlaceLost(null));
                return;
            }
            files.put(MySqlReplication.place(file, 0), born);
            begun.complete(true);
        }
        passed = Math.max(Math.max(passed, start), MySqlReplication.place(file, header.getNextPosition()));
    }

    @Override
    public Mark mark() throws SQLException {
        Instant now = Instant.now();
        return new Mark(
                now,
                MySqlReplication.place(
                        server.logStatus()
                                .orElseThrow(() -> new SQLException("it no longer writes a binary log", "08S01")),
                        "File",
                        "Position"));
    }

    @Override
    public boolean hasPassed(Mark mark) throws SQLException {
        SQLException broken = failure;
        if (broken != null) {
            throw broken;
        }
        if (mark.place() < passed && !files.containsKey(fileOf(mark))) {
            throw new PlaceLost(null);
        }
        return passed >= mark.place();
    }

    private static long fileOf(Mark mark) {
        return mark.place() >> Integer.SIZE << Integer.SIZE;
    }

    @Override
    public void awaitVisible() {
        long told = passed;
        cancellation.sleep(visible < told ? COMMITTING : Duration.ZERO);
        visible = told;
    }

    @Override
    public String bookmark(Mark mark) {
        return identity() + "\t" + String.join("\t", requireNonNull(files.get(fileOf(mark)))) + "\t"
                + (mark.place() - fileOf(mark));
    }

    @Override
    public void release(Mark mark) {}

    @Override
    public void close() {
        try (control) {
            client.disconnect();
        } catch (IOException | SQLException ignored) {
            // Nothing of either connection lasts on the server.
        }
    }
}
