package dev.rowcall.internal.screen.lines;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowcall.internal.base.Sides;
import dev.rowcall.internal.result.PairSummary;
import dev.rowcall.internal.testing.TestDiff;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** DuckDB's join of whole lines must read a file just as Java does, or give up. */
class LineScreenTest {
    private static final List<List<String>> ODD_FIELDS = List.of(
            List.of("", "\"\"", "\"3\"", "03", "3.0", "+3", " 3", "x", "-0", "3"),
            List.of("", "1.50", "1.5", "007", "1e2", "100", "NaN", "\"1,5\"", ".5", "one"),
            List.of("", "2023-02-29", "2024-01-01 00:00:00", "2024-01-01T00:00:00Z", "01/01/2024", "2024-1-1"),
            List.of(
                    "",
                    "\"a\"",
                    "\"a,b\"",
                    "\"a\nb\"",
                    "\"a\r\nb\"",
                    "a\"b",
                    "\"a\"b",
                    "\"a\" ",
                    " \"a\"",
                    "\"a\"\"\"",
                    "\"",
                    "a,",
                    "a,b",
                    "a\rb",
                    "é",
                    "\0",
                    "#"));

    @Test
    void agreesWithJavaOnFilesWithOddLines(@TempDir Path folder) {
        int joined = 0;
        for (int seed = 0; seed < 120; seed++) {
            SplittableRandom random = new SplittableRandom(seed);
            List<String> shared = mutate(
                    IntStream.range(0, 12)
                            .mapToObj(id -> id + ",1.5,2024-01-01,a")
                            .toList(),
                    random);
            String end = random.nextInt(4) == 0 ? "\r\n" : "\n";
            Sides<String> files = Sides.of(side -> "id,amount,day,note" + end + String.join(end, mutate(shared, random))
                    + (random.nextBoolean() ? end : ""));
            TestDiff unkeyed = TestDiff.ofCsv(folder, files.source(), files.target());
            TestDiff diff = random.nextInt(4) == 0 ? unkeyed : unkeyed.with("--key", "id");

            PairSummary expected = diff.run().pairs().get(0);
            PairSummary found = diff.eagerly().run().pairs().get(0);

            assertThat(found)
                    .as("seed %d: %s", seed, files)
                    .usingRecursiveComparison()
                    .comparingOnlyFields("verdict", "counts", "columns", "warnings")
                    .isEqualTo(expected);
            joined += String.valueOf(found.methodReason()).contains("DuckDB") ? 1 : 0;
        }
        assertThat(joined).as("runs in which DuckDB did not give up").isGreaterThan(20);
    }

    /** Changes at most one line, after those that suggest the kinds. */
    private static List<String> mutate(List<String> lines, SplittableRandom random) {
        List<String> changed = new ArrayList<>(lines);
        int line = random.nextInt(6, lines.size());
        int column = random.nextInt(ODD_FIELDS.size());
        List<String> fields = new ArrayList<>(List.of("" + line, "1.5", "2024-01-01", "a"));
        fields.set(
                column,
                ODD_FIELDS.get(column).get(random.nextInt(ODD_FIELDS.get(column).size())));
        switch (random.nextInt(6)) {
            case 0, 1, 2 -> changed.set(line, String.join(",", fields));
            case 3 ->
                changed.add(line, List.of("", ",,,", ",", " ", lines.get(0)).get(random.nextInt(5)));
            default -> {}
        }
        return changed;
    }
}
