package dev.rowcall.bench;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.rowcall.testkit.Folder;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The {@code ./benchmark} command. */
@CommandLine.Command(
        name = "./benchmark",
        sortOptions = false,
        description =
                "Times Rowcall against baselines on generated data, checks its counts, and prints a Markdown table.",
        footer = {
            "",
            "Set ROWCALL to measure another command than ./rowcall.",
            "Exit status: 0 all targets met, 1 some missed, 2 a wrong answer or a failure."
        })
public final class Benchmark implements Callable<Integer> {
    private static final int FEWEST_ROWS = 100;

    // The table holds signs outside ASCII, which a machine with no locale would print as question marks.
    private final PrintStream out = new PrintStream(System.out, true, UTF_8);

    @Option(names = "--rows", paramLabel = "N", description = "Rows in the source. Default: ${DEFAULT-VALUE}.")
    private long rows = 5_000_000;

    @Option(
            names = "--runs",
            paramLabel = "N",
            description = "Timed runs after one warm-up. Default: ${DEFAULT-VALUE}.")
    private int runs = 3;

    @Option(names = "--keep", paramLabel = "DIR", description = "Keep the data here, and use what is there already.")
    private @Nullable Path keep;

    @Option(names = "--serve", description = "Prepare the data, print the commands, and wait until stopped.")
    private boolean serve;

    @Option(names = "--list", description = "List the scenarios.")
    private boolean list;

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            description = "Show this help.")
    boolean help;

    @Parameters(paramLabel = "SCENARIO", description = "Scenarios or groups. Default: speed and network.")
    private List<String> names = new ArrayList<>();

    public static void main(String[] arguments) {
        CommandLine command = new CommandLine(new Benchmark())
                .setExecutionExceptionHandler((failure, unused, parsed) -> {
                    explain(failure);
                    return Report.FAILED;
                });
        System.exit(command.execute(arguments));
    }

    @Override
    public Integer call() throws InterruptedException {
        if (rows < FEWEST_ROWS || runs < 1) {
            throw new BenchmarkFailure("--rows must be at least " + FEWEST_ROWS + ", and --runs at least 1.");
        }
        Scenarios scenarios = new Scenarios(rows);
        if (list) {
            scenarios
                    .all()
                    .forEach(each ->
                            out.printf("%-8s %-28s %s%n", each.group().label(), each.name(), each.description()));
            return 0;
        }
        List<Scenario> chosen = scenarios.choose(names);
        Tools tools = new Tools(Path.of(System.getProperty("rowcall.checkout", ".")));
        try (Workbench workbench =
                new Workbench(keep == null ? Folder.temporary("rowcall-bench-") : Folder.kept(keep), tools)) {
            closeWhenStopped(workbench::close);
            return serve ? serve(chosen, workbench) : measure(chosen, workbench);
        }
    }

    private int measure(List<Scenario> chosen, Workbench workbench) {
        Report report = new Report();
        try (Stopwatch stopwatch = new Stopwatch(workbench.tools().gnuTime())) {
            closeWhenStopped(stopwatch::close);
            for (Scenario scenario : chosen) {
                System.err.println(scenario.name() + ": " + scenario.description());
                try {
                    report.add(scenario, scenario.prepare().apply(workbench).measure(stopwatch, runs));
                } catch (BenchmarkFailure failure) {
                    explain(failure);
                    report.addFailure(scenario);
                }
            }
        }
        out.printf(
                Locale.ROOT,
                "%n%,d rows; times are medians of %d after a warm-up; %d cores, %d GiB, Java %s%n%n%s%n",
                rows,
                runs,
                Runtime.getRuntime().availableProcessors(),
                Workbench.machineMegabytes() / 1024,
                System.getProperty("java.version"),
                report.markdown());
        return report.exitStatus();
    }

    private int serve(List<Scenario> chosen, Workbench workbench) throws InterruptedException {
        for (Scenario scenario : chosen) {
            Trial trial = scenario.prepare().apply(workbench);
            out.println("## " + scenario.name() + ": " + scenario.description());
            for (Contender contender : trial.contenders()) {
                String line =
                        contender.commands().stream().map(Command::toString).collect(joining(" & "));
                out.println("# " + contender.name());
                out.println(contender.commands().size() > 1 ? "(" + line + "; wait)" : line);
            }
            out.println();
        }
        out.println(
                "# Ready. Stop with Ctrl-C, or: kill " + ProcessHandle.current().pid());
        Thread.sleep(Long.MAX_VALUE);
        return 0;
    }

    private static void closeWhenStopped(Runnable close) {
        Runtime.getRuntime().addShutdownHook(new Thread(close));
    }

    private static void explain(Exception failure) {
        if (failure instanceof BenchmarkFailure) {
            System.err.println("FAILED: " + failure.getMessage());
        } else {
            failure.printStackTrace(System.err);
        }
    }
}
