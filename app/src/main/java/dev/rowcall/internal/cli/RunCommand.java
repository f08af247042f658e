package dev.rowcall.internal.cli;

import static java.util.stream.Collectors.toMap;

import dev.rowcall.Internals;
import dev.rowcall.ProjectResult;
import dev.rowcall.internal.base.Problem;
import dev.rowcall.internal.option.Arity;
import dev.rowcall.internal.option.DiffOptions;
import dev.rowcall.internal.option.Option;
import dev.rowcall.internal.option.Options;
import dev.rowcall.internal.project.Check;
import dev.rowcall.internal.project.Environment;
import dev.rowcall.internal.project.Identity;
import dev.rowcall.internal.project.ProjectFile;
import dev.rowcall.internal.project.run.CheckFilter;
import dev.rowcall.internal.project.run.CheckResult;
import dev.rowcall.internal.project.run.RunResults;
import dev.rowcall.internal.report.Visible;
import dev.rowcall.internal.result.SummaryJson;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** {@code rowcall run}. */
final class RunCommand implements Command {
    private static final Option FILTER = Option.of(
            "filter", Arity.MANY, "GLOB", "Run only checks whose name, or suite.case.name, fits. Repeatable.");
    private static final Option TAGS =
            Option.of("tags", Arity.LIST, "A,B", "Run only checks that have one of these tags.");
    private static final Option EXCLUDE_TAGS =
            Option.of("exclude-tags", Arity.LIST, "A,B", "Leave out checks that have one of these tags.");
    private static final Option VAR = Option.of(
            "var", Arity.MANY, "NAME=VALUE", "Give one of the project's Variables another value. Repeatable.");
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
                new DiffOptions.Section("Which checks", List.of(FILTER, TAGS, EXCLUDE_TAGS, VAR, LIST)),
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
        ProjectFile project = ProjectFile.read(
                invocation.path(invocation.parameters().get(0)),
                new Environment(console.environment(), variables(options)),
                invocation.cancellation());
        CheckFilter filter =
                new CheckFilter(options.all(FILTER), options.all(TAGS), options.all(EXCLUDE_TAGS), check -> true);
        List<Check> checks = filter.select(project);
        project.warnings().forEach(console::warn);
        List<String> broken = checks.stream()
                .flatMap(check -> check instanceof Check.Broken each
                        ? Stream.of(Problem.describe(each.problem()))
                        : Stream.empty())
                .distinct()
                .toList();
        broken.forEach(console::error);
        if (options.has(LIST)) {
            list(checks, format, console);
            return broken.isEmpty() ? 0 : Rowcall.FAILED;
        }
        ProjectResult result = invocation.run(line -> Internals.project(
                project,
                filter,
                options.paths(REPORT),
                ended -> line.aside(() -> {
                    console.print(format == Format.TEXT ? RunText.of(ended, console.outTerminal()) : List.of());
                    return ended;
                })));
        RunResults run = Internals.results(result);
        console.print(format == Format.TEXT ? RunText.of(run, console.outTerminal()) : List.of(result.toJson()));
        Internals.delivery(result).written().forEach(what -> console.err().println("Wrote " + Visible.text(what)));
        result.outputErrors().forEach(console::error);
        return !result.outputErrors().isEmpty() || run.worst() == CheckResult.Outcome.ERROR
                ? Rowcall.FAILED
                : result.passed() ? 0 : 1;
    }

    private static Map<String, String> variables(Options options) {
        if (!options.all(VAR).stream().allMatch(typed -> typed.contains("="))) {
            throw Problem.usage("--var needs NAME=VALUE");
        }
        return options.all(VAR).stream()
                .map(typed -> typed.split("=", 2))
                .collect(toMap(halves -> halves[0], halves -> halves[1], (earlier, later) -> later));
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
