package dev.rowcall.internal.watch;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rowcall.internal.base.Jdbc;
import dev.rowcall.internal.result.DiffVerdict;
import dev.rowcall.testkit.Database;
import dev.rowcall.testkit.MariaDbServer;
import dev.rowcall.testkit.Patience;
import dev.rowcall.testkit.PostgresServer;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Real replication under writes, with drift planted in the replica. */
class ReplicationWatchTest {
    private static final String TABLE = "CREATE TABLE t (id integer PRIMARY KEY, n integer, note varchar(20))";
    private static final int ROWS = 2000;
    private static final int BUSY = 200;
    private static final String FILL = IntStream.rangeClosed(1, ROWS)
            .mapToObj(id -> "(" + id + ", 0, 'ok')")
            .collect(joining(", ", "INSERT INTO t VALUES ", ""));

    @Test
    void postgresByLogicalReplication() throws Exception {
        try (PostgresServer server = PostgresServer.start()) {
            Database source = server.createDatabase(
                    TABLE,
                    FILL,
                    "CREATE PUBLICATION feed FOR TABLE t",
                    "SELECT pg_create_logical_replication_slot('feed', 'pgoutput')");
            Database target = server.createDatabase(
                    TABLE,
                    FILL,
                    "CREATE SUBSCRIPTION feed CONNECTION '" + source.url()
                            + "' PUBLICATION feed WITH (create_slot = false, copy_data = false)");

            findsThePlantedKeysAndNoOthers(source, target, 1);

            Patience.until(() ->
                    source.query("SELECT slot_name FROM pg_replication_slots").equals(List.of(List.of("feed"))));
            assertThat(source.query("SELECT pubname FROM pg_publication")).hasSize(1);
        }
    }

    @Test
    void mariaDbByItsBinaryLog() throws Exception {
        try (MariaDbServer primary = MariaDbServer.start("--log-bin=log", "--binlog-format=ROW", "--server-id=1");
                MariaDbServer replica = MariaDbServer.start(
                        "--log-bin=log", "--binlog-format=ROW", "--server-id=2", "--log-slave-updates")) {
            replica.database("mysql")
                    .execute(
                            "CHANGE MASTER TO master_host = '127.0.0.1', master_port = " + primary.port()
                                    + ", master_user = 'root'",
                            "START SLAVE");
            Database source = primary.createDatabase(TABLE, FILL, "CREATE TABLE ready (id integer PRIMARY KEY)");
            Patience.until(() -> !replica.database("mysql")
                    .query("SELECT 1 FROM information_schema.tables WHERE table_name = 'ready'")
                    .isEmpty());

            findsThePlantedKeysAndNoOthers(source, replica.database(source.name()), 2);
        }
    }

    private static void findsThePlantedKeysAndNoOthers(Database source, Database target, int tables) throws Exception {
        Random random = new Random(tables);
        List<Integer> ids =
                random.ints(BUSY + 1, ROWS).distinct().limit(12).boxed().toList();
        AtomicBoolean writing = new AtomicBoolean(true);
        CompletableFuture<Void> writer = CompletableFuture.runAsync(() -> write(source, writing));
        try (RunningWatch watch = RunningWatch.of(source, target, "--max-lag", "3s", "--feed", "log")
                .awaitBaselines(tables)) {
            List<String> planted = new ArrayList<>();
            List<String> mends = new ArrayList<>();
            for (int id : ids) {
                int sort = random.nextInt(3);
                int key = sort == 2 ? -id : id;
                target.execute(
                        sort == 0
                                ? "UPDATE t SET note = 'wrong' WHERE id = " + id
                                : sort == 1
                                        ? "DELETE FROM t WHERE id = " + id
                                        : "INSERT INTO t VALUES (" + key + ", 0, 'stray')");
                mends.add(
                        sort == 0
                                ? "UPDATE t SET note = 'ok' WHERE id = " + id
                                : sort == 1
                                        ? "INSERT INTO t VALUES (" + id + ", 0, 'ok')"
                                        : "DELETE FROM t WHERE id = " + key);
                planted.add("t id=" + key);
            }
            watch.await("drift", planted.toArray(String[]::new));
            target.execute(mends.toArray(String[]::new));
            watch.await("healed", planted.toArray(String[]::new));
            writing.set(false);
            writer.join();

            assertThat(watch.stop().verdict()).isEqualTo(DiffVerdict.IN_SYNC);
            assertThat(watch.keys("drift")).containsExactlyInAnyOrderElementsOf(planted);
            assertThat(watch.told(WatchNews.Baseline.class)).hasSize(tables);
        } finally {
            writing.set(false);
        }
    }

    /** Row 1 changes with every write. Others come, change their keys and go. */
    private static void write(Database source, AtomicBoolean writing) {
        Random random = new Random(7);
        try (Connection connection = source.connect()) {
            for (int n = 10_000; writing.get(); n++) {
                Jdbc.execute(
                        connection, "UPDATE t SET n = n + 1 WHERE id IN (1, " + (2 + random.nextInt(BUSY - 1)) + ")");
                Jdbc.execute(connection, "INSERT INTO t VALUES (" + n + ", 0, 'new')");
                Jdbc.execute(
                        connection,
                        (random.nextBoolean() ? "DELETE FROM t" : "UPDATE t SET id = id + 1000000") + " WHERE id = "
                                + (n - 3));
                LockSupport.parkNanos(10_000_000);
            }
        } catch (SQLException e) {
            throw new AssertionError(e);
        }
    }
}
