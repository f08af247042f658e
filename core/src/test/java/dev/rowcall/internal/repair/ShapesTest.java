package dev.rowcall.internal.repair;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rowcall.internal.base.Jdbc;
import dev.rowcall.internal.option.SyncOptions;
import dev.rowcall.internal.testing.OwnClient;
import dev.rowcall.internal.testing.TestDiff;
import dev.rowcall.internal.testing.TestEngine;
import dev.rowcall.internal.testing.TestPlace;
import dev.rowcall.internal.testing.TestRepair;
import dev.rowcall.testkit.Database;
import dev.rowcall.testkit.Servers;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Large values and many tables. The benchmark has them at full size. */
class ShapesTest {
    @TempDir
    Path folder;

    /** Enough to pass the allowance, with characters that a piece must not cut, and text that looks like a reference. */
    private static Database documents(String key, String ending) {
        return Servers.postgres()
                .createDatabase(
                        "CREATE TABLE t (id int " + key + ", doc text)",
                        "INSERT INTO t SELECT i, i || repeat('a😀', 150000) || '" + ending
                                + "' FROM generate_series(1, 12) i",
                        "INSERT INTO t VALUES (0, chr(1) || 'pieces 0 1" + ending + "')");
    }

    @ParameterizedTest
    @ValueSource(strings = {"PRIMARY KEY", ""})
    void largeValuesAreKeptSelectedAndRepairedWhole(String key) throws SQLException {
        TestDiff diff =
                TestDiff.of(documents(key, "new").url(), documents(key, "old").url());
        TestRepair repair = TestRepair.of(diff, folder);

        try (Connection duckDb = DriverManager.getConnection("jdbc:duckdb:" + repair.result())) {
            assertThat(Jdbc.query(
                            duckDb,
                            "SELECT count(source_doc), sum(length(source_doc)) FROM pair_1",
                            row -> row.getInt(1) + " " + row.getInt(2)))
                    .containsExactly("13 " + (12 * 300_003 + 15 + 14));
            assertThat(Jdbc.query(duckDb, "SELECT count(*) > 100 FROM pair_1_pieces", row -> row.getBoolean(1)))
                    .containsExactly(true);
        }
        repair.with(SyncOptions.WHERE, "doc LIKE '%😀new' OR doc LIKE '%😀old'").apply();
        assertThat(diff.pair().counts().inSync()).isEqualTo(12);
        TestRepair.of(diff, folder).apply();
        assertThat(diff.classes()).isEqualTo("in_sync 13");
    }

    private static Database tables(String rows) {
        return Servers.postgres()
                .createDatabase(IntStream.range(0, 60)
                        .mapToObj(i ->
                                "CREATE TABLE t%1$d (id int %2$s, v %3$s); INSERT INTO t%1$d SELECT id, v::%3$s FROM (VALUES %4$s) r (id, v);"
                                        .formatted(
                                                i,
                                                i % 2 == 0 ? "PRIMARY KEY" : "",
                                                List.of("text", "numeric", "bytea")
                                                        .get(i % 3),
                                                rows))
                        .collect(joining()));
    }

    @Test
    void manyTablesTakeLittleSpaceAndFewTemporaryTables() throws IOException {
        Database source = tables("(1, '1'), (2, '2.50'), (3, NULL)");
        Database target = tables("(2, '7'), (3, '8'), (4, '9')");
        TestDiff diff = TestDiff.of(source.url(), target.url());
        TestRepair repair = TestRepair.of(diff, folder);
        Path undo = folder.resolve("undo.sql");
        Path script = repair.script(folder.resolve("repair.sql"), Optional.of(undo));

        assertThat(Files.size(repair.result())).isLessThan(60 * 40_000);
        assertThat(Files.readString(script)).contains("rowcall_rows").doesNotContain("TABLE rowcall_60_");
        for (Path run : List.of(script, undo)) {
            OwnClient.Outcome outcome = OwnClient.run(TestEngine.POSTGRES, TestPlace.of(target), run, false);
            assertThat(outcome.succeeded()).as(outcome.output()).isTrue();
        }
        target.execute("UPDATE t58 SET v = 0 WHERE id = 2; DELETE FROM t59 WHERE id = 4");
        assertThat(repair.refusal()).contains("t58 (id = 2)", "t59 (id = 4)");
        TestRepair.of(diff, folder).apply();
        assertThat(diff.run().total().inSync()).isEqualTo(180);
    }
}
