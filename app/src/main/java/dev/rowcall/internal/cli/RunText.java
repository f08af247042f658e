package dev.rowcall.internal.cli;

import dev.rowcall.internal.project.run.CheckResult;
import dev.rowcall.internal.project.run.RunResults;
import dev.rowcall.internal.report.Terminal;
import dev.rowcall.internal.report.Visible;
import java.util.ArrayList;
import java.util.List;

/** A run for people: a line for each check as it ends, then why some did not pass, then the counts. */
final class RunText {
    private RunText() {}

    static List<String> of(CheckResult result, Terminal terminal) {
        String time = result.seconds() < 1 ? "" : terminal.dim("  " + result.seconds() + " s");
        return List.of(word(result, terminal) + "  " + Visible.text(result.fullName()) + time);
    }

    static List<String> of(RunResults run, Terminal terminal) {
        List<String> lines = new ArrayList<>();
        for (CheckResult result : run.results()) {
            boolean passed = result.result() == CheckResult.Outcome.PASSED;
            List<String> told = result.message()
                    .lines()
                    .filter(line -> !passed || line.startsWith("Warning: "))
                    .toList();
            if (!told.isEmpty()) {
                lines.addAll(
                        List.of("", word(result, terminal) + "  " + terminal.bold(Visible.text(result.fullName()))));
                // A line that is indented is part of a table, which wrapping would ruin.
                told.forEach(line -> lines.addAll(
                        line.isEmpty()
                                ? List.of("")
                                : line.startsWith(" ")
                                        ? List.of("  " + line)
                                        : terminal.wrap("  ", Visible.text(line))));
            }
        }
        String counts = run.counts() + " in " + run.seconds() + " s";
        lines.addAll(List.of("", run.worst().letsPass() ? terminal.good(counts) : terminal.bad(counts)));
        return lines;
    }

    private static String word(CheckResult result, Terminal terminal) {
        return switch (result.result()) {
            case PASSED -> terminal.good("passed");
            case WARNED -> terminal.caution("warned");
            case FAILED -> terminal.bad("FAILED");
            case ERROR -> terminal.caution("ERROR ");
        };
    }
}
