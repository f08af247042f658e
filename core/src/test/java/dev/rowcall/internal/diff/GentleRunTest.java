package dev.rowcall.internal.diff;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.rowcall.internal.base.Cancellation;
import dev.rowcall.internal.base.Parallel;
import dev.rowcall.internal.base.Progress;
import dev.rowcall.internal.base.Side;
import dev.rowcall.internal.base.Sides;
import dev.rowcall.internal.result.DiffVerdict;
import dev.rowcall.internal.result.PairSummary;
import dev.rowcall.internal.result.Summary;
import dev.rowcall.internal.testing.TestDiff;
import dev.rowcall.internal.testing.TestEngine;
import dev.rowcall.internal.testing.TestPlace;
import dev.rowcall.testkit.Database;
import dev.rowcall.testkit.LoopbackProxy;
import dev.rowcall.testkit.MariaDbServer;
import dev.rowcall.testkit.Patience;
import dev.rowcall.testkit.PostgresServer;
import dev.rowcall.testkit.Server;
import dev.rowcall.testkit.Servers;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.Statement;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** Outages, and the options that spare a server. How well they keep to their limits is the benchmark's to say. */
class GentleRunTest {
    @TempDir
    Path folder;

    private static final String ROWS = IntStream.rangeClosed(1, 3000)
            .mapToObj(n -> "(" + n + ", 'v" + n + "')")
            .collect(joining(", "));

    private static Database table(TestEngine engine, String... more) {
        Database database = engine.server()
                .createDatabase(
                        "CREATE TABLE t (id integer PRIMARY KEY, v varchar(9))",
                        "INSERT INTO t VALUES " + ROWS,
                        engine == TestEngine.POSTGRES ? "ANALYZE t" : "ANALYZE TABLE t");
        database.execute(more);
        return database;
    }

    @ParameterizedTest
    @EnumSource(names = {"POSTGRES", "MARIADB"})
    void aCutConnectionRepeatsOnlyTheRangeThatItCut(TestEngine engine) {
        try (LoopbackProxy proxy = LoopbackProxy.to(engine.server().port())) {
            TestDiff diff = TestDiff.of(
                            table(engine).url(),
                            table(engine, "DELETE FROM t WHERE id = 7").url(proxy.port()))
                    .with("--method", "full")
                    .inRanges();
            diff.run();
            long whole = proxy.bytesMoved();
            proxy.cutAfter(whole / 2);
            List<String> told = new CopyOnWriteArrayList<>();
            Cancellation job = new Cancellation();
            job.onWait(message -> {
                told.add(message);
                proxy.cutAfter(whole * 3 / 4);
            });

            Summary summary = diff.runInto(folder.resolve("r.rowcall"), job, new Progress());

            assertThat(TestDiff.classes(summary.pairs().get(0))).isEqualTo("in_sync 2999, only_in_source 1");
            assertThat(told).singleElement().asString().endsWith("Trying again");
            assertThat(summary.resumed()).isFalse();
        }
    }

    @Test
    void unaskedRangesShareOneSnapshot() {
        PairSummary pair = TestDiff.of(
                        table(TestEngine.POSTGRES).url(),
                        table(TestEngine.MARIADB, "UPDATE t SET v = '' WHERE id = 9")
                                .url())
                .inRanges()
                .pair();

        assertThat(TestDiff.classes(pair)).isEqualTo("in_sync 2999, different 1");
        assertThat(pair.leftOut()).isEmpty();
    }

    @ParameterizedTest
    @EnumSource(names = {"POSTGRES", "MARIADB"})
    void itPausesWhileTheServerIsBusyAndHoldsNoLockMeanwhile(TestEngine engine) throws Exception {
        try (Server server = engine == TestEngine.POSTGRES ? PostgresServer.start() : MariaDbServer.start()) {
            Sides<Database> sides = Sides.of(side ->
                    server.createDatabase("CREATE TABLE t (id integer PRIMARY KEY)", "INSERT INTO t VALUES (1)"));
            CompletableFuture<String> paused = new CompletableFuture<>();
            Cancellation job = new Cancellation();
            job.onWait(paused::complete);
            CompletableFuture<Summary> run;
            try (Connection busy = sides.source().connect();
                    Statement statement = busy.createStatement()) {
                Thread sleeper = Parallel.start(() -> assertThatThrownBy(() -> statement.execute(
                        engine == TestEngine.POSTGRES ? "SELECT pg_sleep(600)" : "SELECT sleep(600)")));
                String sleeping = engine == TestEngine.POSTGRES
                        ? "SELECT 1 FROM pg_stat_activity WHERE wait_event = 'PgSleep'"
                        : "SELECT 1 FROM information_schema.processlist WHERE state = 'User sleep'";
                Patience.until(() -> !sides.source().query(sleeping).isEmpty());
                run = CompletableFuture.supplyAsync(
                        () -> TestDiff.of(sides.source().url(), sides.target().url())
                                .with("--max-load", "0")
                                .runInto(folder.resolve("r.rowcall"), job, new Progress()));

                Patience.until(paused::isDone);
                sides.target().execute("TRUNCATE TABLE t");
                assertThat(run).isNotDone();
                statement.cancel();
                sleeper.join();
            }

            assertThat(paused.join()).contains("more than 0 other active sessions");
            assertThat(TestDiff.classes(run.join().pairs().get(0))).isEqualTo("only_in_source 1");
        }
    }

