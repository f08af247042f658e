package dev.rowcall.internal.match;

import static java.util.stream.Collectors.joining;

import dev.rowcall.internal.base.Words;
import dev.rowcall.internal.mapping.Subject;
import dev.rowcall.internal.match.fuzzy.FuzzyMatcher;
import dev.rowcall.internal.match.fuzzy.Guess;
import dev.rowcall.internal.report.AlignedTable;
import dev.rowcall.internal.report.Terminal;
import dev.rowcall.internal.report.Visible;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** A summary for people: the verdict, the counts, and the values with most rows. */
public record MatchText(MatchSummary summary, Terminal terminal) {
    private static final int MOST_LISTED = 20;
    /** A guess that scores less than this is not worth a reader's glance. */
    private static final double WORTH_NAMING = 0.1;

    /** Each column in turn, and then the rows as a whole. */
    public static List<String> lines(MatchReport report, Terminal terminal) {
        List<String> lines = new ArrayList<>();
        for (MatchSummary column : report.columns()) {
            lines.addAll(new MatchText(column, terminal).lines());
            lines.addAll(report.columns().size() == 1 ? List.of() : List.of(""));
        }
        lines.addAll(report.columns().size() == 1 ? List.of() : List.of(verdict(report) + "  " + counts(report)));
        return lines;
    }

    private List<String> lines() {
        List<String> lines = new ArrayList<>(
                List.of(verdict() + "  " + Visible.text(title(summary)), "  " + counts(MatchReport.of(summary))));
        summary.coverage().lines().forEach(line -> lines.addAll(terminal.wrap("  ", line)));
        List<InvalidValue> listed = summary.values().stream().limit(MOST_LISTED).toList();
        if (listed.isEmpty()) {
            return lines;
        }
        AlignedTable table = new AlignedTable(column -> column == 0);
        lines.add("");
        for (InvalidValue value : listed) {
            String text = Terminal.cut(shown(value.subject()), terminal.width() / 3);
            String rows = Words.number(value.rows())
                    + (value.rows() == 1 && listed.get(0).rows() > 1 ? " row " : value.rows() == 1 ? " row" : " rows");
            table.add(List.of(rows, text, Visible.text(outcome(value))));
        }
        table.lines("  ").forEach(line -> lines.add(Terminal.cut(line, terminal.width())));
        if (summary.values().size() > listed.size()) {
            lines.add(terminal.dim("  and " + Words.count(summary.values().size() - listed.size(), "more value")));
        }
        return lines;
    }

    public static String title(MatchSummary summary) {
        return summary.columns().source() + " in " + summary.tables().source() + ", against "
                + summary.columns().target() + " in " + summary.tables().target();
    }

    /** As in "6 rows: 1 valid, 5 invalid, of which 4 corrected and 1 not". */
    public static String counts(MatchReport summary) {
        String counts = Words.count(summary.rows(), "row") + ": " + Words.number(summary.valid()) + " valid, "
                + Words.number(summary.invalid()) + " invalid";
        if (summary.invalid() == 0 || !summary.corrects()) {
            return counts;
        }
        return counts
                + (summary.remaining() == 0
                        ? " and all corrected"
                        : ", of which " + Words.number(summary.corrected()) + " corrected and "
                                + Words.number(summary.remaining()) + " not");
    }

    public static String score(double score) {
        return String.format(Locale.ROOT, "%.2f", score);
    }

    public static String verdict(MatchReport summary) {
        return switch (summary.verdict()) {
            case PASSED -> summary.rows() == 0 ? "No row was checked" : "Passed";
            case WARNED -> "Passed with a warning";
            case FAILED -> "Failed";
        };
    }

    private String verdict() {
        String word = verdict(MatchReport.of(summary));
        return switch (summary.verdict()) {
            case PASSED -> terminal.good(word);
            case WARNED -> terminal.caution(word);
            case FAILED -> terminal.bad(word);
        };
    }

    private static String shown(Subject subject) {
        String context = subject.context().stream().map(MatchText::shown).collect(joining(", "));
        return shown(subject.value()) + (context.isEmpty() ? "" : " [" + context + "]");
    }

    /** Quotes show the spaces at either end, which may be all that is wrong. */
    public static String shown(String value) {
        String start = Visible.text(Terminal.cut(value, FuzzyMatcher.LONGEST));
        return value.isEmpty() ? "(empty)" : value.equals(value.strip()) ? start : '"' + start + '"';
    }

    private String outcome(InvalidValue value) {
        if (value.lapsed().isPresent()) {
            return "to review: the reference no longer has " + value.lapsed().get();
        }
        Policy policy = summary.policy();
        String via = value.via(policy).map(waypoint -> ", like " + waypoint).orElse("");
        String score = value.score().map(MatchText::score).orElse("");
        boolean worthNaming = value.score().orElse(0.0) >= WORTH_NAMING
                && !value.runnersUp(policy).isEmpty();
        return switch (value.status(policy)) {
            case APPROVED -> "→ " + value.match(policy).orElseThrow() + "  (approved)";
            case CORRECTED -> "→ " + value.match(policy).orElseThrow() + "  (" + score + via + ")";
            case LEFT -> "left alone (approved" + via + ")";
            case TIE ->
                "a tie: "
                        + value.runnersUp(policy).stream()
                                .filter(Guess::tied)
                                .map(guess -> guess.entry().target())
                                .collect(joining(" | "));
            case UNSURE ->
                worthNaming
                        ? "unsure: " + value.runnersUp(policy).get(0).entry().target() + "?  ("
                                + score(value.runnersUp(policy).get(0).score()) + ")"
                        : "no match";
            case UNMATCHED -> policy.corrects() ? "no match" : "";
        };
    }
}
