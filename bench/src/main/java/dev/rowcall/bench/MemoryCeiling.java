package dev.rowcall.bench;

import java.util.List;

/** Whether one run finishes below a limit on resident memory. */
record MemoryCeiling(Contender rowcall, long limitBytes) implements Trial {
    @Override
    public List<Contender> contenders() {
        return List.of(rowcall);
    }

    @Override
    public Outcome measure(Stopwatch stopwatch, int runs) {
        Contender.Run run = rowcall.run(stopwatch);
        long peak = run.reading().peakBytes();
        return new Outcome(
                run.method(),
                Outcome.seconds(run.reading().seconds()),
                "",
                "",
                "",
                "peak < " + Outcome.megabytes(limitBytes),
                peak < limitBytes,
                peak);
    }
}
