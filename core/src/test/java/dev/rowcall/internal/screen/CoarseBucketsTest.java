package dev.rowcall.internal.screen;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowcall.internal.result.PairSummary;
import dev.rowcall.internal.testing.TestDiff;
import dev.rowcall.internal.testing.TestEngine;
import dev.rowcall.internal.testing.TestPlace;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CoarseBucketsTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(strings = {"n", "md5(n::text)"})
    void fineBucketsAreSentOnlyWithinCoarseOnesThatDiffer(String key) {
        String[] table = {
            "CREATE TABLE t AS SELECT " + key
                    + " AS id, n, repeat('x', 900) AS filler FROM generate_series(1, 20000) n",
            "ANALYZE t"
        };
        TestPlace source = TestEngine.POSTGRES.create(folder, table);
        TestPlace target = TestEngine.POSTGRES.create(folder, table);
        TestDiff diff = TestDiff.of(source, target).with("--key", "id", "--method", "vector");
        PairSummary equal = diff.pair();
        Stream.of(source, target)
                .forEach(side -> side.execute(
                        "INSERT INTO t SELECT * FROM t WHERE n = 9", "INSERT INTO t VALUES (NULL, 0, '')"));
        target.execute("DELETE FROM t WHERE n = 700", "UPDATE t SET filler = '' WHERE n IN (5, 19999)");

        assertThat(TestDiff.classes(equal)).isEqualTo("in_sync 20000");
        assertThat(equal.work().bytesRead()).as("two sides' coarse signatures").isLessThan(2 * 600 * 27);
        assertThat(diff.classes()).isEqualTo("in_sync 19996, different 2, only_in_source 1, duplicate 4, null_key 2");
    }

    @ParameterizedTest
    @ValueSource(strings = {"n", "n * 3 + 1000000", "n - 10000", "n * 1000", "9223372036854775807 - 20000 + n"})
    void theSecondPassFindsEveryKeyInDoubtHoweverTheKeysAreSpread(String key) {
        String[] table = {
            "CREATE TABLE t AS SELECT (" + key
                    + ")::int8 AS id, n, repeat('x', 900) AS filler FROM generate_series(1, 20000) n",
            "ALTER TABLE t ADD PRIMARY KEY (id)",
            "ANALYZE t"
        };
        TestPlace source = TestEngine.POSTGRES.create(folder, table);
        TestPlace target = TestEngine.POSTGRES.create(folder, table);
        source.execute("DELETE FROM t WHERE n IN (1, 9000)");
        target.execute(
                "DELETE FROM t WHERE n IN (700, 20000)", "UPDATE t SET filler = '' WHERE n IN (5, 10001, 19999)");
        TestDiff diff = TestDiff.of(source, target).with("--method", "vector");
        assertThat(diff.classes()).isEqualTo("in_sync 19993, different 3, only_in_source 2, only_in_target 2");
        assertThat(diff.with("--where", "n > 5").classes())
                .isEqualTo("in_sync 19990, different 2, only_in_source 2, only_in_target 1");
    }
}
