package dev.rowcall.internal.engine.postgres;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import dev.rowcall.internal.base.Cancellation;
import dev.rowcall.internal.base.Jdbc;
import dev.rowcall.internal.base.Parallel;
import dev.rowcall.internal.base.Problem;
import dev.rowcall.internal.base.Sql;
import dev.rowcall.internal.base.Words;
import dev.rowcall.internal.catalog.Column;
import dev.rowcall.internal.catalog.Table;
import dev.rowcall.internal.jdbc.Connections;
import dev.rowcall.internal.source.log.ChangeLog;
import dev.rowcall.internal.value.Value;
import java.nio.ByteBuffer;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;
import org.postgresql.PGConnection;
import org.postgresql.replication.LogSequenceNumber;
import org.postgresql.replication.PGReplicationStream;

/** Follows logical decoding on one connection, and asks about it on another. */
final class PostgresChangeLog implements ChangeLog {
    private static final Duration IDLE = Duration.ofMillis(10);
    private static final Duration BETWEEN_PINGS = Duration.ofMillis(50);
    private static final Duration LONGEST_SILENCE = Duration.ofMinutes(2);

    /** A commit that did not wait for the disk is flushed within three rounds of the WAL writer. */
    private static final String MARK = """
            SELECT (pg_current_wal_flush_lsn() - '0/0')::int8,
              CASE WHEN pg_current_wal_insert_lsn() <= pg_current_wal_flush_lsn() THEN 0 ELSE 3 * setting::int END
            FROM pg_settings WHERE name = 'wal_writer_delay'
            """;

    private final Connection control;
    private final Connection replication;
    private final DecodingSlot slot;
    private final Cancellation cancellation;
    private final Cancellation closed = new Cancellation();
    private final Map<Follower, Followed> followed = new ConcurrentHashMap<>();
    private final Map<String, Set<Follower>> byName = new ConcurrentHashMap<>();
    private final Set<Integer> unseenTransactions = ConcurrentHashMap.newKeySet();
    private volatile long wanted;
    private volatile long passed;
    private volatile long released;
    private volatile Instant heard = Instant.now();
    private volatile @Nullable SQLException failure;
    private Optional<Thread> reader = Optional.empty();

    private record Followed(Table table, List<Column> key, LoggedTable logged) {}

    private PostgresChangeLog(
            Connection control, Connection replication, DecodingSlot slot, Cancellation cancellation) {
        this.control = control;
        this.replication = replication;
        this.slot = slot;
        this.cancellation = cancellation;
    }

    static ChangeLog open(Connections.Opener usual, Connections.Opener replicating, Request request)
            throws SQLException {
        Connection control = usual.open();
        Connection replication = null;
        try {
            check(control);
            Connection opened = replicating.open();
            replication = opened;
            Jdbc.execute(opened, "SET TimeZone = 'UTC'");
            Jdbc.execute(opened, "SET bytea_output = 'hex'");
            try (Cancellation.Hook unused = request.cancellation().onCancel(() -> end(opened))) {
                return new PostgresChangeLog(
                        control, opened, DecodingSlot.take(control, opened, request), request.cancellation());
            }
        } catch (SQLException e) {
            try (control;
                    Connection unused = replication) {
                throw e instanceof Unusable || "55006".equals(e.getSQLState()) || !control.isValid(5)
                        ? e
                        : new Unusable(
                                Problem.of("its log cannot be followed", e).getMessage()
                                        + ". The login needs REPLICATION, a direct connection and a free slot",
                                e);
            }
        }
    }

    private static void check(Connection control) throws SQLException {
        if (PostgresReplication.isStandby(control)) {
            throw new Unusable("it is a standby, whose log Rowcall does not follow", null);
        }
        if (!Jdbc.query(control, "SHOW wal_level", row -> row.getString(1)).contains("logical")) {
            throw new Unusable(
                    "its log does not tell rows. To turn that on, set wal_level = logical and restart it", null);
        }
    }

    @Override
    public Cover follow(Table table, List<Column> key, Follower follower) throws SQLException {
        LoggedTable logged = LoggedTable.of(control, List.of(table)).get(0);
        Optional<String> gap = logged.gap(key)
                .or(() -> table.columns().stream()
                        .filter(column -> List.of("oid", "lo").contains(column.declared()))
                        .findFirst()
                        .map(column -> "the log does not tell when the large objects of " + column.name() + " change"));
        if (gap.isPresent()) {
            return Cover.lacking(gap.get());
        }
        followed.put(follower, new Followed(table, key, logged));
        logged.names()
                .forEach(name -> byName.computeIfAbsent(name, unused -> ConcurrentHashMap.newKeySet())
                        .add(follower));
        return new Cover("", logged.stamp());
    }

    @Override
    public void unfollow(Follower follower) {
        Optional.ofNullable(followed.remove(follower))
                .ifPresent(gone -> gone.logged
                        .names()
                        .forEach(name -> requireNonNull(byName.get(name)).remove(follower)));
    }

    @Override
    public boolean isContinued() {
        return slot.continued();
    }

    @Override
    public void start() throws SQLException {
        PGReplicationStream stream = replication
                .unwrap(PGConnection.class)
                .getReplicationAPI()
                .replicationStream()
                .logical()
                .withSlotName(slot.name())
                .withStartPosition(LogSequenceNumber.valueOf(slot.from()))
                .withSlotOption("skip-empty-xacts", true)
                .withStatusInterval(1, TimeUnit.SECONDS)
                .withAutomaticFlush(false)
                .start();
        reader = Optional.of(Parallel.start(() -> {
            try {
                read(stream);
            } catch (SQLException e) {
                failure = e;
            } catch (RuntimeException | Error e) {
                failure = new SQLException(Problem.describe(e), e);
            }
        }));
    }

