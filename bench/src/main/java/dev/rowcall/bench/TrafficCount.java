package dev.rowcall.bench;

import dev.rowcall.testkit.LoopbackProxy;
import java.util.List;

/** Rowcall's bytes through a proxy, to and from both sides, as a share of the baseline's. One run of each suffices. */
record TrafficCount(LoopbackProxy proxy, Diff rowcall, Contender baseline, double atMost) implements Trial {
    @Override
    public List<Contender> contenders() {
        return List.of(rowcall, baseline);
    }

    @Override
    public Outcome measure(Stopwatch stopwatch, int runs) {
        long before = proxy.bytesMoved();
        Contender.Run run = rowcall.run(stopwatch);
        long ours = proxy.bytesMoved() - before;
        baseline.run(stopwatch);
        long theirs = proxy.bytesMoved() - before - ours;
        double share = (double) ours / theirs;
        return new Outcome(
                run.method(),
                Outcome.megabytes(ours),
                baseline.name(),
                Outcome.megabytes(theirs),
                Outcome.percent(share),
                "≤ " + Outcome.percent(atMost),
                share <= atMost,
                run.reading().peakBytes());
    }
}
