package dev.rowcall.internal.watch;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.rowcall.internal.base.Jdbc;
import dev.rowcall.internal.base.Sides;
import dev.rowcall.internal.result.DiffVerdict;
import dev.rowcall.internal.result.RowStatus;
import dev.rowcall.internal.testing.TestDiff;
import dev.rowcall.internal.testing.TestEngine;
import dev.rowcall.testkit.Database;
import dev.rowcall.testkit.LoopbackProxy;
import dev.rowcall.testkit.MariaDbServer;
import dev.rowcall.testkit.MySqlServer;
import dev.rowcall.testkit.PostgresServer;
import dev.rowcall.testkit.Server;
import java.nio.file.Path;
import java.sql.Connection;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.commons.lang3.ArrayUtils;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Two databases that the test itself writes to. */
class WatchTest {
    private static final String[] QUICK = {"--max-lag", "300ms"};
    private static final String[] TABLE = {
        "CREATE TABLE t (id integer PRIMARY KEY, n integer, note varchar(20))",
        "INSERT INTO t VALUES (1, 0, 'a'), (2, 0, 'b'), (3, 0, 'c')"
    };
    private static PostgresServer postgres;
    private static MariaDbServer mariaDb;

    @TempDir
    Path folder;

    @BeforeAll
    static void start() {
        postgres = PostgresServer.start("max_replication_slots=20", "max_wal_senders=20");
        mariaDb = MariaDbServer.start("--log-bin=log", "--binlog-format=ROW", "--server-id=1");
    }

    @AfterAll
    static void stop() {
        postgres.close();
        mariaDb.close();
    }

    private static Server server(TestEngine engine) {
        return engine == TestEngine.POSTGRES ? postgres : mariaDb;
    }

    private static List<String> reasons(RunningWatch watch) {
        return watch.told(WatchNews.Baseline.class).stream()
                .map(WatchNews.Baseline::reason)
                .toList();
    }

