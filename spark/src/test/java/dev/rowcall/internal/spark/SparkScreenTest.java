package dev.rowcall.internal.spark;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rowcall.internal.base.Jdbc;
import dev.rowcall.internal.base.Sides;
import dev.rowcall.internal.diff.spec.Tuning;
import dev.rowcall.internal.testing.GeneratedTables;
import dev.rowcall.internal.testing.TestDiff;
import dev.rowcall.internal.testing.TestEngine;
import dev.rowcall.internal.testing.TestPlace;
import dev.rowcall.testkit.Database;
import dev.rowcall.testkit.Patience;
import dev.rowcall.testkit.Programs;
import dev.rowcall.testkit.Servers;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The screen on Spark gives the answers of no screen at all. */
class SparkScreenTest {
    private static final String PASSWORD = "not-for-the-log";

    @TempDir
    Path folder;

    @Test
    void databasesAreReadInPartsAndThePasswordStaysOutOfSparksRecords() throws IOException {
        try (WatchedSpark spark = WatchedSpark.small(folder)) {
            assertSameOn("local[2]", generated(6));

            assertThat(spark.records()).contains("SparkListenerTaskEnd").doesNotContain(PASSWORD);
        }
    }

    @Test
    void partitionedFilesAreReadThroughHadoopAndTextIsSettledOverAllParts() throws IOException {
        Path parquet = folder.resolve("sales");
        Path csv = folder.resolve("export");
        TestEngine.DUCKDB.create(
                folder,
                "CREATE TABLE t AS SELECT i AS id, i % 3 AS shop, DATE '2026-01-01' + (i % 40)::int AS sold, (i / 4)::decimal(9, 2) AS price FROM range(300) r(i)",
                "COPY t TO '" + parquet + "' (FORMAT parquet, PARTITION_BY shop)",
                "UPDATE t SET price = 0 WHERE id = 7",
                "INSERT INTO t VALUES (8, 1, NULL, 1), (NULL, 2, NULL, 2)",
                "DELETE FROM t WHERE id = 9",
                "COPY t TO '" + csv + "' (FORMAT csv, PARTITION_BY shop, DATEFORMAT '%d/%m/%Y')");
        List<TestDiff.Kept> reference = TestDiff.of(parquet.toString(), csv.toString())
                .with("--key", "id", "--keep-equal")
                .keep();
        assertThat(TestDiff.classes(reference.get(0).summary()))
                .startsWith("in_sync 297, different 1, only_in_source 1");

        try (WatchedSpark spark = WatchedSpark.small(folder)) {
            TestDiff onSpark =
                    TestDiff.of("file://" + parquet, csv.toString()).with("--key", "id", "--spark", "local[2]");

            TestDiff.assertSame(onSpark.keep(), reference, "Spark");
        }
    }

    @Test
    void aTextFileIsSplitUnlessACutFallsInsideQuotes() throws IOException {
        String rows = IntStream.range(0, 40).mapToObj(i -> i + ",x\n").collect(joining());
        TestDiff diff = TestDiff.ofCsv(
                folder,
                "id,note\n" + rows,
                "id,note\n" + rows.replace("\n7,x", "\n7,\"" + "100,y\n".repeat(40) + "\""));

        try (WatchedSpark spark = WatchedSpark.small(folder)) {
            TestDiff onSpark = new TestDiff(diff.addresses(), diff.options(), new Tuning(0, 60, 5))
                    .with("--key", "id", "--spark", "local[2]");

            assertThat(onSpark.classes()).isEqualTo("in_sync 39, different 1");
            assertThat(spark.records()).contains("GaveUp", "\"Number of Tasks\":4");
        }
    }

    @Test
    void aSparkThatCannotStartIsAnErrorWithItsCause() throws IOException {
        TestDiff diff = TestDiff.ofCsv(folder, "id\n1\n", "id\n1\n").with("--spark", "nowhere");
        try (WatchedSpark spark = WatchedSpark.small(folder)) {
            assertThat(diff.error()).contains("Spark did not start at nowhere", "Master must");

            Files.delete(spark.home().resolve("bin/spark-submit"));
            assertThat(diff.error()).contains("spark-submit on the PATH, or SPARK_HOME");
        }
    }

    @Tag("all")
    @Test
    void twoExecutorProcessesGiveTheSameAnswers() throws IOException {
        try (WatchedSpark spark = WatchedSpark.around(Programs.sparkHome(), folder)) {
            assertSameOn("local-cluster[2,1,1024]", generated(20));

            assertThat(spark.records())
                    .contains("\"Executor ID\":\"0\"", "\"Executor ID\":\"1\"")
                    .doesNotContain(PASSWORD);
        }
    }

    @Tag("all")
    @Test
    void killingAnExecutorHalfwayChangesNothing() throws Exception {
        String view = """
                CREATE VIEW t AS SELECT nullif(i %% 190000, 5) AS id, CASE WHEN i = 100000
                THEN pg_advisory_xact_lock_shared(1)::text ELSE md5((i %% %d)::text) END AS v FROM generate_series(1, 200000) i""";
        Sides<Database> databases = new Sides<>(150_000, 150_000_000)
                .map(cycle -> Servers.postgres().createDatabase(view.formatted(cycle)));
        TestDiff diff =
                TestDiff.of(databases.source().url(), databases.target().url()).with("--key", "id");

        try (WatchedSpark spark = WatchedSpark.around(Programs.sparkHome(), folder)) {
            CompletableFuture<List<TestDiff.Kept>> answers;
            try (Connection source = databases.source().connect();
                    Connection target = databases.target().connect()) {
                for (Connection holder : List.of(source, target)) {
                    Jdbc.execute(holder, "SELECT pg_advisory_lock(1)");
                }
                answers = CompletableFuture.supplyAsync(
                        () -> diff.with("--spark", "local-cluster[2,1,1024]").keep());
                Patience.until(() -> answers.isDone()
                        || databases
                                        .source()
                                        .query("SELECT 1 FROM pg_locks WHERE NOT granted")
                                        .size()
                                == 2);
                ProcessHandle.current()
                        .descendants()
                        .filter(SparkScreenTest::isExecutor)
                        .findFirst()
                        .orElseThrow()
                        .destroyForcibly();
            }

            TestDiff.assertSame(answers.join(), diff.keep(), "Spark");
            assertThat(spark.records()).contains("ExecutorLostFailure");
        }
    }

    private static void assertSameOn(String master, TestDiff diff) {
        TestDiff.assertSame(
                diff.with("--spark", master, "--threads", "3").keep(),
                diff.with("--keep-equal").keep(),
                master);
    }

    /** With duplicates and NULL keys, and a login that needs its password. */
    private TestDiff generated(int count) {
        GeneratedTables tables =
                GeneratedTables.of(new Sides<>(TestEngine.POSTGRES, TestEngine.MARIADB), folder, 7, count);
        Sides<TestPlace> places = tables.places();
        places.source()
                .execute("CREATE ROLE reader" + count + " LOGIN PASSWORD '" + PASSWORD + "' IN ROLE pg_read_all_data");
        return TestDiff.of(
                        places.source().address().replace("postgres@", "reader" + count + ":" + PASSWORD + "@"),
                        places.target().address())
                .eagerly()
                .with(tables.keys());
    }

    /** Java cuts a long command line short, so it is read from the system. */
    private static boolean isExecutor(ProcessHandle process) {
        try {
            return Files.readString(Path.of("/proc/" + process.pid() + "/cmdline"))
                    .contains("CoarseGrainedExecutorBackend");
        } catch (IOException ended) {
            return false;
        }
    }
}