    private void read(PGReplicationStream stream) throws SQLException {
        for (Instant pinged = Instant.MIN; !closed.isCancelled(); ) {
            ByteBuffer message = stream.readPending();
            if (message != null) {
                tell(UTF_8.decode(message).toString());
            }
            long reached = stream.getLastReceiveLSN().asLong();
            if (message != null || reached > passed) {
                heard = Instant.now();
                passed = Math.max(passed, reached);
            }
            confirm(stream);
            if (message == null) {
                // The server answers with how far it has read, even if that held nothing to tell.
                if (wanted > passed && pinged.plus(BETWEEN_PINGS).isBefore(Instant.now())) {
                    stream.forceUpdateStatus();
                    pinged = Instant.now();
                }
                LockSupport.parkNanos(IDLE.toNanos());
            }
        }
        confirm(stream);
        stream.forceUpdateStatus();
    }

    /** A lasting slot keeps what a later run would need. */
    private void confirm(PGReplicationStream stream) {
        stream.setFlushedLSN(LogSequenceNumber.valueOf(slot.lasting() ? released : passed));
    }

    private void tell(String line) {
        if (line.startsWith("BEGIN ")) {
            unseenTransactions.add(Integer.parseUnsignedInt(line.substring("BEGIN ".length())));
        }
        DecodedLine.of(line)
                .ifPresent(change -> change.tables()
                        .forEach(name -> byName.getOrDefault(name, Set.of()).forEach(follower -> {
                            Followed table = followed.get(follower);
                            if (table != null && change.action().equals("TRUNCATE")) {
                                follower.missed("it was truncated");
                            } else if (table != null) {
                                tellKeys(change, table, follower);
                            }
                        })));
    }

    private static void tellKeys(DecodedLine change, Followed table, Follower follower) {
        Optional<List<List<Value>>> keys;
        try {
            keys = change.keys(table.key);
        } catch (IllegalArgumentException | IndexOutOfBoundsException retyped) {
            keys = Optional.empty();
        }
        keys.ifPresentOrElse(
                all -> all.forEach(follower::changed), () -> follower.missed("the log told of a row without its key"));
    }

    @Override
    public Mark mark() throws SQLException {
        Instant now = Instant.now();
        Mark mark = Jdbc.query(control, MARK, row -> new Mark(now.minusMillis(row.getLong(2)), row.getLong(1)))
                .get(0);
        heard = wanted <= passed ? now : heard;
        wanted = mark.place();
        List<Map.Entry<Follower, Followed>> all = List.copyOf(followed.entrySet());
        List<LoggedTable> current = LoggedTable.of(
                control, all.stream().map(each -> each.getValue().table).toList());
        IntStream.range(0, all.size())
                .filter(i -> !current.get(i)
                        .stamp()
                        .equals(all.get(i).getValue().logged.stamp()))
                .forEach(i -> all.get(i).getKey().missed("it was altered, rewritten or replaced"));
        return mark;
    }

    @Override
    public boolean hasPassed(Mark mark) throws SQLException {
        SQLException broken = failure;
        if (broken != null) {
            throw broken;
        }
        if (passed < mark.place() && heard.plus(LONGEST_SILENCE).isBefore(Instant.now())) {
            throw new SQLException("it has sent nothing for " + Words.duration(LONGEST_SILENCE), "08006");
        }
        return passed >= mark.place();
    }

    /** With a synchronous standby, a commit stays unseen until that one answers. The log counts transactions in 32 bits. */
    @Override
    public void awaitVisible() throws SQLException {
        Set<Integer> waiting = new HashSet<>(unseenTransactions);
        while (!waiting.isEmpty()) {
            String[] snapshot = Jdbc.query(control, "SELECT pg_current_snapshot()::text", row -> row.getString(1))
                    .get(0)
                    .split(":", -1);
            int next = (int) Long.parseLong(snapshot[1]);
            Set<Integer> running = Stream.of(StringUtils.split(snapshot[2], ','))
                    .map(number -> (int) Long.parseLong(number))
                    .collect(toSet());
            waiting.removeIf(transaction ->
                    transaction - next < 0 && !running.contains(transaction) && unseenTransactions.remove(transaction));
            cancellation.sleep(waiting.isEmpty() ? Duration.ZERO : IDLE);
        }
    }

    @Override
    public String bookmark(Mark mark) {
        return slot.prefix() + Math.max(mark.place(), slot.from());
    }

    @Override
    public void release(Mark mark) {
        released = mark.place();
    }

    @Override
    public Optional<String> leftBehind() {
        return Optional.of("the slot " + slot.name()
                        + ", which keeps the server's log until it is read again. To remove it, run SELECT pg_drop_replication_slot("
                        + Sql.text(slot.name()) + ")")
                .filter(unused -> slot.lasting());
    }

    @Override
    public void close() {
        closed.cancel();
        try (Cancellation.Hook unused = endAfter(Duration.ofSeconds(2))) {
            reader.ifPresent(Parallel::join);
        }
        Stream.of(replication, control).forEach(PostgresChangeLog::abort);
    }

    /** For a reader that is stuck on a dead link. */
    private Cancellation.Hook endAfter(Duration wait) {
        Cancellation stuck = new Cancellation();
        stuck.onCancel(() -> abort(replication));
        return stuck.cancelAfter(Optional.of(wait));
    }

    private static void end(Connection connection) {
        try {
            connection.unwrap(PGConnection.class).cancelQuery();
        } catch (SQLException ignored) {
            // Closing the connection is all that is left.
        }
        abort(connection);
    }

    private static void abort(Connection connection) {
        try {
            connection.abort(Runnable::run);
        } catch (SQLException ignored) {
            // It has gone already.
        }
    }
}
