package dev.rowcall.internal.web;

import static java.util.stream.Collectors.joining;

import dev.rowcall.internal.history.Point;
import dev.rowcall.internal.history.Run;
import dev.rowcall.internal.watch.WatchNews;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;

/** Each job's last finished run, in Prometheus's text format. */
final class Metrics {
    private Metrics() {}

    static String of(Site site) {
        List<JobStanding> jobs = site.standings();
        List<Run> last =
                jobs.stream().flatMap(job -> Stream.ofNullable(job.finished())).toList();
        return gauge(
                        "rowcall_runs_going",
                        "Runs that have started and not ended.",
                        Stream.of(" " + site.runner().going()))
                + gauge(
                        "rowcall_job_ok",
                        "1 if the last run was in sync or passed.",
                        last.stream().map(run -> labels(run, "") + (run.wentWell() ? 1 : 0)))
                + gauge(
                        "rowcall_job_overdue",
                        "1 if it has not run when it should.",
                        jobs.stream()
                                .map(job -> "{name=" + quoted(job.name()) + "} "
                                        + (job.overdueSince().isEmpty() ? 0 : 1)))
                + gauge(
                        "rowcall_job_started_timestamp_seconds",
                        "When the last run started.",
                        last.stream()
                                .map(run -> labels(run, "")
                                        + Instant.parse(run.started()).getEpochSecond()))
                + gauge(
                        "rowcall_job_duration_seconds",
                        "How long the last run took.",
                        last.stream().map(run -> labels(run, "") + run.seconds()))
                + ofWatches(jobs)
                + gauge(
                        "rowcall_pair_differences",
                        "Rows that were not in sync in the last run. A pair that was not read has none.",
                        last.stream()
                                .flatMap(run -> differences(site.history().points(run)).entrySet().stream()
                                        .map(pair -> labels(run, ",pair=" + quoted(pair.getKey())) + pair.getValue())));
    }

    private static String ofWatches(List<JobStanding> jobs) {
        return gauge(
                        "rowcall_watch_drifted_keys",
                        "Keys that have differed for longer than the lag allowed.",
                        samples(jobs, status -> Optional.of(status.drifted())))
                + gauge(
                        "rowcall_watch_pending_keys",
                        "Keys that differ, and may only lag.",
                        samples(jobs, status -> Optional.of(status.pending())))
                + gauge(
                        "rowcall_watch_checked_keys",
                        "How often a key has been read again since the watch started.",
                        samples(jobs, status -> Optional.of(status.checked())))
                + gauge(
                        "rowcall_watch_current_timestamp_seconds",
                        "Every change before this time has been looked at. A watch without a baseline has none.",
                        samples(
                                jobs,
                                status -> Optional.ofNullable(status.currentAsOf())
                                        .map(time -> Instant.parse(time).getEpochSecond())));
    }

    private static Stream<String> samples(List<JobStanding> jobs, Function<WatchNews.Status, Optional<Long>> figure) {
        return jobs.stream()
                .flatMap(job -> Optional.ofNullable(job.watch()).flatMap(figure).stream()
                        .map(value -> "{name=" + quoted(job.name()) + "} " + value));
    }

    private static Map<String, Long> differences(List<Point> points) {
        Map<String, Long> sums = new TreeMap<>();
        points.forEach(point ->
                Optional.ofNullable(point.differences()).ifPresent(rows -> sums.merge(point.pair(), rows, Long::sum)));
        return sums;
    }

    private static String gauge(String name, String help, Stream<String> samples) {
        return "# HELP " + name + " " + help + "\n# TYPE " + name + " gauge\n"
                + samples.map(sample -> name + sample + "\n").collect(joining());
    }

    /** Prometheus keeps the label "job" for itself. */
    private static String labels(Run run, String more) {
        return "{name=" + quoted(run.job()) + more + "} ";
    }

    private static String quoted(String text) {
        return '"' + text.replace("\\", "\\\\").replace("\"", "\\\"").replace("\n", "\\n") + '"';
    }
}