    @Test
    void keysOfEverySortComeFromBothLogs() throws Exception {
        String[][] keys = {
            {"text", "varchar(20)", "varchar(20)", "'it''s é \"x\" a[b]:c'", "it's é \"x\" a[b]:c"},
            {"padded", "char(6)", "char(6) CHARACTER SET latin1", "'né'", "né"},
            {"wide", "numeric(20)", "bigint unsigned", "18446744073709551614", "18446744073709551614"},
            {"amount", "numeric(9, 2)", "decimal(9, 3)", "-1.5", "-1.5"},
            {"guid", "uuid", "uuid", "'123e4567-e89b-12d3-a456-426614174000'", "123e4567-e89b-12d3-a456-426614174000"},
            {"day", "date", "date", "'2024-02-29'", "2024-02-29"},
            {"moment", "timestamp", "datetime(6)", "'1969-02-03 04:05:06.000007'", "1969-02-03 04:05:06.000007"}
        };
        Database source = postgres.createDatabase(Stream.of(keys)
                .map(key -> "CREATE TABLE " + key[0] + " (v text[], \"K ey\" " + key[1] + " PRIMARY KEY)")
                .toArray(String[]::new));
        Database target = mariaDb.createDatabase(Stream.of(keys)
                .map(key -> "CREATE TABLE " + key[0] + " (v json, `K ey` " + key[2] + " PRIMARY KEY)")
                .toArray(String[]::new));
        String[] all = Stream.of(keys).map(key -> key[0] + " K ey=" + key[4]).toArray(String[]::new);
        try (RunningWatch watch = RunningWatch.of(source, target, "--max-lag", "300ms", "--feed", "log")
                .awaitBaselines(keys.length)) {
            source.execute(Stream.of(keys)
                    .map(key -> "INSERT INTO " + key[0] + " VALUES ('{\"a b\"}', " + key[3] + ")")
                    .toArray(String[]::new));
            watch.await("drift", all);
            target.execute(Stream.of(keys)
                    .map(key -> "INSERT INTO " + key[0] + " VALUES ('[\"a b\"]', " + key[3] + ")")
                    .toArray(String[]::new));
            watch.await("healed", all);

            assertThat(reasons(watch)).containsOnlyNulls();
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"POSTGRES", "MARIADB"})
    void itSurvivesAChangedKeyATruncateAndAChangedTable(TestEngine engine) throws Exception {
        Database source = server(engine).createDatabase(TABLE);
        Database target = server(engine).createDatabase(TABLE);
        try (RunningWatch watch = RunningWatch.of(source, target, QUICK).awaitBaselines(1)) {
            source.execute("UPDATE t SET id = 9 WHERE id = 1");
            watch.await("drift", "t id=1", "t id=9");
            target.execute("TRUNCATE TABLE t");
            watch.await("drift", "t id=2", "t id=3");
            assertThat(watch.keys("healed")).containsExactly("t id=1");
            assertThat(reasons(watch).get(1)).startsWith("in the target");

            target.execute(
                    "DROP TABLE t",
                    "CREATE TABLE t (extra integer, note varchar(20), n integer, id bigint PRIMARY KEY)",
                    "INSERT INTO t VALUES (0, 'a', 0, 9), (0, 'b', 0, 2), (0, 'c', 0, 3)");
            watch.await("healed", "t id=2", "t id=3", "t id=9");
            watch.awaitCurrent();
            target.execute("INSERT INTO t VALUES (1, 'x', 1, 44)");
            watch.await("drift", "t id=44");
            source.execute("CREATE TABLE later (id integer)");

            assertThat(watch.stop())
                    .extracting(WatchNews.Status::drifted, WatchNews.Status::troubles)
                    .containsExactly(1L, List.of("The target lacks the table later"));
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"POSTGRES", "MARIADB"})
    void whatChangesWhileTheLinkIsDownIsFound(TestEngine engine) throws Exception {
        Database target = server(engine).createDatabase(TABLE);
        try (LoopbackProxy proxy = LoopbackProxy.to(server(engine).port());
                RunningWatch watch = new RunningWatch(
                                server(engine).createDatabase(TABLE).url(),
                                target.url(proxy.port()),
                                Optional.empty(),
                                QUICK)
                        .awaitBaselines(1)) {
            watch.awaitCurrent();
            proxy.cutAfter(0);
            watch.await(() -> watch.told(WatchNews.Status.class).stream()
                    .anyMatch(status -> !status.troubles().isEmpty() && status.verdict() == DiffVerdict.ERROR));
            target.execute("DELETE FROM t WHERE id = 2");
            proxy.cutAfter(Long.MAX_VALUE);

            watch.await("drift", "t id=2");
            // A temporary slot went with its connection. A binary log is read on from where it was left.
            assertThat(reasons(watch)).hasSize(engine == TestEngine.POSTGRES ? 2 : 1);
        }
    }

    @Test
    void aBusyRowIsDriftOnlyIfSomethingAboutItStaysWrong() throws Exception {
        Database source = postgres.createDatabase(TABLE);
        Database target = postgres.createDatabase(TABLE);
        // Every look finds new values on both sides, and never the same ones.
        Stream.of(source, target)
                .forEach(side -> side.execute("CREATE VIEW busy AS SELECT id, random() AS n, note FROM t"));
        target.execute("UPDATE t SET note = 'wrong' WHERE id = 2");
        try (RunningWatch watch =
                RunningWatch.of(source, target, "--max-lag", "1s", "--table", "busy", "--key", "id")) {
            watch.await("drift", "busy id=2");
            watch.awaitCurrent();

            assertThat(watch.keys("drift")).containsExactly("busy id=2");
        }
        target.execute("UPDATE t SET note = 'b' WHERE id = 2");
        try (RunningWatch strict = RunningWatch.of(source, target, "--table", "busy", "--key", "id")
                        .awaitBaselines(1);
                RunningWatch lenient = RunningWatch.of(
                                source, target, "--table", "busy", "--key", "id", "--allow", "in_flight")
                        .awaitBaselines(1)) {
            assertThat(lenient.stop().verdict()).isEqualTo(DiffVerdict.IN_SYNC);
            assertThat(strict.stop())
                    .extracting(WatchNews.Status::verdict, WatchNews.Status::pending)
                    .containsExactly(DiffVerdict.ERROR, 3L);
        }
    }

