package dev.rowcall.internal.cli;

import dev.rowcall.internal.base.Resources;
import dev.rowcall.internal.base.Side;
import dev.rowcall.internal.base.Sides;
import dev.rowcall.internal.compare.DiffJob;
import dev.rowcall.internal.compare.Endpoint;
import dev.rowcall.internal.compare.Plan;
import dev.rowcall.internal.compare.Tuning;
import dev.rowcall.internal.option.Arity;
import dev.rowcall.internal.option.DiffOptions;
import dev.rowcall.internal.option.Option;
import dev.rowcall.internal.report.JsonRows;
import dev.rowcall.internal.report.PlanReport;
import dev.rowcall.internal.report.TextReport;
import dev.rowcall.internal.report.Wording;
import dev.rowcall.internal.result.PairSummary;
import dev.rowcall.internal.result.ResultFile;
import dev.rowcall.internal.result.RowFilter;
import dev.rowcall.internal.result.Summary;
import dev.rowcall.internal.result.SummaryJson;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** {@code rowcall diff}. */
final class DiffCommand implements Command {
    static final Option OUTPUT = Option.of(
                    "output", Arity.ONE, "FILE.rowcall", "Keep the result, with every row that is not in sync.")
            .withLetter('o');
    private static final Option PLAN =
            Option.flag("plan", "Show the mapping, the method and the SQL, without comparing.");

    @Override
    public String name() {
        return "diff";
    }

    @Override
    public String summary() {
        return "Compare two tables, queries or whole databases.";
    }

    @Override
    public List<String> parameters() {
        return List.of("SOURCE", "TARGET");
    }

    @Override
    public List<DiffOptions.Section> sections() {
        return Stream.concat(
                        DiffOptions.SECTIONS.stream(),
                        Stream.of(new DiffOptions.Section("Output", List.of(OUTPUT, Format.OPTION, PLAN))))
                .toList();
    }

    @Override
    public List<String> examples() {
        return """
                A place is a CSV, Parquet, SQLite or DuckDB file, or a URL that starts with
                postgresql://, mysql:// or mariadb://. A password comes from the URL, or from
                ROWCALL_SOURCE_PASSWORD and ROWCALL_TARGET_PASSWORD. An option marked [per side]
                also has the forms --source-NAME and --target-NAME.

                Exit status: 0 in sync, 1 out of sync or halted, 2 could not tell.

                Examples:
                  rowcall diff before.csv after.csv --key id
                  rowcall diff postgresql://app@db1/shop mariadb://app@db2/Shop -o shop.rowcall
                  rowcall diff orders.parquet shop.sqlite --table orders --tolerance total=0.01
                  rowcall diff $PRIMARY $REPLICA --time-column at --since 2h --recheck-after 30s
                """.lines().toList();
    }

    @Override
    public int run(Invocation invocation) throws IOException {
        Console console = invocation.console();
        Format format = Format.of(invocation.options());
        Sides<Endpoint> endpoints = Sides.of(side -> Endpoint.of(
                invocation.parameters().get(side == Side.SOURCE ? 0 : 1),
                Optional.ofNullable(console.environment().get("ROWCALL_" + side.name() + "_PASSWORD"))));
        try (DiffJob job =
                new DiffJob(endpoints, invocation.only(DiffOptions.all()), Tuning.DEFAULT, invocation.cancellation())) {
            return invocation.options().has(PLAN)
                    ? plan(job.plan(), format, console)
                    : compare(job, format, invocation);
        }
    }

    private static int plan(Plan plan, Format format, Console console) {
        console.print(
                format == Format.TEXT
                        ? new PlanReport(plan, console.outTerminal()).lines()
                        : List.of(SummaryJson.forPrograms(plan)));
        return plan.pairs().stream().anyMatch(pair -> pair.error() != null) ? Rowcall.FAILED : 0;
    }

    private static int compare(DiffJob job, Format format, Invocation invocation) throws IOException {
        Console console = invocation.console();
        Optional<Path> output = invocation.options().one(OUTPUT).map(invocation::path);
        Optional<Path> file = format == Format.JSONL ? output.or(() -> Optional.of(job.temporaryResult())) : output;
        Summary summary;
        try (ProgressLine unused = new ProgressLine(console, job.progress())) {
            summary = job.run(file, invocation::trace);
        }
        switch (format) {
            case TEXT ->
                console.print(
                        summary.comparedAnything() ? TextReport.lines(summary, console.outTerminal()) : List.of());
            case JSON -> console.print(List.of(SummaryJson.forPrograms(summary)));
            case JSONL -> printRows(summary, file.orElseThrow(), job.resources(), console);
        }
        Wording.warnings(summary).forEach(console::warn);
        summary.pairs().stream()
                .filter(pair -> pair.error() != null)
                .forEach(
                        pair -> console.error((summary.pairs().size() > 1 ? pair.source() + ": " : "") + pair.error()));
        if (format == Format.TEXT) {
            console.print(new NextStep(invocation, summary).lines());
        }
        return summary.verdict().exitStatus();
    }

    private static void printRows(Summary summary, Path file, Resources resources, Console console) throws IOException {
        if (summary.comparedAnything()) {
            try (ResultFile result = ResultFile.open(file, resources)) {
                JsonRows rows = new JsonRows(console.out());
                for (PairSummary pair : summary.pairs()) {
                    rows.write(result, pair, RowFilter.problems());
                }
            }
        }
    }
}
