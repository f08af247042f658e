package dev.rowcall.internal.cli;

import dev.rowcall.internal.base.Problem;
import dev.rowcall.internal.base.Words;
import dev.rowcall.internal.option.Arity;
import dev.rowcall.internal.option.DiffOptions;
import dev.rowcall.internal.option.Option;
import dev.rowcall.internal.option.Options;
import dev.rowcall.internal.project.Check;
import dev.rowcall.internal.project.Environment;
import dev.rowcall.internal.project.Identity;
import dev.rowcall.internal.project.Project;
import dev.rowcall.internal.project.output.Outputs;
import dev.rowcall.internal.project.run.CheckFilter;
import dev.rowcall.internal.project.run.CheckResult;
import dev.rowcall.internal.project.run.ProjectRun;
import dev.rowcall.internal.project.run.RunResults;
import dev.rowcall.internal.report.Visible;
import dev.rowcall.internal.result.SummaryJson;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** {@code rowcall run}. */
final class RunCommand implements Command {
    private static final Option FILTER = Option.of(
            "filter", Arity.MANY, "GLOB", "Run only checks whose name, or suite.case.name, fits. Repeatable.");
    private static final Option TAGS =
            Option.of("tags", Arity.LIST, "A,B", "Run only checks that have one of these tags.");
    private static final Option EXCLUDE_TAGS =
            Option.of("exclude-tags", Arity.LIST, "A,B", "Leave out checks that have one of these tags.");
    private static final Option LIST = Option.flag("list", "List the checks, and run none.");
    private static final Option REPORT = Option.of(
            "report",
            Arity.MANY,
            "FILE",
            "Write a report: .xml (JUnit), .trx, .json, .yaml, .xlsx or .html. Repeatable.");

    @Override
    public String name() {
        return "run";
    }

    @Override
    public String summary() {
        return "Run a project's validations, tests and reference checks.";
    }

    @Override
    public List<String> parameters() {
        return List.of("PROJECT.yaml");
    }

    @Override
    public List<DiffOptions.Section> sections() {
        return List.of(
                new DiffOptions.Section("Which checks", List.of(FILTER, TAGS, EXCLUDE_TAGS, LIST)),
                new DiffOptions.Section("Output", List.of(REPORT, Format.SUMMARY_OPTION)));
    }

    @Override
    public List<String> examples() {
        return """
                Exit status: 0 all passed, 1 some failed, 2 some could not tell, or none ran.

                Examples:
                  rowcall run checks.yaml
                  rowcall run checks.yaml --tags nightly --report junit.xml
                  rowcall run checks.yaml --filter "orders*" --list
                """.lines().toList();
    }

    @Override
    public int run(Invocation invocation) {
        Console console = invocation.console();
        Options options = invocation.options();
        Format format = Format.ofSummary(options);
        Project project = Project.read(
                invocation.path(invocation.parameters().get(0)),
                new Environment(console.environment()),
                invocation.cancellation());
        try (Outputs outputs = new Outputs(
                project, options.all(REPORT).stream().map(invocation::path).toList())) {
            List<Check> checks = select(project, options);
            project.warnings().forEach(console::warn);
            List<String> broken = checks.stream()
                    .flatMap(check -> check instanceof Check.Broken each ? Stream.of(each.message()) : Stream.empty())
                    .distinct()
                    .toList();
            broken.forEach(console::error);
            if (options.has(LIST)) {
                list(checks, format, console);
                return broken.isEmpty() ? 0 : Rowcall.FAILED;
            }
            outputs.claim();
            RunResults run = new ProjectRun(project, invocation.cancellation(), invocation::trace)
                    .run(checks, result -> {
                        if (format == Format.TEXT) {
                            console.print(RunText.of(result, console.outTerminal()));
                        }
                    });
            List<String> written = new ArrayList<>();
            List<Problem> failures = outputs.write(run, invocation.cancellation(), written::add);
            console.print(
                    format == Format.TEXT
                            ? RunText.of(run, console.outTerminal())
                            : List.of(SummaryJson.forPrograms(run)));
            written.forEach(what -> console.err().println("Wrote " + Visible.text(what)));
            failures.forEach(failure -> console.error(Problem.describe(failure)));
            return !failures.isEmpty() || run.worst() == CheckResult.Outcome.ERROR
                    ? Rowcall.FAILED
                    : run.worst() == CheckResult.Outcome.FAILED ? 1 : 0;
        }
    }

    private static List<Check> select(Project project, Options options) {
        List<Check> checks = project.checks().stream()
                .filter(new CheckFilter(options.all(FILTER), options.all(TAGS), options.all(EXCLUDE_TAGS))::accepts)
                .toList();
        if (checks.isEmpty()) {
            throw new Problem(
                    project.checks().isEmpty()
                            ? project.file() + " has nothing to run. Add Validations, Tests or Reference checks"
                            : "None of the project's "
                                    + Words.count(project.checks().size(), "check")
                                    + " fits the filter and the tags. See them with --list alone");
        }
        return checks;
    }

    private record Listed(String name, String suite, String testCase, List<String> tags) {}

    private record Listing(int format, List<Listed> checks) {}

    private static void list(List<Check> checks, Format format, Console console) {
        List<Identity> all = checks.stream().map(Check::identity).toList();
        console.print(
                format == Format.JSON
                        ? List.of(SummaryJson.forPrograms(new Listing(
                                RunResults.FORMAT,
                                all.stream()
                                        .map(each ->
                                                new Listed(each.name(), each.suite(), each.testCase(), each.tags()))
                                        .toList())))
                        : all.stream()
                                .map(each -> Visible.text(each.fullName())
                                        + (each.tags().isEmpty()
                                                ? ""
                                                : console.outTerminal().dim(Visible.text("  " + each.tags()))))
                                .toList());
    }
}