    @Test
    void whatTheLogCannotTellIsSweptAndItSaysWhy() throws Exception {
        Database source = postgres.createDatabase(
                "CREATE TABLE bag (v text)",
                "CREATE TABLE loose (id integer UNIQUE, v text)",
                "CREATE TABLE parent (id integer PRIMARY KEY)",
                "CREATE TABLE child (id integer PRIMARY KEY, p integer)",
                "INSERT INTO parent VALUES (1)",
                "INSERT INTO child VALUES (5, 1)");
        Database target = mariaDb.createDatabase(
                "CREATE TABLE bag (v text)",
                "CREATE TABLE loose (id integer UNIQUE, v text)",
                "CREATE TABLE parent (id integer PRIMARY KEY)",
                "CREATE TABLE child (id integer PRIMARY KEY, p integer REFERENCES parent (id) ON DELETE CASCADE)",
                "INSERT INTO parent VALUES (1)",
                "INSERT INTO child VALUES (5, 1)");
        try (RunningWatch watch = RunningWatch.of(source, target, QUICK).awaitBaselines(4)) {
            source.execute(
                    "INSERT INTO bag VALUES ('x'), ('x')",
                    "INSERT INTO loose VALUES (NULL, 'n')",
                    "UPDATE loose SET v = 'still allowed'");
            target.execute("INSERT INTO bag VALUES ('x')", "DELETE FROM parent");

            watch.await("drift", "bag v=x", "loose id=NULL", "parent id=1", "child id=5");
            assertThat(watch.told(WatchNews.Baseline.class).stream()
                            .flatMap(baseline -> baseline.sweptBecause().values().stream())
                            .collect(joining("\n")))
                    .contains("has no key", "REPLICA IDENTITY FULL", "foreign key cascades");
        }
    }

    @Test
    void aLoginWithoutTheGrantIsSweptAndHelpedByATimeColumn() throws Exception {
        String[] table = {
            "CREATE TABLE t AS SELECT n AS id, now() - interval '1 day' AS at FROM generate_series(1, 50) n",
            "ALTER TABLE t ADD PRIMARY KEY (id)",
            "UPDATE t SET at = '2020-01-01'",
            "GRANT SELECT ON t TO PUBLIC"
        };
        Database source = postgres.createDatabase(table);
        Database target = postgres.createDatabase(table);
        source.execute("CREATE ROLE reader LOGIN PASSWORD 'secret'");
        String limited = target.url().replace("postgres@", "reader:secret@");
        try (RunningWatch demanding = new RunningWatch(source.url(), limited, Optional.empty(), "--feed", "log")) {
            assertThatThrownBy(demanding::result)
                    .hasMessageContainingAll("Cannot follow the log of the target", "needs REPLICATION")
                    .hasMessageNotContaining("secret");
        }
        try (RunningWatch watch = new RunningWatch(
                        source.url(), limited, Optional.empty(), "--max-lag", "1h", "--time-column", "at")
                .awaitBaselines(1)) {
            target.execute("UPDATE t SET at = now() WHERE id = 7");

            watch.await(() -> watch.told(WatchNews.Status.class).stream().anyMatch(status -> status.pending() == 1));
            assertThat(watch.told(WatchNews.Baseline.class).get(0).feed()).isEqualTo(new Sides<>("log", "sweep"));
        }
    }