    @Test
    void aRangeThatTakesTooLongIsEndedAndReadInSmallerOnes() {

        String function = """
                CREATE FUNCTION tires() RETURNS boolean LANGUAGE plpgsql AS $$
                DECLARE seen int = coalesce(nullif(current_setting('my.seen', true), ''), '0')::int + 1;
                BEGIN
                  PERFORM set_config('my.seen', seen::text, true), CASE WHEN seen > 300 THEN pg_sleep(600) END;
                  RETURN true;
                END $$
                """;
        PairSummary pair = TestDiff.of(
                        table(TestEngine.POSTGRES, function).url(),
                        table(TestEngine.POSTGRES).url())
                .with("--source-where", "id = 0 OR tires()", "--chunk-time", "1s")
                .inRanges()
                .pair();

        assertThat(TestDiff.classes(pair)).isEqualTo("in_sync 3000");
    }

    @Test
    void aTableAgainstAFileIsReadInRangesToo() throws IOException {
        Path file = Files.writeString(
                folder.resolve("t.csv"),
                IntStream.rangeClosed(2, 3001)
                        .mapToObj(n -> n + ",v" + n + "\n")
                        .collect(joining("", "id,v\n", "")));
        PairSummary pair = TestDiff.of(table(TestEngine.POSTGRES).url(), file.toString())
                .with("--table", "t", "--chunk-time", "10s")
                .inRanges()
                .pair();

        assertThat(TestDiff.classes(pair)).isEqualTo("in_sync 2999, only_in_source 1, only_in_target 1");
        assertThat(pair.leftOut()).singleElement().asString().contains("several snapshots");
    }

    @Test
    void whatHasNoRangesIsPacedAsItIsReadAndNotHashed() {
        TestDiff diff = TestDiff.of(
                        table(TestEngine.POSTGRES).url(),
                        table(TestEngine.POSTGRES, "DELETE FROM t WHERE id = 1").url())
                .with("--max-rate", "1000000", "--key", "id");
        PairSummary pair =
                diff.with("--query", "SELECT * FROM t", "--method", "vector").pair();

        assertThat(TestDiff.classes(pair)).isEqualTo("in_sync 2999, only_in_source 1");
        assertThat(pair.warnings()).singleElement().asString().contains("cannot be held to --max-rate");
        assertThat(diff.with("--latest", "v", "--recheck-after", "1ms").classes())
                .isEqualTo("in_sync 2999, only_in_source 1");
    }

    @Test
    void itHaltsBetweenRanges() {
        Sides<Database> sides = Sides.of(side -> Servers.postgres()
                .createDatabase(
                        "CREATE TABLE t AS SELECT n AS id, '" + side + "'::text AS v FROM generate_series(1, 40000) n",
                        "ALTER TABLE t ADD PRIMARY KEY (id)",
                        "ANALYZE t"));
        PairSummary pair = TestDiff.of(sides.source().url(), sides.target().url())
                .with("--halt-after", "5%", "--chunk-time", "10s")
                .inRanges()
                .pair();

        assertThat(pair.verdict()).isEqualTo(DiffVerdict.HALTED);
        assertThat(pair.counts().different()).isBetween(10_000L, 20_000L);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "POSTGRES | uuid | md5(n::text)::uuid",
                "POSTGRES | bytea | decode(md5(n::text), 'hex')",
                "POSTGRES | timestamptz | CASE n WHEN 20 THEN 'infinity' ELSE '0990-01-01'::timestamptz + n * interval '400 days 1.5 seconds' END",
                "POSTGRES | numeric | CASE n WHEN 20 THEN 'NaN' ELSE n / 7.0 END",
                "POSTGRES | char(9) | n || E'\\\\''%'",
                "MARIADB | uuid | concat(left(md5(seq), 12), '1234', '8', right(md5(seq), 15))",
                "MARIADB | binary(16) | unhex(md5(seq))",
                "MARIADB | timestamp(3) | from_unixtime(1e9 + seq * 1800.125)",
                "MARIADB | bigint unsigned | 18446744073709551615 - seq",
                "MARIADB | varchar(9) CHARACTER SET latin1 | concat(_utf8mb4'é', seq)"
            })
    void rangesOfAnyKeyHoldEachRowOnce(TestEngine engine, String type, String value) {
        Sides<TestPlace> sides = Sides.of(side -> engine.create(
                folder,
                "CREATE TABLE t (k " + type + " PRIMARY KEY)",
                "INSERT INTO t SELECT " + value
                        + (engine == TestEngine.POSTGRES
                                ? " FROM generate_series(1, " + (side == Side.SOURCE ? 300 : 301) + ") n"
                                : " FROM seq_1_to_" + (side == Side.SOURCE ? 300 : 301))));
        PairSummary pair = TestDiff.of(sides.source(), sides.target())
                .with("--chunk-time", "10s")
                .inRanges()
                .pair();

        assertThat(TestDiff.classes(pair)).isEqualTo("in_sync 300, only_in_target 1");
        assertThat(pair.leftOut()).isNotEmpty();
    }
}
