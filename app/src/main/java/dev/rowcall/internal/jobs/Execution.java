package dev.rowcall.internal.jobs;

import dev.rowcall.Internals;
import dev.rowcall.Monitor;
import dev.rowcall.ProjectResult;
import dev.rowcall.Step;
import dev.rowcall.internal.base.Cancellation;
import dev.rowcall.internal.base.PendingFile;
import dev.rowcall.internal.base.Progress;
import dev.rowcall.internal.diff.spec.DiffSpec;
import dev.rowcall.internal.history.History;
import dev.rowcall.internal.history.JobRecords;
import dev.rowcall.internal.history.Run;
import dev.rowcall.internal.match.MatchReport;
import dev.rowcall.internal.project.Check;
import dev.rowcall.internal.project.ReferenceCheckEntry;
import dev.rowcall.internal.project.Validation;
import dev.rowcall.internal.project.run.CheckFilter;
import dev.rowcall.internal.project.run.CheckResult;
import dev.rowcall.internal.project.run.RunListener;
import dev.rowcall.internal.project.run.RunResults;
import dev.rowcall.internal.result.Summary;
import dev.rowcall.internal.result.SummaryJson;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/**
 * One run at work: the job's checks, run as {@code rowcall run} runs them. It keeps a copy of what they found, and may be
 * watched and cancelled from other threads.
 */
public final class Execution {
    private final Run run;
    private final ServerJob job;
    private final History history;
    private final Cancellation cancellation = new Cancellation();
    private final Monitor monitor = Internals.monitor(cancellation);
    private volatile Optional<Progress> steps = Optional.empty();
    private Optional<RunFinding> found = Optional.empty();

    Execution(Run run, ServerJob job, History history) {
        this.run = run;
        this.job = job;
        this.history = history;
    }

    Run run() {
        return run;
    }

    Cancellation cancellation() {
        return cancellation;
    }

    public List<Step> steps() {
        return steps.map(Internals::steps).orElseGet(monitor::steps);
    }

    RunFinding perform(Roster roster, Instant now) {
        JobDefinition definition = roster.readAgain(job, cancellation);
        List<Check> checks = definition.checks().stream()
                .map(check -> forThisRun(check, now))
                .toList();
        ProjectResult result = Internals.project(
                        definition.project().with(checks), CheckFilter.NONE, List.of(), new Keeper())
                .run(monitor);
        RunResults results = Internals.results(result);
        if (definition.kind() == Run.Kind.TESTS) {
            PendingFile.write(history.file(run.id(), ".json"), SummaryJson.compact(results));
            found = Optional.of(RunFinding.of(run.id(), results));
        }
        RunFinding finding = found.orElseGet(
                () -> RunFinding.failure(results.results().get(0).headline()));
        return result.outputErrors().isEmpty() ? finding : finding.failingFor(String.join(". ", result.outputErrors()));
    }

    private Check forThisRun(Check check, Instant now) {
        JobRecords records = history.jobs();
        if (check instanceof Validation validation) {
            Optional<Instant> covered =
                    records.recall(job.id(), JobRecords.Fact.COVERED_UNTIL).map(Instant::parse);
            DiffSpec spec = run.scheduled() ? validation.spec().continuing(covered, now) : validation.spec();
            return validation.adapted(
                    spec.carrying(history.lastCompared(run), cancellation), history.file(run.id(), ".rowcall"));
        }
        if (check instanceof ReferenceCheckEntry entry) {
            new MatchRecords(history).moveDecisions(job.id(), entry);
            return entry.with(entry.spec().withGuesses());
        }
        return check;
    }

    private final class Keeper implements RunListener {

        @Override
        public void ended(CheckResult result) {}

        @Override
        public void started(Progress own) {
            steps = Optional.of(own);
        }

        @Override
        public void compared(Summary summary, Optional<Path> rows) {
            if (summary.comparedAnything()) {
                rows.filter(file -> !file.equals(history.file(run.id(), ".rowcall")))
                        .ifPresent(file -> PendingFile.copy(file, history.file(run.id(), ".rowcall")));
                found = Optional.of(RunFinding.of(run.id(), summary, history.openPairs(job.id())));
            }
        }

        @Override
        public void matched(MatchReport summary) {
            new MatchRecords(history).keep(run, job, summary);
            found = Optional.of(RunFinding.of(run.id(), summary));
        }

        @Override
        public boolean sharesOutputs() {
            return true;
        }
    }
}
