package dev.rowcall.internal.project.run;

import static java.util.Objects.requireNonNullElseGet;

import dev.rowcall.internal.base.Cancellation;
import dev.rowcall.internal.base.Labels;
import dev.rowcall.internal.base.Parallel;
import dev.rowcall.internal.base.Problem;
import dev.rowcall.internal.base.Progress;
import dev.rowcall.internal.base.Scratch;
import dev.rowcall.internal.base.Words;
import dev.rowcall.internal.match.MatchReport;
import dev.rowcall.internal.match.MatchSummary;
import dev.rowcall.internal.match.MatchText;
import dev.rowcall.internal.option.Budget;
import dev.rowcall.internal.option.OptionNames;
import dev.rowcall.internal.project.Check;
import dev.rowcall.internal.project.DataTest;
import dev.rowcall.internal.project.OpenSources;
import dev.rowcall.internal.project.ProjectFile;
import dev.rowcall.internal.project.ReferenceCheckEntry;
import dev.rowcall.internal.project.Validation;
import dev.rowcall.internal.report.Coverage;
import dev.rowcall.internal.report.Terminal;
import dev.rowcall.internal.report.TextReport;
import dev.rowcall.internal.report.Visible;
import dev.rowcall.internal.report.Wording;
import dev.rowcall.internal.result.DiffVerdict;
import dev.rowcall.internal.result.PairSummary;
import dev.rowcall.internal.result.Summary;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Runs checks side by side. Whatever goes wrong in one is its own result, and stops no other. */
public final class ProjectRun {
    private final ProjectFile project;
    private final Cancellation cancellation;
    private final Consumer<RuntimeException> onFailure;
    private final Jobs jobs;
    private final Deque<OpenSources> idle = new ConcurrentLinkedDeque<>();

    /** Starts the jobs that a project names, as any other caller would. */
    public interface Jobs {
        Summary compare(Validation validation, Cancellation cancellation);

        MatchReport match(ReferenceCheckEntry check, Cancellation cancellation);
    }

    /** {@code onFailure} is shown what went wrong in a check, which its result only words. */
    public ProjectRun(ProjectFile project, Jobs jobs, Cancellation cancellation, Consumer<RuntimeException> onFailure) {
        this.project = project;
        this.jobs = jobs;
        this.cancellation = cancellation;
        this.onFailure = onFailure;
    }

    /** The listener is told of each result as it comes, by one thread at a time. */
    public RunResults run(List<Check> checks, Progress progress, Consumer<CheckResult> listener) {
        Instant started = Instant.now();
        List<Progress.Slot> steps = checks.stream()
                .map(check -> progress.add(check.identity().fullName()))
                .toList();
        try {
            // What a reference check proposes may serve a validation as its keys.
            boolean referencesFirst = checks.stream()
                    .anyMatch(check -> check instanceof Validation validation
                            && !validation.spec().mappingFiles().isEmpty());
            Map<Boolean, List<Integer>> turns = IntStream.range(0, checks.size())
                    .boxed()
                    .collect(Collectors.partitioningBy(
                            i -> referencesFirst && checks.get(i) instanceof ReferenceCheckEntry));
            Map<Integer, CheckResult> results = new ConcurrentSkipListMap<>();
            for (boolean first : List.of(true, false)) {
                Parallel.map(
                        turns.getOrDefault(first, List.of()),
                        project.threads(),
                        i -> {
                            Progress.Slot slot = steps.get(i);
                            slot.update("running", 0, 0);
                            CheckResult result = run(checks.get(i));
                            slot.end(Labels.of(result.result()), 0);
                            results.put(i, result);
                            synchronized (this) {
                                listener.accept(result);
                            }
                            return result;
                        },
                        () -> {});
            }
            return new RunResults(
                    RunResults.FORMAT,
                    project.name(),
                    started.truncatedTo(ChronoUnit.MILLIS).toString(),
                    Duration.between(started, Instant.now()).toMillis() / 1000.0,
                    List.copyOf(results.values()));
        } finally {
            idle.forEach(OpenSources::close);
        }
    }

