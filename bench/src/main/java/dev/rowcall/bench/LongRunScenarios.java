package dev.rowcall.bench;

import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/** What resuming and gentleness cost, and how well they keep their word, between two PostgreSQL databases. */
final class LongRunScenarios {
    private static final int MOST_ATTEMPTS = 3;
    private static final int PACED_SECONDS = 25;
    private static final Pattern LATENCY = Pattern.compile("latency average = ([\\d.]+) ms");

    private LongRunScenarios() {}

    static List<Scenario> all(long rows) {
        Table plain = new Table(rows, Table.Contents.PLAIN, Table.KeyType.BIGINT);
        Table equal = new Table(rows, Table.Contents.EQUAL, Table.KeyType.BIGINT);
        long rate = rows / PACED_SECONDS;
        return List.of(
                new Scenario(
                        Scenario.Group.LONG,
                        "checkpoints",
                        "a result that is kept range by range, against one that is kept at the end",
                        bench -> new Race(
                                kept(bench, plain),
                                diff(bench, plain)
                                        .with("--report", bench.file("rows.csv").toString())
                                        .named("no checkpoints"),
                                1.05)),
                new Scenario(
                        Scenario.Group.LONG,
                        "resume",
                        "resuming a run that was killed at 80% of its time, against the whole run",
                        bench -> resume(kept(bench, plain))),
                new Scenario(
                        Scenario.Group.GROWTH,
                        "growth-resume",
                        "the same with four times the rows",
                        bench -> resume(kept(bench, new Table(rows * 4, Table.Contents.PLAIN, Table.KeyType.BIGINT)))),
                new Scenario(
                        Scenario.Group.LONG,
                        "max-rate-full",
                        "rows a second under --max-rate",
                        bench -> new RateKept(diff(bench, plain).usingMethod("full"), rate)),
                new Scenario(
                        Scenario.Group.LONG,
                        "max-rate-vector",
                        "the same with hashes, on equal sides",
                        bench -> new RateKept(diff(bench, equal).usingMethod("vector"), rate)),
                new Scenario(
                        Scenario.Group.LONG,
                        "pgbench",
                        "pgbench's latency beside a gentle run, against that beside a default one",
                        bench -> {
                            Diff usual = diff(bench, equal);
                            return new Bystander(
                                    pgbench(bench),
                                    usual.with("--max-rate", Long.toString(rate), "--chunk-time", "200ms"),
                                    usual);
                        }));
    }

    private static Diff diff(Workbench bench, Table target) {
        return Diff.of(bench.tools(), bench.postgres(), bench.postgres(), target);
    }

    private static Diff kept(Workbench bench, Table target) {
        return diff(bench, target).with("-o", bench.file("long.rowcall").toString());
    }

    private static Trial resume(Diff whole) {
        return new Trial() {
            @Override
            public List<Contender> contenders() {
                return List.of(whole.with("--resume"), whole);
            }

            @Override
            public Outcome measure(Stopwatch stopwatch, int runs) {
                return new Race(
                                new Prepared(() -> interrupt(whole, stopwatch), whole.with("--resume")),
                                whole.named("the whole run"),
                                0.35)
                        .measure(stopwatch, runs);
            }
        };
    }

    /** The machine's speed drifts, so a run may end before its time is up. */
    private static void interrupt(Diff whole, Stopwatch stopwatch) {
        for (int attempt = 1; ; attempt++) {
            double seconds = whole.run(stopwatch).reading().seconds();
            try {
                stopwatch.time(
                        List.of(Command.of("timeout", "--foreground", "--signal=KILL", 0.8 * seconds)
                                .with(whole.command().words())),
                        137);
                return;
            } catch (BenchmarkFailure endedFirst) {
                if (attempt == MOST_ATTEMPTS) {
                    throw endedFirst;
                }
            }
        }
    }

    /** By the time that the pair spent on reading. */
    private record RateKept(Diff unpaced, long rate) implements Trial {
        @Override
        public List<Contender> contenders() {
            return List.of(unpaced.with("--max-rate", Long.toString(rate)));
        }

        @Override
        public Outcome measure(Stopwatch stopwatch, int runs) {
            Contender.Run run = contenders().get(0).run(stopwatch);
            double found = unpaced.expected().sourceRows()
                    / Diff.parse(run.reading().output())
                            .at("/pairs/0/work/seconds/read")
                            .asDouble();
            return new Outcome(
                    run.method(),
                    perSecond(found),
                    "--max-rate",
                    perSecond((double) rate),
                    Outcome.times(found / rate),
                    "0.9 to 1.1×",
                    Math.abs(found / rate - 1) <= 0.1,
                    run.reading().peakBytes());
        }

        private static String perSecond(double rows) {
            return String.format(Locale.ROOT, "%,.0f rows/s", rows);
        }
    }

    /** A steady 200 transactions a second, for about as long as the default run takes. */
    private static Command pgbench(Workbench bench) {
        Path program = bench.postgres().server().client().resolveSibling("pgbench");
        String url = bench.postgres().scratch("bystander").url();
        try (Stopwatch stopwatch = new Stopwatch(bench.tools().gnuTime())) {
            stopwatch.time(List.of(Command.of(program, "--initialize", "--quiet", "--scale=5", url)), 0);
        }
        return Command.of(program, "--no-vacuum", "--client=4", "--rate=200", "--time=6", url);
    }

    private record Bystander(Command pgbench, Diff gentle, Diff usual) implements Trial {
        @Override
        public List<Contender> contenders() {
            return List.of(gentle, usual, Baseline.running("pgbench", pgbench));
        }

        @Override
        public Outcome measure(Stopwatch stopwatch, int runs) {
            double alone = latency(stopwatch.time(List.of(pgbench), 0));
            double besideUsual = latency(stopwatch.time(List.of(pgbench, usual.command()), 0));
            Stopwatch.Reading reading = stopwatch.time(List.of(pgbench, gentle.command()), 0);
            return new Outcome(
                    "gentle",
                    milliseconds(latency(reading)),
                    "beside a default run; alone " + milliseconds(alone),
                    milliseconds(besideUsual),
                    Outcome.times(latency(reading) / besideUsual),
                    "none",
                    true,
                    reading.peakBytes());
        }

        private static double latency(Stopwatch.Reading reading) {
            return LATENCY.matcher(reading.output())
                    .results()
                    .map(found -> Double.parseDouble(found.group(1)))
                    .findFirst()
                    .orElseThrow(() -> new BenchmarkFailure("pgbench gave no latency:\n" + reading.output()));
        }

        private static String milliseconds(double time) {
            return String.format(Locale.ROOT, "%.1f ms", time);
        }
    }
}
