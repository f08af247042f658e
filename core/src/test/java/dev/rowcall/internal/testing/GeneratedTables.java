package dev.rowcall.internal.testing;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowcall.internal.base.Sides;
import dev.rowcall.internal.result.PairSummary;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Generated pairs, stored in two places. */
public record GeneratedTables(List<GeneratedPair> pairs, Sides<TestEngine> engines, Sides<TestPlace> places) {
    /** A file holds one table, which is called {@code t}. */
    public static GeneratedTables of(Sides<TestEngine> engines, Path folder, long seed, int count) {
        List<GeneratedPair> pairs = IntStream.range(0, count)
                .mapToObj(table -> new GeneratedPair(seed * 1000 + table, count == 1 ? "t" : "t" + (100 + table)))
                .toList();
        return new GeneratedTables(
                pairs,
                engines,
                Sides.of(side -> engines.get(side)
                        .create(
                                folder,
                                pairs.stream()
                                        .flatMap(pair -> pair.statements(side, engines.get(side)).stream())
                                        .toArray(String[]::new))));
    }

    /** The options that name each pair's key. */
    public String[] keys() {
        return pairs.stream()
                .flatMap(pair -> pair.key().stream()
                        .flatMap(column -> Stream.of("--key", (pairs.size() > 1 ? pair.name() + "." : "") + column)))
                .toArray(String[]::new);
    }

    public TestDiff diff() {
        return TestDiff.of(places.source(), places.target()).eagerly().with(keys());
    }

    public List<String> methods() {
        return engines.both(TestEngine::canHash) ? List.of("full", "fast", "vector") : List.of("full");
    }

    public void assertPlanted(List<TestDiff.Kept> reference) {
        for (int i = 0; i < pairs.size(); i++) {
            PairSummary found = reference.get(i).summary();
            assertThat(found.counts()).as(found.source()).isEqualTo(pairs.get(i).expectedCounts());
            assertThat(found.verdict())
                    .as(found.source())
                    .isEqualTo(pairs.get(i).expectedVerdict());
        }
    }
}
