package dev.rowcall.internal.jobs;

import dev.rowcall.internal.base.Cancellation;
import dev.rowcall.internal.base.Labels;
import dev.rowcall.internal.base.PendingFile;
import dev.rowcall.internal.base.Problem;
import dev.rowcall.internal.compare.DiffJob;
import dev.rowcall.internal.compare.Progress;
import dev.rowcall.internal.history.History;
import dev.rowcall.internal.history.Run;
import dev.rowcall.internal.match.MatchSummary;
import dev.rowcall.internal.match.MatchText;
import dev.rowcall.internal.match.StoredMatch;
import dev.rowcall.internal.match.Subject;
import dev.rowcall.internal.option.MatchOptions;
import dev.rowcall.internal.option.Options;
import dev.rowcall.internal.project.Check;
import dev.rowcall.internal.project.Project;
import dev.rowcall.internal.project.ReferenceCheck;
import dev.rowcall.internal.project.Validation;
import dev.rowcall.internal.project.run.CheckResult;
import dev.rowcall.internal.project.run.ProjectRun;
import dev.rowcall.internal.project.run.RunResults;
import dev.rowcall.internal.project.run.ValidationRun;
import dev.rowcall.internal.report.Wording;
import dev.rowcall.internal.result.PairSummary;
import dev.rowcall.internal.result.RowFilter;
import dev.rowcall.internal.result.Summary;
import dev.rowcall.internal.result.SummaryJson;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;

/** One run at work. It writes the run's result file, and may be watched and cancelled from other threads. */
public final class Execution {
    private final Run run;
    private final Job job;
    private final History history;
    private final Workspace workspace;
    private final Cancellation cancellation = new Cancellation();
    private final List<Step> ended = new CopyOnWriteArrayList<>();
    private volatile Optional<Progress> progress = Optional.empty();

    /**
     * One pair or test.
     *
     * @param expectedRows 0 if unknown
     */
    public record Step(String name, String state, long rows, long expectedRows) {}

    /** What a run found. Its headline holds counts, and no value. */
    record Finding(String verdict, String headline, List<History.Point> pairs) {}

    Execution(Run run, Job job, History history, Workspace workspace) {
        this.run = run;
        this.job = job;
        this.history = history;
        this.workspace = workspace;
    }

    Job job() {
        return job;
    }

    Cancellation cancellation() {
        return cancellation;
    }

    public List<Step> steps() {
        return progress.map(pairs -> Stream.of(
                                pairs.running().stream()
                                        .map(pair -> new Step(
                                                pair.name(),
                                                pair.phase().isEmpty() ? "starting" : pair.phase(),
                                                pair.rows(),
                                                pair.expectedRows())),
                                pairs.waiting().stream().map(name -> new Step(name, "waiting", 0, 0)),
                                pairs.ended().stream()
                                        .map(pair -> new Step(
                                                pair.source(),
                                                Labels.of(pair.verdict()),
                                                pair.counts().sourceRows()
                                                        + pair.counts().targetRows(),
                                                0)))
                        .flatMap(steps -> steps)
                        .toList())
                .orElse(List.copyOf(ended));
    }

    Finding perform(Instant now) {
        if (job.kind() == Run.Kind.TESTS) {
            return test();
        }
        Check check = job.checks().get(0);
        Cancellation own = new Cancellation();
        try (Cancellation.Hook unused = cancellation.onCancel(own::cancel);
                Cancellation.Hook unusedTimer = own.cancelAfter(check.identity().timeout())) {
            return check instanceof Validation validation
                    ? validate(validation, now, own)
                    : match((ReferenceCheck) check, own);
        } catch (Problem e) {
            throw own.isCancelled() && !cancellation.isCancelled()
                    ? new Problem(ProjectRun.timedOut(check.identity().timeout().orElseThrow()), e)
                    : e;
        }
    }

    private Finding validate(Validation given, Instant now, Cancellation own) {
        Optional<Instant> covered =
                history.recall(job.name(), History.Fact.COVERED_UNTIL).map(Instant::parse);
        Validation validation = run.scheduled()
                ? given.withScope(given.scope().map(options -> Intervals.continuing(options, covered, now)))
                : given;
        try (DiffJob diff = validation.job(own)) {
            progress = Optional.of(diff.progress());
            Summary summary =
                    ValidationRun.run(validation, diff, Optional.of(history.file(run.id(), ".rowcall")), failure -> {});
            if (!summary.comparedAnything()) {
                throw new Problem(summary.pairs().stream()
                        .map(PairSummary::error)
                        .filter(Objects::nonNull)
                        .findFirst()
                        .orElse("Nothing was compared"));
            }
            return new Finding(
                    Labels.of(summary.verdict()),
                    Wording.of(summary.total()),
                    summary.pairs().stream()
                            .map(pair -> new History.Point(
                                    run.id(),
                                    pair.title(),
                                    Labels.of(pair.verdict()),
                                    RowFilter.problems().classes().stream()
                                            .mapToLong(pair.counts()::of)
                                            .sum()))
                            .toList());
        }
    }

    /** A report is asked for, since only then are guesses made for every value. */
    private Finding match(ReferenceCheck check, Cancellation own) {
        Options reported = check.options()
                .with(
                        MatchOptions.REPORT,
                        history.file(run.id(), ".html").toAbsolutePath().toString());
        Options options = history.recall(job.name(), History.Fact.STRENGTH)
                .map(strength -> reported.with(MatchOptions.STRENGTH, strength))
                .orElse(reported);
        Map<Subject, String> approvals = history.approvals(job.name());
        MatchSummary summary = check.withOptions(options).job(own).run(approvals);
        PendingFile.write(
                history.file(run.id(), ".json"), SummaryJson.compact(StoredMatch.of(summary, approvals.keySet())));
        String verdict = summary.verdict() == MatchSummary.Verdict.FAILED ? "failed" : "passed";
        return new Finding(
                verdict,
                MatchText.counts(summary),
                List.of(new History.Point(run.id(), "rows still invalid", verdict, summary.remaining())));
    }

    /** Lists and templates are read anew, since the tables behind them may have changed. */
    private Finding test() {
        Project project = Project.read(job.project().file(), workspace.environment(), cancellation);
        List<Check> tests = Job.of(project, false).stream()
                .filter(each -> each.kind() == Run.Kind.TESTS)
                .flatMap(each -> each.checks().stream())
                .toList();
        RunResults results = new ProjectRun(project, cancellation, failure -> {})
                .run(tests, result -> ended.add(new Step(result.fullName(), Labels.of(result.result()), 0, 0)));
        PendingFile.write(history.file(run.id(), ".json"), SummaryJson.compact(results));
        String verdict = Labels.of(results.worst());
        return new Finding(
                verdict,
                results.counts(),
                List.of(new History.Point(
                        run.id(),
                        "tests that did not pass",
                        verdict,
                        tests.size() - results.count(CheckResult.Outcome.PASSED))));
    }
}
