package dev.rowcall.internal.report;

import static java.util.Objects.requireNonNull;

import dev.rowcall.internal.base.Names;
import dev.rowcall.internal.base.Side;
import dev.rowcall.internal.base.Words;
import dev.rowcall.internal.result.CauseSummary;
import dev.rowcall.internal.result.ColumnSummary;
import dev.rowcall.internal.result.Counts;
import dev.rowcall.internal.result.PairDetails;
import dev.rowcall.internal.result.PairSummary;
import dev.rowcall.internal.result.ResultRow;
import dev.rowcall.internal.result.RowClass;
import dev.rowcall.internal.result.Summary;
import dev.rowcall.internal.result.Verdict;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;

/** A summary for people: the verdict, the counts, why columns differ, and a few rows. */
public final class TextReport {
    private static final int MOST_PAIRS_IN_DETAIL = 20;
    private static final int MOST_COLUMNS = 15;
    private static final int MOST_COLUMNS_OF_A_ROW = 4;

    private final Summary summary;
    private final Terminal terminal;
    private final List<String> lines = new ArrayList<>();

    private TextReport(Summary summary, Terminal terminal) {
        this.summary = summary;
        this.terminal = terminal;
    }

    public static List<String> lines(Summary summary, Terminal terminal) {
        TextReport report = new TextReport(summary, terminal);
        report.write();
        return report.lines;
    }

    static String sign(Verdict verdict, Terminal terminal) {
        return switch (verdict) {
            case IN_SYNC -> terminal.good("✓");
            case OUT_OF_SYNC, HALTED -> terminal.bad("✗");
            case ERROR -> terminal.bad("!");
            case SKIPPED -> terminal.dim("-");
        };
    }

    private void write() {
        String verdict = terminal.bold(Wording.of(summary.verdict()) + ".");
        String headline = Wording.headline(summary);
        paragraph(
                sign(summary.verdict(), terminal) + " ",
                verdict + " " + Character.toUpperCase(headline.charAt(0)) + headline.substring(1) + ".");
        for (Side side : Side.values()) {
            lines.add(terminal.dim("  " + side.label() + "  "
                    + Terminal.cut(Visible.text(summary.origin(side).label()), terminal.width() - 10)));
        }
        if (summary.pairs().size() > 1) {
            lines.add("");
            lines.addAll(new Overview(summary.pairs(), terminal).lines());
        }
        if (!summary.unmapped().source().isEmpty()) {
            lines.add("");
            paragraph(
                    "  ",
                    terminal.bad("Missing from the target:") + " "
                            + Visible.text(Names.list(summary.unmapped().source())));
        }
        List<PairSummary> notable = summary.pairs().stream()
                .filter(pair ->
                        pair.details() != null && (summary.pairs().size() == 1 || pair.verdict() != Verdict.IN_SYNC))
                .toList();
        notable.stream().limit(MOST_PAIRS_IN_DETAIL).forEach(this::pair);
        if (notable.size() > MOST_PAIRS_IN_DETAIL) {
            lines.add("");
            lines.add(terminal.dim(
                    "and " + Words.count(notable.size() - MOST_PAIRS_IN_DETAIL, "more table") + " with differences"));
        }
    }

    private void pair(PairSummary pair) {
        Counts counts = pair.counts();
        String key = pair.key().isEmpty()
                ? "no key, so whole rows were compared"
                : "key " + Visible.text(String.join(", ", pair.key()));
        lines.add("");
        paragraph("", terminal.bold(Visible.text(pair.title())) + " (" + key + ")");
        String rows = counts.sourceRows() == counts.targetRows()
                ? Words.count(counts.sourceRows(), "row") + " on each side"
                : Words.count(counts.sourceRows(), "row") + " in the source and " + Words.number(counts.targetRows())
                        + " in the target";
        paragraph(
                "  ",
                (pair.partial() ? "Halted, so these counts are partial. " : "") + rows
                        + (summary.pairs().size() > 1 ? ": " + Wording.of(counts) : "") + ".");
        if (summary.pairs().size() == 1) {
            paragraph("  ", "Method " + pair.method() + ": " + Visible.text(String.valueOf(pair.methodReason())) + ".");
        }
        if (!pair.unmapped().source().isEmpty()) {
            paragraph(
                    "  ",
                    terminal.bad("Columns missing from the target:") + " "
                            + Visible.text(Names.list(pair.unmapped().source())));
        }
        if (pair.recheck() != null) {
            paragraph("  ", Wording.of(pair.recheck()) + ".");
        }
        pair.findings().forEach(finding -> paragraph("  ", Visible.text(finding) + "."));
        long byRule =
                pair.columns().stream().mapToLong(ColumnSummary::matchedByRule).sum();
        if (byRule > 0) {
            paragraph(
                    "  ",
                    Words.count(byRule, "value") + " matched only through a rule, in "
                            + Visible.text(Names.list(pair.columns().stream()
                                    .filter(column -> column.matchedByRule() > 0)
                                    .map(ColumnSummary::source)
                                    .toList()))
                            + ".");
        }
        if (pair.suggestedKey() != null) {
            paragraph(
                    "  ", Visible.text(pair.suggestedKey()) + " looks unique on both sides, and would serve as a key.");
        }
        causes(pair);
        samples(pair, requireNonNull(pair.details()));
    }

    private void causes(PairSummary pair) {
        List<ColumnSummary> differing = pair.columns().stream()
                .filter(column -> column.different() > 0)
                .sorted(Comparator.comparing(column -> -column.different()))
                .toList();
        List<ColumnSummary> shown = differing.stream().limit(MOST_COLUMNS).toList();
        if (shown.isEmpty()) {
            return;
        }
        Function<ColumnSummary, String> name =
                column -> Terminal.cut(Visible.text(column.source()), terminal.width() / 4);
        int nameCells = shown.stream().map(name).mapToInt(Terminal::cells).max().orElse(0);
        int countCells = Words.number(shown.get(0).different()).length();
        lines.add("");
        for (ColumnSummary column : shown) {
            String label = name.apply(column);
            for (CauseSummary cause : column.causes()) {
                String lead = "  " + terminal.bold(Terminal.padRight(label, nameCells)) + "  "
                        + Terminal.padLeft(Words.number(cause.rows()), countCells) + "  ";
                paragraph(
                        lead,
                        Visible.text(Wording.of(cause)
                                + (cause.option() == null ? "" : " (accept with " + cause.option() + ")")));
                label = "";
            }
        }
        if (differing.size() > shown.size()) {
            lines.add(terminal.dim("  and " + Words.count(differing.size() - shown.size(), "more column")));
        }
    }

    private void samples(PairSummary pair, PairDetails details) {
        RowLines rows = new RowLines(details, terminal);
        int most = summary.pairs().size() == 1 ? 5 : 2;
        for (RowClass rowClass : RowClass.values()) {
            List<ResultRow> shown = details.samples().stream()
                    .filter(row -> row.rowClass() == rowClass)
                    .limit(most)
                    .toList();
            long total = pair.counts().of(rowClass);
            if (total > 0 && !shown.isEmpty()) {
                lines.add("");
                lines.add("  " + terminal.caution(Words.number(total) + " " + Wording.of(rowClass))
                        + (shown.size() < total ? terminal.dim(", such as") : ""));
                shown.forEach(row -> lines.addAll(rows.of(row, MOST_COLUMNS_OF_A_ROW)));
            }
        }
    }

    private void paragraph(String lead, String text) {
        lines.addAll(terminal.wrap(lead, text));
    }
}