    @Test
    void aStatementInTheBinaryLogAndAHugeTransactionGetANewBaseline() throws Exception {
        Database source = mariaDb.createDatabase(TABLE);
        Database target = mariaDb.createDatabase(TABLE);
        try (RunningWatch watch = RunningWatch.of(source, target, QUICK).awaitBaselines(1)) {
            source.execute("SET binlog_format = STATEMENT", "UPDATE t SET n = 1 WHERE id = 3");
            watch.await("drift", "t id=3");
            source.execute(
                    "START TRANSACTION",
                    "INSERT INTO t SELECT seq, 0, '' FROM seq_10_to_150000",
                    "DELETE FROM t WHERE id > 10",
                    "COMMIT");
            watch.await("drift", "t id=10");
            watch.awaitBaselines(3);

            assertThat(reasons(watch).subList(1, 3))
                    .satisfiesExactly(
                            first -> assertThat(first).contains("as a statement"),
                            second -> assertThat(second).contains("so many"));
        }
    }

    @Test
    void partitionsAndFiltersAreFollowed() throws Exception {
        String[] table = {
            "CREATE TABLE t (id integer PRIMARY KEY, state text) PARTITION BY HASH (id)",
            "CREATE TABLE \"a, b\" PARTITION OF t FOR VALUES WITH (MODULUS 1, REMAINDER 0)",
            "INSERT INTO t VALUES (1, 'open'), (2, 'shut')"
        };
        Database source = postgres.createDatabase(table);
        try (RunningWatch watch = RunningWatch.of(
                        source,
                        postgres.createDatabase(table),
                        "--max-lag",
                        "300ms",
                        "--where",
                        "state = 'open'",
                        "--feed",
                        "log")
                .awaitBaselines(1)) {
            source.execute("UPDATE t SET state = 'gone'");

            watch.await("drift", "t id=1");
            assertThat(watch.stop().examples())
                    .singleElement()
                    .extracting(WatchNews.Key::rowClass, WatchNews.Key::columns)
                    .containsExactly(RowStatus.DIFFERENT, List.of("state"));
        }
    }

    private RunningWatch gate(Database source, Database target, String... more) {
        return new RunningWatch(
                source.url(),
                target.url(),
                Optional.of(folder.resolve("gate.rowcall")),
                ArrayUtils.addAll(more, "--until-settled", "--max-lag", "300ms"));
    }

    @Test
    void aGateGoesOnFromItsResultWithNoNewBaseline() throws Exception {
        Database source = postgres.createDatabase(TABLE);
        Database target = mariaDb.createDatabase(TABLE);
        target.execute("DELETE FROM t WHERE id = 1");
        assertThat(gate(source, target, "--slot", "gate").result().drifted()).isEqualTo(1);

        source.execute("UPDATE t SET n = 5 WHERE id = 2");
        target.execute("FLUSH BINARY LOGS", "INSERT INTO t VALUES (1, 0, 'a'), (4, 0, 'd')");
        RunningWatch second = gate(source, target, "--slot", "gate");
        assertThat(second.result().verdict()).isEqualTo(DiffVerdict.OUT_OF_SYNC);
        assertThat(second.keys("healed")).containsExactly("t id=1");
        assertThat(reasons(second)).isEmpty();
        assertThat(TestDiff.classes(
                        TestDiff.read(folder.resolve("gate.rowcall")).get(0).summary()))
                .isEqualTo("in_sync 2, different 1, only_in_target 1");

        target.execute("UPDATE t SET n = 5 WHERE id = 2", "DELETE FROM t WHERE id = 4");
        RunningWatch third = gate(source, target, "--slot", "gate");
        assertThat(third.result().verdict()).isEqualTo(DiffVerdict.IN_SYNC);
        assertThat(reasons(third)).isEmpty();

        target.execute("UPDATE t SET n = 6 WHERE id = 3", "RESET MASTER");
        assertThat(gate(source, target, "--slot", "gate").result().drifted())
                .as("after the log was lost")
                .isEqualTo(1);
        source.execute("DELETE FROM t WHERE id = 1");
        assertThat(gate(source, target).result().drifted())
                .as("without the slot")
                .isEqualTo(2);
    }

