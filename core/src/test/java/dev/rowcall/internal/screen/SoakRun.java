package dev.rowcall.internal.screen;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowcall.internal.base.Side;
import dev.rowcall.internal.base.Sides;
import dev.rowcall.internal.result.PairSummary;
import dev.rowcall.internal.testing.GeneratedTables;
import dev.rowcall.internal.testing.TestDiff;
import dev.rowcall.internal.testing.TestEngine;
import dev.rowcall.internal.testing.TestPlace;
import dev.rowcall.internal.testing.TestRepair;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * The differential test in bulk, for {@code ./test --soak}. For each generated pair, no screen finds what was planted,
 * every method finds the same, and after a repair from one of them nothing is left to repair.
 */
class SoakRun {
    private static final int PAIRS = Integer.getInteger("pairs", 100_000);
    private static final int FIRST_BATCH = Integer.getInteger("firstBatch", 0);
    private static final int TABLES_IN_A_BATCH = 100;

    /** The engines of a hundred batches. The quicker they are, the more turns they get. */
    private static final List<Sides<TestEngine>> TURNS = Stream.of(
                    turns(8, TestEngine.POSTGRES, TestEngine.POSTGRES),
                    turns(5, TestEngine.POSTGRES, TestEngine.MARIADB),
                    turns(5, TestEngine.MARIADB, TestEngine.POSTGRES),
                    turns(4, TestEngine.MARIADB, TestEngine.MARIADB),
                    turns(1, TestEngine.DUCKDB, TestEngine.POSTGRES),
                    turns(1, TestEngine.MARIADB, TestEngine.DUCKDB),
                    turns(6, TestEngine.POSTGRES, TestEngine.SQLITE),
                    turns(4, TestEngine.MARIADB, TestEngine.SQLITE),
                    turns(2, TestEngine.SQLITE, TestEngine.POSTGRES),
                    turns(64, TestEngine.SQLITE, TestEngine.SQLITE))
            .flatMap(List::stream)
            .toList();

    @TempDir
    Path folder;

    private static List<Sides<TestEngine>> turns(int count, TestEngine source, TestEngine target) {
        return Collections.nCopies(count, new Sides<>(source, target));
    }

    static IntStream batches() {
        return IntStream.range(FIRST_BATCH, FIRST_BATCH + PAIRS / TABLES_IN_A_BATCH);
    }

    @ParameterizedTest(name = "batch {0}")
    @MethodSource("batches")
    void everyMethodAgreesAndTheRepairHolds(int batch) {
        // A stride without a factor in common visits every turn, and mixes the engines in a short run too.
        Sides<TestEngine> engines = TURNS.get(batch * 37 % TURNS.size());
        GeneratedTables tables = GeneratedTables.of(engines, folder, 1_000_000L + batch, TABLES_IN_A_BATCH);
        TestDiff diff = tables.diff().with("--threads", "1");

        List<TestDiff.Kept> reference = diff.with("--keep-equal").withoutRows();
        tables.assertPlanted(reference);
        for (String method : tables.methods()) {
            TestDiff.assertSame(diff.with("--method", method).withoutRows(), reference, method);
        }
        assertSamePresence(diff.with("--method", "key").withoutRows(), reference);

        TestRepair.of(
                        diff.with(
                                "--method",
                                tables.methods().get(batch % tables.methods().size())),
                        folder)
                .apply();
        TestRepair.assertNothingToRepair(diff);

        Stream.of(Side.values())
                .forEach(side -> drop(engines.get(side), tables.places().get(side)));
        System.out.printf("Batch %d holds: %s against %s%n", batch, engines.source(), engines.target());
    }

    private static void assertSamePresence(List<TestDiff.Kept> byKey, List<TestDiff.Kept> reference) {
        for (int i = 0; i < reference.size(); i++) {
            PairSummary expected = reference.get(i).summary();
            if (!expected.key().isEmpty()) {
                assertThat(byKey.get(i).summary().counts())
                        .as(expected.source())
                        .usingRecursiveComparison()
                        .ignoringFields("inSync", "different")
                        .isEqualTo(expected.counts());
            }
        }
    }

    private static void drop(TestEngine engine, TestPlace place) {
        if (engine == TestEngine.POSTGRES || engine == TestEngine.MARIADB) {
            engine.server()
                    .database(engine == TestEngine.POSTGRES ? "postgres" : "mysql")
                    .execute("DROP DATABASE " + place.address().replaceFirst(".*/", ""));
        }
    }
}
