package dev.rowcall.bench;

import java.util.List;

/**
 * Whether a large comparison writes no more to disk than a tiny one, which writes only what every run does. The kernel
 * does not count writes to a temporary folder that is held in memory.
 */
record DiskWrites(Diff large, Diff tiny) implements Trial {
    private static final long SLACK_BYTES = 1_000_000;

    @Override
    public List<Contender> contenders() {
        return List.of(large, tiny);
    }

    @Override
    public Outcome measure(Stopwatch stopwatch, int runs) {
        // The first run ever also builds Rowcall and unpacks its libraries.
        tiny.run(stopwatch);
        long fixed = tiny.run(stopwatch).reading().bytesWritten();
        Contender.Run run = large.run(stopwatch);
        long written = run.reading().bytesWritten();
        return new Outcome(
                run.method(),
                Outcome.megabytes(written) + " written",
                tiny.name(),
                Outcome.megabytes(fixed) + " written",
                "",
                "≤ " + Outcome.megabytes(SLACK_BYTES) + " more",
                written <= fixed + SLACK_BYTES,
                run.reading().peakBytes());
    }
}
