package dev.rowcall;

import dev.rowcall.internal.base.Cancellation;
import dev.rowcall.internal.diff.spec.Endpoint;
import dev.rowcall.internal.match.MatchReport;
import dev.rowcall.internal.project.Check;
import dev.rowcall.internal.project.Environment;
import dev.rowcall.internal.project.ProjectFile;
import dev.rowcall.internal.project.ReferenceCheckEntry;
import dev.rowcall.internal.project.Validation;
import dev.rowcall.internal.project.output.Outputs;
import dev.rowcall.internal.project.run.CheckFilter;
import dev.rowcall.internal.project.run.ProjectRun;
import dev.rowcall.internal.project.run.RunListener;
import dev.rowcall.internal.project.run.RunResults;
import dev.rowcall.internal.result.Summary;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.stream.Stream;

/** Runs the validations, tests and reference checks of a project file, and writes the outputs that it names. */
public final class Project implements Job<ProjectResult> {
    private final BiFunction<Map<String, String>, Cancellation, ProjectFile> file;
    private final Map<String, String> overrides;
    private final CheckFilter filter;
    private final List<Path> reports;
    private final RunListener listener;

    Project(
            BiFunction<Map<String, String>, Cancellation, ProjectFile> file,
            Map<String, String> overrides,
            CheckFilter filter,
            List<Path> reports,
            RunListener listener) {
        this.overrides = overrides;
        this.file = file;
        this.filter = filter;
        this.reports = reports;
        this.listener = listener;
    }

    /** The file is read at each run. Its variables are those of this process. */
    public static Project of(Path file) {
        return of(file, System.getenv());
    }

    /** With the values for the variables that it names, such as passwords. */
    public static Project of(Path file, Map<String, String> variables) {
        Map<String, String> environment = Map.copyOf(variables);
        return new Project(
                (overrides, cancellation) ->
                        ProjectFile.read(file, new Environment(environment, overrides), cancellation),
                Map.of(),
                CheckFilter.NONE,
                List.of(),
                result -> {});
    }

    /** Gives one of the project's own {@code Variables} another value. */
    public Project variable(String name, String value) {
        Map<String, String> more = new HashMap<>(overrides);
        more.put(name, value);
        return new Project(file, more, filter, reports, listener);
    }

    /** Only the checks whose name, or {@code suite.case.name}, fits one of these globs. */
    public Project filter(String... globs) {
        return with(new CheckFilter(List.of(globs), filter.tags(), filter.excludedTags(), filter.sort()));
    }

    /** Only the checks that have one of these tags. */
    public Project tags(String... tags) {
        return with(new CheckFilter(filter.globs(), List.of(tags), filter.excludedTags(), filter.sort()));
    }

    public Project excludeTags(String... tags) {
        return with(new CheckFilter(filter.globs(), filter.tags(), List.of(tags), filter.sort()));
    }

    /** Adds a report, in the format that its name ends in. */
    public Project report(Path report) {
        return new Project(
                file,
                overrides,
                filter,
                Stream.concat(reports.stream(), Stream.of(report)).toList(),
                listener);
    }

    /** Whatever goes wrong in one check is its own result, and stops no other. */
    @Override
    public ProjectResult run(Monitor monitor) {
        return monitor.watch(Project.class, () -> {
            ProjectFile project = file.apply(overrides, monitor.cancellation());
            try (Outputs outputs = new Outputs(project, reports)) {
                List<Check> checks = filter.select(project);
                if (!listener.sharesOutputs()) {
                    outputs.claim();
                }
                RunResults run = new ProjectRun(
                                project, new Starter(monitor, listener), monitor.cancellation(), monitor::tellFailure)
                        .run(checks, monitor.progress(), listener::ended);
                return new ProjectResult(
                        run,
                        listener.sharesOutputs()
                                ? outputs.claimAndWrite(run, monitor.cancellation())
                                : outputs.write(run, monitor.cancellation()));
            }
        });
    }

    private Project with(CheckFilter other) {
        return new Project(file, overrides, other, reports, listener);
    }

    static Comparison comparison(Validation validation) {
        Comparison comparison = Comparison.of(validation.sources().map(Endpoint.class::cast), validation.spec())
                .countsOnly();
        for (Path report : validation.reports()) {
            comparison = comparison.report(report);
        }
        return validation.result().map(comparison::output).orElse(comparison);
    }

    private record Starter(Monitor whole, RunListener listener) implements ProjectRun.Jobs {
        private Monitor monitor(Cancellation cancellation) {
            Monitor own = new Monitor(cancellation).onFailure(whole::tellFailure);
            listener.started(own.progress());
            return own;
        }

        @Override
        public Summary compare(Validation validation, Cancellation cancellation) {
            try (Result result = comparison(validation).run(monitor(cancellation))) {
                listener.compared(result.summary(), result.file());
                return result.summary();
            }
        }

        @Override
        public MatchReport match(ReferenceCheckEntry check, Cancellation cancellation) {
            MatchReport summary = ReferenceCheck.of(check.sources().map(Endpoint.class::cast), check.spec())
                    .run(monitor(cancellation))
                    .summary();
            listener.matched(summary);
            return summary;
        }
    }
}
