package dev.rowcall.internal.screen;

import dev.rowcall.internal.base.Sides;
import dev.rowcall.internal.testing.GeneratedTables;
import dev.rowcall.internal.testing.TestDiff;
import dev.rowcall.internal.testing.TestEngine;
import java.nio.file.Path;
import java.util.EnumSet;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Every method gives the answer of no screen at all, and that answer is the one that was planted. {@code -Drounds=N}
 * runs it N times over, each time with new seeds.
 */
class DifferentialTest {
    private static final int ROUNDS = Integer.getInteger("rounds", 1);
    private static final int FIRST_ROUND = Integer.getInteger("firstRound", 0);
    private static final int TABLES_IN_A_DATABASE = 8;
    private static final int FILES = 2;
    private static final List<TestEngine> EVERYDAY = List.of(
            TestEngine.POSTGRES,
            TestEngine.MARIADB,
            TestEngine.DUCKDB,
            TestEngine.SQLITE,
            TestEngine.CSV,
            TestEngine.PARQUET);

    @TempDir
    Path folder;

    static Stream<Arguments> everydayEngines() {
        return rounds(EVERYDAY.stream()
                .flatMap(source ->
                        EVERYDAY.stream().skip(EVERYDAY.indexOf(source)).map(target -> new Sides<>(source, target))));
    }

    static Stream<Arguments> mySqlEngines() {
        return rounds(Stream.of(TestEngine.MYSQL_8_4, TestEngine.MYSQL_9_6)
                .flatMap(mySql -> EnumSet.range(TestEngine.POSTGRES, TestEngine.PARQUET).stream()
                        .map(other -> new Sides<>(mySql, other))));
    }

    /** Odd rounds swap the sides. */
    private static Stream<Arguments> rounds(Stream<Sides<TestEngine>> pairs) {
        List<Sides<TestEngine>> all = pairs.toList();
        return IntStream.range(FIRST_ROUND * all.size(), (FIRST_ROUND + ROUNDS) * all.size())
                .mapToObj(seed -> {
                    Sides<TestEngine> pair = all.get(seed % all.size());
                    boolean swapped = (seed / all.size() + seed % all.size()) % 2 == 1;
                    return Arguments.of(
                            swapped ? pair.target() : pair.source(), swapped ? pair.source() : pair.target(), seed);
                });
    }

    @Tag("all")
    @ParameterizedTest
    @EnumSource(names = {"TRINO", "SPARK_SQL"})
    void everyMethodAgreesOnAQueryEngine(TestEngine engine) {
        check(new Sides<>(engine, TestEngine.POSTGRES), engine.name().length(), 8);
    }

    @Test
    void standardJdbcAgrees() {
        everyMethodAgrees(TestEngine.POSTGRES, TestEngine.H2, 1);
    }

    @Tag("all")
    @ParameterizedTest(name = "{0} against {1}, seed {2}")
    @MethodSource("mySqlEngines")
    void everyMethodAgreesOnMySql(TestEngine source, TestEngine target, int seed) {
        everyMethodAgrees(source, target, seed);
    }

    @ParameterizedTest(name = "{0} against {1}, seed {2}")
    @MethodSource("everydayEngines")
    void everyMethodAgrees(TestEngine source, TestEngine target, int seed) {
        Sides<TestEngine> engines = new Sides<>(source, target);
        if (engines.either(TestEngine::isFile)) {
            for (int file = 0; file < (source == target ? 4 * FILES : FILES); file++) {
                check(engines, seed * 1000L + file, 1);
            }
        } else {
            check(engines, seed, TABLES_IN_A_DATABASE);
        }
    }

    private void check(Sides<TestEngine> engines, long seed, int count) {
        GeneratedTables tables = GeneratedTables.of(engines, folder, seed, count);
        TestDiff diff = tables.diff();
        List<TestDiff.Kept> reference = diff.with("--keep-equal").keep();
        tables.assertPlanted(reference);
        for (String method : tables.methods()) {
            TestDiff.assertSame(diff.with("--method", method).keep(), reference, method);
        }
        checkWithoutRows(diff, List.of(List.of("--method", "full", "--memory", "4kB"), List.of("--method", "auto")));
        checkWithoutRows(
                diff.with("--ignore-case", "--trim", "--time-precision", "0"),
                tables.methods().stream()
                        .map(method -> List.of("--method", method))
                        .toList());
        checkWithoutRows(diff.with("--method", "key"), List.of(List.of()));
    }

    private static void checkWithoutRows(TestDiff diff, List<List<String>> variants) {
        List<TestDiff.Kept> reference = diff.with("--keep-equal").withoutRows();
        for (List<String> words : variants) {
            TestDiff variant = diff.with(words.toArray(String[]::new));
            TestDiff.assertSame(
                    variant.withoutRows(), reference, variant.options().given().toString());
        }
    }
}
