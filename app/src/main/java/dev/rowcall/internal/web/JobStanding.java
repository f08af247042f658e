package dev.rowcall.internal.web;

import dev.rowcall.internal.history.History;
import dev.rowcall.internal.history.JobRecords;
import dev.rowcall.internal.history.Point;
import dev.rowcall.internal.history.Run;
import dev.rowcall.internal.jobs.JobDefinition;
import dev.rowcall.internal.jobs.JobWatch;
import dev.rowcall.internal.jobs.ServerJob;
import dev.rowcall.internal.project.Timing;
import dev.rowcall.internal.watch.WatchNews;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Whether anything is wrong with a job, since when, and where. The names of the components are the API's JSON, in which a
 * text is empty where there is nothing to say.
 *
 * @param last the run that is going, or else the latest
 * @param finished the latest that has a verdict
 * @param since when that verdict first came
 * @param wrong what that run found wrong, the most first
 * @param watch where its watch stands, once that has started
 */
public record JobStanding(
        long id,
        String name,
        Run.Kind kind,
        String description,
        String schedule,
        String due,
        boolean saved,
        @Nullable Run last,
        @Nullable Run finished,
        String since,
        String overdueSince,
        List<Point> wrong,
        boolean watched,
        WatchNews.@Nullable Status watch) {

    static JobStanding of(ServerJob job, Site site) {
        History history = site.history();
        JobDefinition definition = job.definition();
        Optional<Run> last = site.runner()
                .going(job)
                .or(() -> history.latest(job.id(), 1).stream().findFirst());
        Optional<Run> finished = history.lastFinished(job.id());
        return new JobStanding(
                job.id(),
                job.name(),
                definition.kind(),
                definition.describe(),
                definition.timing().map(Timing::text).orElse(""),
                site.scheduler()
                        .due(job)
                        .map(time -> time.truncatedTo(ChronoUnit.SECONDS).toString())
                        .orElse(""),
                definition.saved(),
                last.orElse(null),
                finished.orElse(null),
                history.jobs().recall(job.id(), JobRecords.Fact.VERDICT_SINCE).orElse(""),
                history.jobs().recall(job.id(), JobRecords.Fact.OVERDUE_SINCE).orElse(""),
                finished.filter(run -> !run.wentWell()).map(history::points).orElse(List.of()).stream()
                        .filter(Point::isWrong)
                        .toList(),
                definition.watch().isPresent(),
                site.watches().of(job).flatMap(JobWatch::status).orElse(null));
    }

    public Optional<Run> running() {
        return Optional.ofNullable(last).filter(run -> run.state() == Run.State.RUNNING);
    }

    public boolean needsAttention() {
        return !overdueSince.isEmpty() || (finished != null && !finished.wentWell());
    }

    /** Those that need attention come first, then those that have never run. */
    public int rank() {
        return needsAttention() ? 0 : finished == null ? 1 : 2;
    }
}
