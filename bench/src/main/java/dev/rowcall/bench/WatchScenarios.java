package dev.rowcall.bench;

import java.util.List;
import java.util.Locale;
import java.util.function.DoubleFunction;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The figures of one watch under writes, which is run for the first of them that is asked for. */
final class WatchScenarios {
    private final long rows;
    private WatchedReplica.@Nullable Figures figures;

    WatchScenarios(long rows) {
        this.rows = rows;
    }

    List<Scenario> all() {
        double lag = (double) WatchedReplica.MAX_LAG.toSeconds();
        return List.of(
                scenario(
                        "watch-alarms",
                        "false alarms beside a logical replica under writes",
                        found -> outcome(
                                found,
                                Long.toString(found.falseAlarms()),
                                String.format(Locale.ROOT, "%,.0f changes a second", found.changesPerSecond()),
                                "",
                                "",
                                "0",
                                found.falseAlarms() == 0)),
                scenario(
                        "watch-delay",
                        "the longest time from planted drift to its report",
                        found -> outcome(
                                found,
                                Outcome.seconds(found.longestDelay()),
                                "--max-lag",
                                Outcome.seconds(lag),
                                "+" + Outcome.seconds(found.longestDelay() - lag),
                                "≤ +2 s",
                                found.longestDelay() <= lag + 2)),
                scenario(
                        "watch-memory",
                        "resident memory at the end, against that half way",
                        found -> outcome(
                                found,
                                Outcome.megabytes(found.lastBytes()),
                                "half way",
                                Outcome.megabytes(found.halfwayBytes()),
                                Outcome.times((double) found.lastBytes() / found.halfwayBytes()),
                                "flat, < 400 MB",
                                found.peakBytes() < 400_000_000 && found.lastBytes() < 1.1 * found.halfwayBytes())),
                scenario(
                        "watch-reads",
                        "rows that both servers read for it, against the rows changed",
                        found -> ratio(
                                found,
                                found.rowsRead(),
                                found.rowsChanged(),
                                "rows changed",
                                5,
                                amount -> String.format(Locale.ROOT, "%,.0f", amount))),
                scenario(
                        "watch-gate",
                        "a continued --until-settled, against a whole diff; both less their start-up",
                        found ->
                                ratio(found, found.gateSeconds(), found.diffSeconds(), "diff", 0.1, Outcome::seconds)));
    }

    private Scenario scenario(String name, String description, Function<WatchedReplica.Figures, Outcome> reading) {
        return new Scenario(Scenario.Group.WATCH, name, description, bench -> new Trial() {
            @Override
            public List<Contender> contenders() {
                return List.of();
            }

            @Override
            public Outcome measure(Stopwatch stopwatch, int runs) {
                figures = figures != null ? figures : WatchedReplica.measure(bench, stopwatch, rows);
                return reading.apply(figures);
            }
        });
    }

    private static Outcome ratio(
            WatchedReplica.Figures found,
            double own,
            double other,
            String otherName,
            double atMost,
            DoubleFunction<String> spelling) {
        return outcome(
                found,
                spelling.apply(own),
                otherName,
                spelling.apply(other),
                Outcome.times(own / other),
                "≤ " + Outcome.times(atMost),
                own / other <= atMost);
    }

    private static Outcome outcome(
            WatchedReplica.Figures found,
            String own,
            String baselineName,
            String baseline,
            String ratio,
            String target,
            boolean met) {
        return new Outcome("log", own, baselineName, baseline, ratio, target, met, found.peakBytes());
    }
}
