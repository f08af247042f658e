package dev.rowcall.bench;

import java.util.ArrayList;
import java.util.List;

/** The Markdown table of a run, and the exit status that goes with it. */
final class Report {
    static final int TARGET_MISSED = 1;
    static final int FAILED = 2;

    private final List<String> lines = new ArrayList<>();
    private int exitStatus;

    Report() {
        addLine("scenario", "method", "Rowcall", "baseline", "baseline is", "ratio", "target", "met", "peak memory");
        addLine("---", "---", "--:", "--:", "---", "--:", "--:", "---", "--:");
    }

    void add(Scenario scenario, Outcome outcome) {
        addLine(
                scenario.name(),
                outcome.method(),
                outcome.rowcall(),
                outcome.baseline(),
                outcome.baselineName(),
                outcome.ratio(),
                outcome.target(),
                outcome.met() ? "yes" : "**no**",
                Outcome.megabytes(outcome.peakBytes()));
        exitStatus = Math.max(exitStatus, outcome.met() ? 0 : TARGET_MISSED);
    }

    void addFailure(Scenario scenario) {
        addLine(scenario.name(), "", "", "", "", "", "", "**FAILED**", "");
        exitStatus = FAILED;
    }

    int exitStatus() {
        return exitStatus;
    }

    String markdown() {
        return String.join("\n", lines);
    }

    private void addLine(String... cells) {
        lines.add("| " + String.join(" | ", cells) + " |");
    }
}
