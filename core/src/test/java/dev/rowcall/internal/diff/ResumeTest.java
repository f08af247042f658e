package dev.rowcall.internal.diff;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import dev.rowcall.internal.base.Cancellation;
import dev.rowcall.internal.base.Problem;
import dev.rowcall.internal.base.Progress;
import dev.rowcall.internal.result.DiffVerdict;
import dev.rowcall.internal.result.ResultFile;
import dev.rowcall.internal.result.Summary;
import dev.rowcall.internal.testing.TestDiff;
import dev.rowcall.internal.testing.TestEngine;
import dev.rowcall.internal.testing.TestPlace;
import dev.rowcall.testkit.Database;
import dev.rowcall.testkit.LoopbackProxy;
import dev.rowcall.testkit.Patience;
import dev.rowcall.testkit.Servers;
import java.io.File;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A run that is cut short anywhere, and resumed, gives the answer of one that was not. */
class ResumeTest {
    private static final int ROWS = 1500;

    @TempDir
    Path folder;

    private Path result() {
        return folder.resolve("r.rowcall");
    }

    /** Keys in both cases and with accents, which the two sides' collations order differently. */
    private static String rows(Random random, boolean damaged) {
        List<String> rows = new ArrayList<>();
        for (int i = 0; i < ROWS; i++) {
            String code = "'" + "aBcDéZ_q".charAt(random.nextInt(8)) + "xY-".charAt(random.nextInt(3)) + i + "'";
            int fate = random.nextInt(40);
            if (fate != (damaged ? 0 : 1)) {
                String note =
                        damaged && fate == 2 ? "NULL" : damaged && fate == 3 ? "'NOTE " + i + "'" : "'note " + i + "'";
                rows.add("(" + (i * 7 - 900) + ", " + i % 3 + ", " + code + ", " + note + ")");
            }
        }
        return String.join(", ", rows);
    }

    private TestPlace place(TestEngine engine, String collation, boolean damaged) {
        List<String> statements = new ArrayList<>();
        Map.of(
                        "by_number",
                        ", PRIMARY KEY (id)",
                        "by_text",
                        ", PRIMARY KEY (code)",
                        "by_both",
                        ", PRIMARY KEY (tenant, code)",
                        "by_nullable",
                        ", UNIQUE (code)",
                        "by_nothing",
                        "")
                .forEach((table, key) -> {
                    statements.add("CREATE TABLE " + table + " (id integer, tenant integer, code varchar(20) "
                            + collation + ", note varchar(20)" + key + ")");
                    statements.add("INSERT INTO " + table + " VALUES " + rows(new Random(1), damaged));
                });
        statements.add("INSERT INTO by_nullable VALUES (1, 1, NULL, 'x'), (2, 2, NULL, '" + damaged + "')");
        statements.add(
                "INSERT INTO by_nothing VALUES (NULL, 1, NULL, 'x'), (5, 0, 'twin', NULL), (5, 0, 'twin', NULL)");
        return engine.create(folder, statements.toArray(String[]::new));
    }

    @ParameterizedTest
    @CsvSource({
        "POSTGRES, COLLATE \"C\", MARIADB, COLLATE utf8mb4_general_ci, full, --chunk-time, 5s",
        "POSTGRES, COLLATE \"C\", POSTGRES, COLLATE \"en-x-icu\", vector, --threads, 8",
        "MARIADB, COLLATE utf8mb4_bin, POSTGRES, COLLATE \"en-x-icu\", fast, --max-rate, 1000000",
        "MARIADB, COLLATE utf8mb4_general_ci, MARIADB, COLLATE utf8mb4_general_ci, key, --threads, 1",
        "SQLITE, COLLATE NOCASE, POSTGRES, COLLATE \"C\", auto, --max-load, 500"
    })
    void cutShortAtRandomAndResumedItGivesTheSameCountsCausesAndRows(
            TestEngine source,
            String sourceCollation,
            TestEngine target,
            String targetCollation,
            String method,
            String option,
            String value)
            throws Exception {
        TestDiff diff = TestDiff.of(place(source, sourceCollation, false), place(target, targetCollation, true))
                .with("--method", method, "--key", "by_nullable.code");
        TestDiff resuming = diff.with("--resume", option, value).inRanges();
        Random random = new Random(method.hashCode());
        int cuts = 0;
        for (long rows = random.nextInt(2000); cutShort(resuming, rows); rows += random.nextInt(3000)) {
            cuts++;
            tearLogs(random);
            assertThat(result()).doesNotExist();
        }

        assertThat(cuts).isPositive();
        assertThat(ResultFile.unfinished(result())).doesNotExist();
        TestDiff.assertSame(TestDiff.read(result()), diff.keep(), method);
    }

