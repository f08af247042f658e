package dev.rowcall.internal.web;

import static java.util.stream.Collectors.groupingBy;

import dev.rowcall.internal.base.Words;
import dev.rowcall.internal.history.AlertQueue;
import dev.rowcall.internal.history.Run;
import dev.rowcall.internal.jobs.JobWatch;
import dev.rowcall.internal.result.DiffVerdict;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What the home page shows, and keeps up to date. */
public record Board(List<JobStanding> jobs, List<Run> runs, List<String> troubles) {
    private static final int LISTED_RUNS = 10;

    static Board of(Site site) {
        return new Board(
                site.standings().stream()
                        .sorted(Comparator.comparing(JobStanding::rank))
                        .toList(),
                site.history().latest(LISTED_RUNS),
                troubles(site));
    }

    static List<String> troubles(Site site) {
        Map<String, List<AlertQueue.Delivery>> waiting = site.history().alerts().waiting().stream()
                .collect(groupingBy(AlertQueue.Delivery::channel, TreeMap::new, Collectors.toList()));
        Stream<String> undelivered = waiting.values().stream()
                .filter(queue -> queue.get(0).attempts() > 0)
                .map(queue -> Words.count(queue.size(), "alert") + " not yet sent, the first from "
                        + Views.time(queue.get(0).news().time()) + ": "
                        + queue.get(0).failure());
        Stream<String> strengths =
                site.roster().jobs().stream().flatMap(job -> site.matches().lostStrength(job).stream());
        Stream<String> watches = site.roster().jobs().stream()
                .flatMap(job -> site
                        .watches()
                        .of(job)
                        .flatMap(JobWatch::status)
                        .filter(status -> status.verdict() == DiffVerdict.ERROR
                                && !status.troubles().isEmpty())
                        .map(status -> job.name() + " is not current")
                        .stream());
        return Stream.of(site.workspace().troubles().stream(), undelivered, strengths, watches)
                .flatMap(Function.identity())
                .toList();
    }

    public String headline() {
        long wrong = count(0);
        if (wrong > 0) {
            return wrong + " of " + Words.count(jobs.size(), "job") + (wrong == 1 ? " needs" : " need") + " attention";
        }
        if (!troubles.isEmpty()) {
            return "The settings need attention";
        }
        return jobs.isEmpty()
                ? "Jobs"
                : count(2) == 0
                        ? "Nothing has run yet"
                        : count(1) == 0
                                ? "All is well"
                                : "Nothing wrong so far; " + Words.count(count(1), "job") + " not yet run";
    }

    /** The verdict whose colour the headline takes. */
    public String tone() {
        return count(0) > 0 || !troubles.isEmpty() ? "failed" : count(2) > 0 && count(1) == 0 ? "passed" : "";
    }

    private long count(int rank) {
        return jobs.stream().filter(job -> job.rank() == rank).count();
    }
}
