package dev.rowcall.bench;

import java.util.List;
import java.util.Locale;

/** What Spark writes to bring the keys together, for each row of either side. */
record ShuffleCount(Diff rowcall) implements Trial {
    @Override
    public List<Contender> contenders() {
        return List.of(rowcall);
    }

    @Override
    public Outcome measure(Stopwatch stopwatch, int runs) {
        Contender.Run run = rowcall.run(stopwatch);
        long shuffled =
                Diff.parse(run.reading().output()).findPath("bytes_spilled").asLong();
        long rows = rowcall.expected().sourceRows() + rowcall.expected().targetRows();
        return new Outcome(
                run.method(),
                Outcome.megabytes(shuffled),
                "rows of both sides",
                String.format(Locale.ROOT, "%,d", rows),
                shuffled / rows + " bytes a row",
                "none",
                shuffled > 0,
                run.reading().peakBytes());
    }
}