    /** Whether it was cancelled, once so many rows were done. */
    private boolean cutShort(TestDiff diff, long rows) throws InterruptedException {
        Cancellation cancellation = new Cancellation();
        Progress progress = new Progress();
        CompletableFuture<Summary> run =
                CompletableFuture.supplyAsync(() -> diff.runInto(result(), cancellation, progress));
        while (!run.isDone()
                && progress.positions().stream()
                                .mapToLong(Progress.Position::done)
                                .sum()
                        <= rows) {
            Thread.sleep(1);
        }
        cancellation.cancel();
        return run.handle((summary, failure) -> {
                    assertThat(failure == null || failure.getCause() instanceof Problem)
                            .as("%s", failure)
                            .isTrue();
                    return failure != null;
                })
                .join();
    }

    /** As a kill in the middle of a write does. */
    private void tearLogs(Random random) throws IOException {
        for (File log : requireNonNullElse(
                ResultFile.unfinished(result()).toFile().listFiles((parent, name) -> name.endsWith(".ranges")),
                new File[0])) {
            try (FileChannel file = FileChannel.open(log.toPath(), StandardOpenOption.WRITE)) {
                file.truncate(Math.max(0, file.size() - random.nextInt(400)));
            }
        }
    }

    private static Database numbers(String... more) {
        Database database = Servers.postgres()
                .createDatabase(
                        "CREATE TABLE t AS SELECT n AS id, 'v' || n AS v FROM generate_series(1, 4000) n",
                        "ALTER TABLE t ADD PRIMARY KEY (id)",
                        "ANALYZE t");
        database.execute(more);
        return database;
    }

    /** It has finished some ranges of t, and no more. */
    private void begin(TestDiff diff) throws InterruptedException {
        assertThat(cutShort(diff.with("--max-rate", "1000"), 1500)).isTrue();
    }

    @Test
    void aDifferenceThatHasHealedSinceItsRangeWasReadIsNotReported() throws Exception {
        Database target = numbers("UPDATE t SET v = 'x' WHERE id IN (1, 2)", "DELETE FROM t WHERE id = 3");
        TestDiff diff = TestDiff.of(numbers().url(), target.url());
        begin(diff);
        target.execute("UPDATE t SET v = 'v1' WHERE id = 1", "INSERT INTO t VALUES (3, 'v3')");

        Summary summary = diff.with("--resume").runInto(result(), new Cancellation(), new Progress());

        assertThat(summary.resumed()).isTrue();
        assertThat(TestDiff.classes(summary.pairs().get(0))).isEqualTo("in_sync 3999, different 1");
        assertThat(summary.pairs().get(0).leftOut()).singleElement().asString().contains("several snapshots");
    }

    @Test
    void otherOptionsTablesOrDefinitionsRefuseAndLoseNothing() throws Exception {
        Database source = numbers();
        Database target = numbers();
        TestDiff diff = TestDiff.of(source.url(), target.url()).with("--resume");
        begin(diff);

        assertRefused(diff.with("--ignore-case"), "it ran without --ignore-case");
        assertRefused(TestDiff.of(source.url(), numbers().url()).with("--resume"), "its target was " + target.url());
        target.execute("ALTER TABLE t ALTER v TYPE varchar(99)");
        assertRefused(diff, "the definition of the target's t has changed");
        target.execute("ALTER TABLE t ALTER v TYPE text");
        Stream.of(source, target).forEach(side -> side.execute("CREATE TABLE a (id int)"));
        assertRefused(diff, "the table a came or went");
        Stream.of(source, target).forEach(side -> side.execute("DROP TABLE a"));

        assertThat(diff.runInto(result(), new Cancellation(), new Progress()).resumed())
                .isTrue();
    }

