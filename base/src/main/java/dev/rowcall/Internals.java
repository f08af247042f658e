package dev.rowcall;

import dev.rowcall.internal.base.Cancellation;
import dev.rowcall.internal.base.Progress;
import dev.rowcall.internal.base.Side;
import dev.rowcall.internal.base.Sides;
import dev.rowcall.internal.catalog.Table;
import dev.rowcall.internal.diff.DiffJob;
import dev.rowcall.internal.diff.DiffPlan;
import dev.rowcall.internal.diff.spec.DiffSpec;
import dev.rowcall.internal.diff.spec.Endpoint;
import dev.rowcall.internal.match.MatchReport;
import dev.rowcall.internal.match.MatchSpec;
import dev.rowcall.internal.option.Budget;
import dev.rowcall.internal.option.Options;
import dev.rowcall.internal.project.ProjectFile;
import dev.rowcall.internal.project.Validation;
import dev.rowcall.internal.project.output.Outputs;
import dev.rowcall.internal.project.run.CheckFilter;
import dev.rowcall.internal.project.run.RunListener;
import dev.rowcall.internal.project.run.RunResults;
import dev.rowcall.internal.repair.RepairJob;
import dev.rowcall.internal.report.ResultView;
import dev.rowcall.internal.report.RowChoice;
import dev.rowcall.internal.report.files.ReportFiles;
import dev.rowcall.internal.result.ResultFile;
import dev.rowcall.internal.result.Summary;
import dev.rowcall.internal.watch.WatchNews;
import dev.rowcall.internal.watch.WatchSpec;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;

/**
 * For Rowcall's own command and server, which start the same jobs as any program does, but have parsed their options
 * already and show more of the results. It is no part of the public interface, and changes freely.
 *
 */
public final class Internals {
    private Internals() {}

    public static Monitor monitor(Cancellation cancellation) {
        return new Monitor(cancellation);
    }

    public static Comparison comparison(Sides<Endpoint> endpoints, DiffSpec spec) {
        return Comparison.of(endpoints, spec);
    }

    public static Comparison comparison(Validation validation) {
        return Project.comparison(validation);
    }

    public static Watch watch(Sides<? extends Endpoint> endpoints, WatchSpec spec, Consumer<WatchNews> listener) {
        return Watch.of(endpoints.map(Endpoint.class::cast), spec, listener);
    }

    public static WatchNews.Status status(WatchStatus status) {
        return status.news();
    }

    /** What a comparison would do. For a form in which tables can still be paired, it may hold no pair. */
    public static DiffPlan plan(Comparison comparison, boolean mayBeEmpty, Monitor monitor) {
        return look(comparison, monitor, job -> job.plan(mayBeEmpty));
    }

    public static List<Step> steps(Progress progress) {
        return Monitor.stepsOf(progress);
    }

    public static Sides<DiffJob.TableList> tableNames(Comparison comparison, Monitor monitor) {
        return look(comparison, monitor, DiffJob::tableNames);
    }

    public static Sides<Table> firstTables(Comparison comparison, Monitor monitor) {
        return look(comparison, monitor, DiffJob::firstTables);
    }

    private static <T> T look(Comparison comparison, Monitor monitor, Function<DiffJob, T> question) {
        return monitor.watch(Comparison.class, () -> {
            try (DiffJob job = comparison.job(monitor.cancellation())) {
                return question.apply(job);
            }
        });
    }

    public static Result result(Path file, Budget budget, Monitor monitor) {
        return Result.open(file, budget, monitor);
    }

    public static Summary summary(Result result) {
        return result.summary();
    }

    /** It stays the result's to close. */
    public static ResultFile rows(Result result) {
        return result.rows();
    }

    public static ResultView view(Result result, RowChoice choice) {
        return result.view(choice);
    }

    public static List<ReportFiles.Written> written(Result result) {
        return result.written();
    }

    public static Repair repair(
            Path result, Options options, Map<Integer, Set<Long>> picks, Function<Side, Optional<String>> passwords) {
        return Repair.of(result, options, picks, passwords);
    }

    public static RepairJob.Outline outline(RepairResult result) {
        return result.outline();
    }

    public static ReferenceCheck referenceCheck(Sides<? extends Endpoint> endpoints, MatchSpec spec) {
        return ReferenceCheck.of(endpoints.map(Endpoint.class::cast), spec);
    }

    public static MatchReport summary(ReferenceResult result) {
        return result.summary();
    }

    public static Project project(ProjectFile file, CheckFilter filter, List<Path> reports, RunListener listener) {
        return new Project((overrides, cancellation) -> file, Map.of(), filter, reports, listener);
    }

    public static RunResults results(ProjectResult result) {
        return result.results();
    }

    public static Outputs.Delivery delivery(ProjectResult result) {
        return result.delivery();
    }
}
