package dev.rowcall.internal.web;

import dev.rowcall.internal.base.Problem;
import dev.rowcall.internal.history.History;
import dev.rowcall.internal.history.Run;
import dev.rowcall.internal.jobs.JobStates;
import dev.rowcall.internal.jobs.JobWatch;
import dev.rowcall.internal.jobs.JobWatches;
import dev.rowcall.internal.jobs.MatchRecords;
import dev.rowcall.internal.jobs.Roster;
import dev.rowcall.internal.jobs.Runner;
import dev.rowcall.internal.jobs.SavedComparisons;
import dev.rowcall.internal.jobs.Scheduler;
import dev.rowcall.internal.jobs.ServerJob;
import dev.rowcall.internal.jobs.Workspace;
import dev.rowcall.internal.result.SummaryJson;
import io.javalin.http.NotFoundResponse;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Clock;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/** The parts of a running server, which its pages and its API share. */
public record Site(
        Workspace workspace,
        Roster roster,
        History history,
        Runner runner,
        JobWatches watches,
        Scheduler scheduler,
        ReferenceLists references,
        boolean allowApply) {

    static Site of(Workspace workspace, History history, Clock clock, Consumer<String> log, boolean allowApply) {
        Roster roster = new Roster(workspace, history.jobs());
        for (ServerJob job : roster.jobs()) {
            try {
                job.definition()
                        .referenceCheck()
                        .ifPresent(check -> new MatchRecords(history).moveDecisions(job.id(), check));
            } catch (Problem e) {
                log.accept("The decisions of " + job.name() + " stay in the history until its next run: "
                        + Problem.describe(e));
            }
        }
        JobStates states = new JobStates(history, workspace, clock);
        Runner runner = new Runner(roster, states, log);
        return new Site(
                workspace,
                roster,
                history,
                runner,
                new JobWatches(roster, states),
                new Scheduler(workspace, roster, history, runner, clock),
                new ReferenceLists(),
                allowApply);
    }

    /** A job that is watched has its answer at hand. */
    Run start(ServerJob job) {
        watches.tick();
        return watches.of(job).map(JobWatch::keepResult).orElseGet(() -> runner.start(job));
    }

    MatchRecords matches() {
        return new MatchRecords(history);
    }

    SavedComparisons saved() {
        return new SavedComparisons(workspace, roster, history.jobs());
    }

    ServerJob job(String name) {
        return roster.named(name).orElseThrow(() -> new NotFoundResponse("There is no job named " + name));
    }

    /** Empty once the job has been removed, even if another has its name. */
    public Optional<ServerJob> jobOf(Run run) {
        return roster.numbered(run.jobId());
    }

    Run run(String id) {
        roster.jobs();
        return Optional.of(id)
                .filter(text -> text.matches("\\d{1,18}"))
                .flatMap(text -> history.run(Long.parseLong(text)))
                .orElseThrow(
                        () -> new NotFoundResponse("There is no run " + id + ". It may have passed its retention"));
    }

    List<JobStanding> standings() {
        return roster.jobs().stream().map(job -> JobStanding.of(job, this)).toList();
    }

    <T> T stored(Run run, Class<T> type) {
        try {
            return SummaryJson.parse(Files.readString(history.file(run.id(), ".json")), type);
        } catch (IOException e) {
            throw Problem.of("Run " + run.id() + " has no such result", e);
        }
    }
}