    private void assertRefused(TestDiff diff, String reason) {
        assertThatThrownBy(() -> diff.runInto(result(), new Cancellation(), new Progress()))
                .hasMessageContainingAll("Cannot resume", reason, "leave out --resume");
    }

    @Test
    void aFinishedFileIsNotReadAgainUnlessItChanged() throws Exception {
        String many = IntStream.range(0, 3000).mapToObj(i -> i + ",x\n").collect(joining("", "id,v\n", ""));
        for (String side : List.of("a", "b")) {
            Files.createDirectories(folder.resolve(side));
            Files.writeString(folder.resolve(side + "/large.csv"), many);
            Files.writeString(folder.resolve(side + "/small.csv"), "id,v\n1," + side + "\n");
        }
        TestDiff diff = TestDiff.of(
                        folder.resolve("a").toString(), folder.resolve("b").toString())
                .with("--resume", "--threads", "2");
        Cancellation cancellation = new Cancellation();
        Progress progress = new Progress();
        CompletableFuture<Summary> run = CompletableFuture.supplyAsync(
                () -> diff.with("--max-rate", "100").runInto(result(), cancellation, progress));
        Patience.until(() -> progress.positions().stream().anyMatch(at -> at.stage() == Progress.Stage.ENDED));
        cancellation.cancel();
        assertThatThrownBy(run::join).hasCauseInstanceOf(Problem.class);
        Path small = folder.resolve("b/small.csv");
        FileTime before = Files.getLastModifiedTime(small);

        Files.writeString(small, "id,v\n1,a\n");
        assertRefused(diff, "the file of the target's small has changed");
        Files.setLastModifiedTime(small, before);
        diff.runInto(result(), new Cancellation(), new Progress());

        assertThat(TestDiff.read(result()))
                .extracting(
                        kept -> TestDiff.classes(kept.summary()),
                        kept -> kept.rows().size())
                .containsExactly(tuple("in_sync 3000", 0), tuple("different 1", 1));
    }

    @Test
    void withoutResumeItStartsOverAndWithNoResultItRefuses() throws Exception {
        TestDiff diff = TestDiff.of(numbers().url(), numbers().url());
        begin(diff);

        assertThatThrownBy(() -> TestDiff.read(result())).hasMessageContaining("is unfinished");
        assertThat(diff.with("--resume").error()).contains("--resume needs a result file");
        assertThat(diff.runInto(result(), new Cancellation(), new Progress()).resumed())
                .isFalse();
        assertThat(folder.toFile().list()).containsExactly("r.rowcall");
    }

    @Test
    void aServerThatStaysAwayLeavesTheEarlierResultAndTheWork() throws Exception {
        Database target = numbers();
        try (LoopbackProxy proxy = LoopbackProxy.to(Servers.postgres().port())) {
            TestDiff diff = TestDiff.of(numbers().url(), target.url(proxy.port()))
                    .with("--method", "full", "--resume", "--retry-for", "0s")
                    .inRanges();
            diff.runInto(result(), new Cancellation(), new Progress());
            long whole = proxy.bytesMoved();
            target.execute("DELETE FROM t WHERE id = 4000");
            proxy.cutAfter(whole / 2);

            Summary cut = diff.runInto(result(), new Cancellation(), new Progress());
            assertThat(cut.verdict()).isEqualTo(DiffVerdict.ERROR);
            assertThat(cut.warnings()).singleElement().asString().contains("unfinished", "--resume");
            assertThat(TestDiff.classes(TestDiff.read(result()).get(0).summary()))
                    .isEqualTo("in_sync 4000");

            proxy.cutAfter(whole * 3 / 4);
            assertThat(TestDiff.classes(diff.runInto(result(), new Cancellation(), new Progress())
                            .pairs()
                            .get(0)))
                    .isEqualTo("in_sync 3999, only_in_source 1");
        }
    }
}