    @Test
    @org.junit.jupiter.api.Tag("all")
    void mySqlIsFollowedTooAlsoWithCompressedTransactionsAndMinimalRows() throws Exception {
        try (MySqlServer server = MySqlServer.start("8.4", "--log-bin=log", "--binlog-row-image=MINIMAL")) {
            Database source = server.createDatabase(TABLE);
            Database target = server.createDatabase(TABLE);
            try (RunningWatch watch = RunningWatch.of(source, target, "--max-lag", "300ms", "--feed", "log")
                    .awaitBaselines(1)) {
                source.execute(
                        "UPDATE t SET n = 1 WHERE id = 1",
                        "SET binlog_transaction_compression = ON",
                        "UPDATE t SET id = 9 WHERE id = 2");

                watch.await("drift", "t id=1", "t id=2", "t id=9");
                assertThat(reasons(watch)).hasSize(1);
            }
        }
    }

    @Test
    void aSlotThatServesSomethingElseIsLeftAlone() {
        Database source = postgres.createDatabase(TABLE);
        source.execute("SELECT pg_create_logical_replication_slot('theirs', 'pgoutput')");

        assertThatThrownBy(gate(source, postgres.createDatabase(TABLE), "--slot", "theirs")::result)
                .hasMessageContaining("serves something else");
    }

    @Test
    void aRenamedLabelChangesRowsThatTheLogDoesNotTell() throws Exception {
        String[] tables = {
            "CREATE TYPE state AS ENUM ('a', 'b')",
            "CREATE DOMAIN states AS state[]",
            "CREATE TYPE story AS (past states)",
            "CREATE TABLE t (id integer PRIMARY KEY, s state)",
            "CREATE TABLE u (id integer PRIMARY KEY, s story)",
            "INSERT INTO t VALUES (1, 'a')",
            "INSERT INTO u VALUES (1, ROW('{a}'))"
        };
        Database target = postgres.createDatabase(tables);
        try (RunningWatch watch =
                RunningWatch.of(postgres.createDatabase(tables), target, QUICK).awaitBaselines(2)) {
            target.execute("ALTER TYPE state RENAME VALUE 'a' TO 'z'");
            watch.await("drift", "t id=1", "u id=1");
        }
    }

    @Test
    void aStatementInAnotherDatabaseMayReachTheTable() throws Exception {
        Database target = mariaDb.createDatabase(TABLE);
        Database other = mariaDb.createDatabase("CREATE VIEW v AS SELECT * FROM " + target.name() + ".t");
        try (RunningWatch watch =
                RunningWatch.of(mariaDb.createDatabase(TABLE), target, QUICK).awaitBaselines(1)) {
            other.execute("SET binlog_format = STATEMENT", "UPDATE v SET n = 1 WHERE id = 3");
            watch.await("drift", "t id=3");
        }
    }

    @Test
    void aWatchThatALockHoldsUpIsNotCurrent() throws Exception {
        Database source = postgres.createDatabase(TABLE);
        Database target = postgres.createDatabase(TABLE);
        try (RunningWatch watch = RunningWatch.of(source, target, QUICK).awaitBaselines(1)) {
            watch.awaitCurrent();
            try (Connection holder = target.connect()) {
                holder.setAutoCommit(false);
                Jdbc.execute(holder, "LOCK t");
                source.execute("UPDATE t SET n = 1 WHERE id = 3");
                watch.await(() -> watch.told(WatchNews.Status.class).stream()
                        .anyMatch(status -> status.verdict() == DiffVerdict.ERROR
                                && status.troubles().toString().contains("checked for over")));
            }
            watch.await("drift", "t id=3");
        }
    }
}
