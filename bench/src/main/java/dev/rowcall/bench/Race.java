package dev.rowcall.bench;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** Rowcall's median wall time, as a multiple of the quickest baseline's. */
record Race(Contender rowcall, List<Contender> baselines, double atMost) implements Trial {
    Race(Contender rowcall, Contender baseline, double atMost) {
        this(rowcall, List.of(baseline), atMost);
    }

    private record Lane(Contender contender, List<Contender.Run> runs) {
        double medianSeconds() {
            double[] sorted = runs.stream()
                    .mapToDouble(run -> run.reading().seconds())
                    .sorted()
                    .toArray();
            return (sorted[(sorted.length - 1) / 2] + sorted[sorted.length / 2]) / 2;
        }
    }

    @Override
    public List<Contender> contenders() {
        return Stream.concat(Stream.of(rowcall), baselines.stream()).toList();
    }

    @Override
    public Outcome measure(Stopwatch stopwatch, int runs) {
        List<Lane> lanes = contenders().stream()
                .map(contender -> new Lane(contender, new ArrayList<>()))
                .toList();
        // Round 0 warms up. Taking turns spreads any drift in the machine's speed over all contenders.
        for (int round = 0; round <= runs; round++) {
            List<String> times = new ArrayList<>();
            for (Lane lane : lanes) {
                Contender.Run run = lane.contender().run(stopwatch);
                times.add(lane.contender().name() + " "
                        + Outcome.seconds(run.reading().seconds()));
                if (round > 0) {
                    lane.runs().add(run);
                }
            }
            System.err.println((round == 0 ? "  warm-up: " : "  run " + round + ": ") + String.join(", ", times));
        }
        Lane ours = lanes.get(0);
        Lane best = Collections.min(lanes.subList(1, lanes.size()), Comparator.comparingDouble(Lane::medianSeconds));
        double ratio = ours.medianSeconds() / best.medianSeconds();
        return new Outcome(
                ours.runs().stream()
                        .map(Contender.Run::method)
                        .filter(method -> !method.equals("Rowcall"))
                        .distinct()
                        .collect(joining(", ")),
                Outcome.seconds(ours.medianSeconds()),
                best.contender().name(),
                Outcome.seconds(best.medianSeconds()),
                Outcome.times(ratio),
                "≤ " + Outcome.times(atMost),
                ratio <= atMost,
                ours.runs().stream()
                        .mapToLong(run -> run.reading().peakBytes())
                        .max()
                        .orElseThrow());
    }
}
