package dev.rowcall.internal.jobs;

import dev.rowcall.internal.base.Labels;
import dev.rowcall.internal.base.Names;
import dev.rowcall.internal.history.Point;
import dev.rowcall.internal.match.MatchReport;
import dev.rowcall.internal.match.MatchSummary;
import dev.rowcall.internal.match.MatchText;
import dev.rowcall.internal.project.run.RunResults;
import dev.rowcall.internal.report.Wording;
import dev.rowcall.internal.result.DiffVerdict;
import dev.rowcall.internal.result.PairSummary;
import dev.rowcall.internal.result.RowFilter;
import dev.rowcall.internal.result.StructureFinding;
import dev.rowcall.internal.result.Summary;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** What a run found. Unless it is an error, its headline holds counts and names, and no value. */
record RunFinding(String verdict, String headline, List<Point> pairs) {
    static final String ERROR = "error";

    static RunFinding failure(String message) {
        return new RunFinding(ERROR, message, List.of());
    }

    /** A pair that was open is not healed by the loss of its source. */
    static RunFinding of(long run, Summary summary, List<String> open) {
        List<String> vanished = open.stream()
                .filter(title -> summary.unmapped().target().stream()
                        .anyMatch(table -> title.equals(table) || title.endsWith(" → " + table)))
                .toList();
        List<Point> points = new ArrayList<>();
        long errors = summary.structureFindings().stream()
                .filter(StructureFinding::spoils)
                .count();
        if (summary.structure() != null) {
            points.add(Point.of(
                    run, "(structure)", Labels.of(errors > 0 ? DiffVerdict.OUT_OF_SYNC : DiffVerdict.IN_SYNC), errors));
        }
        for (PairSummary pair :
                summary.pairs().stream().filter(each -> !each.fillsNewTable()).toList()) {
            points.add(Point.of(
                    run,
                    pair.title(),
                    Labels.of(pair.verdict()),
                    RowFilter.problems().classes().stream()
                            .mapToLong(pair.counts()::of)
                            .sum()));
        }
        summary.unmapped().source().forEach(table -> points.add(Point.of(run, table, Point.MISSING, 0)));
        vanished.forEach(title -> points.add(Point.of(run, title, Point.MISSING, 0)));
        List<String> parts = new ArrayList<>(
                vanished.isEmpty()
                        ? List.of()
                        : List.of("The source no longer has " + Names.list(vanished) + ", which differed"));
        List<String> lost = Stream.concat(
                        summary.unmapped().source().stream(),
                        summary.pairs().stream()
                                .flatMap(pair ->
                                        pair.unmapped().source().stream().map(column -> pair.source() + "." + column)))
                .toList();
        List<String> failed = summary.pairs().stream()
                .filter(pair -> pair.error() != null)
                .map(PairSummary::source)
                .toList();
        if (!lost.isEmpty()) {
            parts.add("The target lacks " + Names.list(lost));
        }
        if (!failed.isEmpty()) {
            parts.add("Could not compare " + Names.list(failed));
        }
        Wording.structure(summary).map(Wording::capitalized).ifPresent(parts::add);
        if (!summary.pairs().isEmpty()) {
            parts.add(Wording.of(summary.total()));
        }
        return new RunFinding(
                Labels.of(
                        summary.verdict() == DiffVerdict.IN_SYNC && !vanished.isEmpty()
                                ? DiffVerdict.OUT_OF_SYNC
                                : summary.verdict()),
                String.join(". ", parts),
                points);
    }

    static RunFinding of(long run, MatchReport summary) {
        String verdict = summary.verdict() == MatchSummary.Verdict.FAILED ? "failed" : "passed";
        return new RunFinding(
                verdict,
                MatchText.counts(summary),
                List.of(Point.of(run, "rows still invalid", verdict, summary.remaining())));
    }

    static RunFinding of(long run, RunResults results) {
        String verdict = Labels.of(results.worst());
        return new RunFinding(
                verdict,
                results.counts(),
                List.of(Point.of(
                        run,
                        "tests that did not pass",
                        verdict,
                        results.results().size() - results.passing())));
    }

    RunFinding failingFor(String message) {
        return new RunFinding(ERROR, message, pairs);
    }

    /** Whether every pair was compared to its end. */
    boolean isComplete() {
        return verdict.endsWith("_sync")
                && pairs.stream().allMatch(pair -> pair.verdict().matches(".*_sync|skipped"));
    }
}