    /** A timeout cancels all that the thread has open, so the next check opens its sources anew. */
    private CheckResult run(Check check) {
        Instant started = Instant.now();
        OpenSources open = requireNonNullElseGet(
                idle.pollFirst(),
                () -> new OpenSources(Budget.DEFAULT
                        .resources(Scratch.temporary(), new Cancellation())
                        .sharedBy(project.threads())));
        Cancellation own = open.resources().cancellation();
        own.onWait(cancellation::tellWait);
        Optional<Duration> timeout = check.identity().timeout();
        try (Cancellation.Hook unused = cancellation.onCancel(own::cancel);
                Cancellation.Hook unusedTimer = own.cancelAfter(timeout)) {
            return CheckResult.of(check, examine(check, open), started);
        } catch (RuntimeException e) {
            cancellation.check();
            onFailure.accept(e);
            return CheckResult.of(
                    check,
                    CheckResult.Finding.failure(own.isCancelled() ? timedOut(timeout.orElseThrow()) : e),
                    started);
        } finally {
            if (own.isCancelled()) {
                open.close();
            } else {
                idle.addFirst(open);
            }
        }
    }

    public static Problem timedOut(Duration timeout) {
        return Problem.temporary("Timed out after " + Words.duration(timeout) + ", and was cancelled");
    }

    private CheckResult.Finding examine(Check check, OpenSources open) {
        Cancellation own = open.resources().cancellation();
        if (check instanceof DataTest test) {
            CheckResult.Finding found = test.expectation().takesTwoSets()
                    ? new TwoSetTest(test, open).run()
                    : test.expectation().isOfColumns()
                            ? new ColumnTest(test, open).run()
                            : new SingleSetTest(test, open).run();
            return test.onlyWarns() && found.outcome() == CheckResult.Outcome.FAILED
                    ? new CheckResult.Finding(CheckResult.Outcome.WARNED, found.lines(), null)
                    : found;
        }
        if (check instanceof Validation validation) {
            return finding(jobs.compare(validation, own).reworded(OptionNames::asLabels));
        }
        if (check instanceof ReferenceCheckEntry reference) {
            MatchReport summary = jobs.match(reference, own);
            return CheckResult.Finding.of(
                    summary.verdict() != MatchSummary.Verdict.FAILED,
                    withWarnings(MatchText.lines(summary, Terminal.PLAIN), summary.warnings()));
        }
        return CheckResult.Finding.failure(((Check.Broken) check).problem());
    }

    private static CheckResult.Finding finding(Summary summary) {
        List<PairSummary> failed =
                summary.pairs().stream().filter(pair -> pair.error() != null).toList();
        List<String> lines = new ArrayList<>(failed.stream()
                .map(pair -> Visible.text(pair.source() + ": " + pair.error()))
                .toList());
        if (summary.verdict() == DiffVerdict.IN_SYNC) {
            lines.add(Wording.title(summary) + ": " + Wording.headline(summary) + ".");
            lines.addAll(Coverage.of(summary).lines());
        } else if (summary.comparedAnything()) {
            lines.addAll(TextReport.lines(summary, Terminal.PLAIN));
        }
        List<String> told = withWarnings(lines, Wording.warnings(summary));
        return summary.verdict().exitStatus() < 2
                ? CheckResult.Finding.of(summary.verdict() == DiffVerdict.IN_SYNC, told)
                : new CheckResult.Finding(
                        CheckResult.Outcome.ERROR,
                        told,
                        failed.isEmpty() ? Problem.Code.USAGE : failed.get(0).errorCode());
    }

    static List<String> withWarnings(List<String> lines, List<String> warnings) {
        return Stream.concat(
                        lines.stream(),
                        warnings.stream().map(warning -> "Warning: " + Visible.text(OptionNames.asLabels(warning))))
                .toList();
    }
}
