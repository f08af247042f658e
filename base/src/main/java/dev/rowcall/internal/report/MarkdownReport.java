package dev.rowcall.internal.report;

import static java.util.stream.Collectors.joining;

import dev.rowcall.internal.base.Sides;
import dev.rowcall.internal.base.Words;
import dev.rowcall.internal.result.PairDetails;
import dev.rowcall.internal.result.PairSummary;
import dev.rowcall.internal.result.ResultRow;
import dev.rowcall.internal.result.RowStatus;
import dev.rowcall.internal.result.Summary;
import java.io.IOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.text.StringEscapeUtils;

/** A summary with a few rows, in GitHub's Markdown: for a pull request, a ticket or a job's summary. */
public final class MarkdownReport {
    private static final int ROWS_PER_CLASS = 10;
    private static final int MOST_TABLES_WITH_ROWS = 20;
    private static final int MOST_COLUMNS = 12;

    /** GitHub takes 65,536 in a comment. The rest is for the lines that say what is not shown, and for those that a job adds. */
    private static final int MOST_CHARACTERS = 56_000;

    private static final int MOST_IN_A_LIST = 14_000;
    private static final int MOST_UNFOLDED = 15;
    private static final int LONGEST_NOTICE = 1500;
    private static final int VALUE_CELLS = 80;
    private static final Pattern PUNCTUATION =
            Pattern.compile("[\\\\`*\\[\\]<>|&~#$!@]|(?<![\\p{L}\\p{N}])_|_(?![\\p{L}\\p{N}])");
    private static final Pattern BACKTICKS = Pattern.compile("`+");

    private final ResultView view;
    private final List<String> lines = new ArrayList<>();

    private MarkdownReport(ResultView view) {
        this.view = view;
    }

    public static void write(ResultView view, Writer out) throws IOException {
        MarkdownReport report = new MarkdownReport(view);
        Summary summary = view.summary();
        report.verdict(summary);
        report.tables(summary);
        report.causes(summary);
        report.notes();
        report.rows();
        out.write(String.join("\n", report.lines) + "\n");
    }

    private void verdict(Summary summary) {
        lines.add("# " + Wording.title(summary));
        block(text(Wording.capitalized(Wording.headline(summary))) + ".");
        block("- Source: " + code(summary.source().label()));
        lines.add("- Target: " + code(summary.target().label()));
        lines.add("- Started: " + summary.started());
        List<Notice> gaps = view.notices().stream()
                .filter(notice -> notice.kind().isGap())
                .sorted(Comparator.comparing(Notice::kind))
                .toList();
        listed(gaps.subList(0, Math.min(gaps.size(), MOST_UNFOLDED)), this::notice, "note");
        if (gaps.size() > MOST_UNFOLDED) {
            folded(Words.count(gaps.size() - MOST_UNFOLDED, "more note") + " on what the verdict covers", () -> {
                lines.add("");
                listed(gaps.subList(MOST_UNFOLDED, gaps.size()), this::notice, "note");
            });
        }
    }

    private void notice(Notice notice) {
        lines.add(
                "- **" + notice.kind().title() + "**: " + text(StringUtils.abbreviate(notice.line(), LONGEST_NOTICE)));
    }

    private void notes() {
        List<Notice> others =
                view.notices().stream().filter(notice -> !notice.kind().isGap()).toList();
        if (!others.isEmpty()) {
            foldedIf(others.size() > MOST_UNFOLDED, Words.count(others.size(), "note"), () -> {
                lines.add("");
                listed(others, this::notice, "note");
            });
        }
    }

    /** Those that are not in sync come first. */
    private void tables(Summary summary) {
        List<PairSummary> all = summary.pairs().stream()
                .sorted(Comparator.comparing(summary::verdictOf).reversed())
                .toList();
        long wrong = all.stream()
                .filter(pair -> summary.verdictOf(pair).exitStatus() > 0)
                .count();
        int shown = all.size() <= MOST_UNFOLDED ? all.size() : (int) Math.min(MOST_UNFOLDED, wrong);
        tables(all.subList(0, shown), summary);
        if (shown < all.size()) {
            folded(
                    Words.count(all.size() - shown, shown == 0 ? "table" : "more table")
                            + (wrong > shown ? "" : ", in sync"),
                    () -> tables(all.subList(shown, all.size()), summary));
        }
    }

    private void tables(List<PairSummary> pairs, Summary summary) {
        if (pairs.isEmpty()) {
            return;
        }
        List<RowStatus> classes = Wording.classes(summary.total());
        table(Stream.concat(Stream.of("table", "verdict"), classes.stream().map(Wording::of)));
        listed(
                pairs,
                pair -> row(Stream.concat(
                        Stream.of(text(pair.title()), Wording.of(summary.verdictOf(pair))),
                        classes.stream()
                                .map(rowClass -> pair.details() == null
                                        ? ""
                                        : Words.number(pair.counts().of(rowClass))))),
                "table");
    }

    private void causes(Summary summary) {
        List<Stream<String>> causes = summary.pairs().stream()
                .flatMap(pair -> Shown.differing(pair).stream()
                        .flatMap(column -> column.causes().stream()
                                .map(cause -> Stream.of(
                                        text(pair.source()),
                                        text(column.source()),
                                        Words.number(cause.rows()),
                                        text(Wording.of(cause)),
                                        Wording.option(cause)
                                                .map(MarkdownReport::code)
                                                .orElse("")))))
                .toList();
        if (!causes.isEmpty()) {
            block("## Why values differ");
            foldedIf(causes.size() > MOST_UNFOLDED, Words.count(causes.size(), "cause"), () -> {
                table(Stream.of("table", "column", "rows", "cause", "accept with"));
                listed(causes, this::row, "cause");
            });
        }
    }

    /** As many as one list's share of the room holds, and then how many more there are. */
    private <T> void listed(List<T> items, Consumer<T> writer, String noun) {
        long end = Math.min(MOST_CHARACTERS, characters() + MOST_IN_A_LIST);
        for (int i = 0; i < items.size(); i++) {
            T item = items.get(i);
            if (!fits(end, () -> writer.accept(item))) {
                block("Not shown: " + Words.count(items.size() - i, "more " + noun) + ".");
                return;
            }
        }
    }

    /** Takes back what does not. */
    private boolean fits(long end, Runnable writer) {
        int before = lines.size();
        writer.run();
        boolean fits = characters() <= end;
        lines.subList(fits ? lines.size() : before, lines.size()).clear();
        return fits;
    }

    private long characters() {
        return lines.stream().mapToLong(line -> line.length() + 1).sum();
    }

    private void foldedIf(boolean many, String title, Runnable content) {
        if (many) {
            folded(title, content);
        } else {
            content.run();
        }
    }

    /** Markdown is not read in a summary, so its text is escaped as HTML. */
    private void folded(String title, Runnable content) {
        block("<details><summary>"
                + StringEscapeUtils.escapeHtml4(Visible.text(title)).replace("@", "@&#8203;") + "</summary>");
        content.run();
        block("</details>");
    }

    private void rows() {
        int shown = 0;
        for (PairListing listing :
                view.listings().stream().limit(MOST_TABLES_WITH_ROWS).toList()) {
            shown += fits(
                            MOST_CHARACTERS,
                            () -> folded("Rows of " + listing.pair().title(), () -> rows(listing)))
                    ? 1
                    : 0;
        }
        if (shown < view.listings().size()) {
            block("The rows of " + Words.count(view.listings().size() - shown, "more table") + " are not shown.");
        }
    }

    private void rows(PairListing listing) {
        List<ResultRow> sample = view.sample(listing, ROWS_PER_CLASS);
        listing.matching().forEach((rowClass, matching) -> {
            List<ResultRow> shown =
                    sample.stream().filter(row -> row.rowClass() == rowClass).toList();
            block("**" + Words.number(matching) + " " + Wording.of(rowClass) + "**"
                    + (shown.size() < matching ? " (" + shown.size() + " shown)" : ""));
            if (rowClass == RowStatus.DIFFERENT) {
                differences(listing.details(), shown);
            } else {
                wholeRows(listing.details(), shown);
            }
        });
    }

    private void differences(PairDetails pair, List<ResultRow> rows) {
        table(Stream.concat(names(pair, pair.keyWidth()), Stream.of("column", "source", "target")));
        ValueLine line = new ValueLine(Terminal.PLAIN, VALUE_CELLS);
        for (ResultRow row : rows) {
            for (int column : row.differing()) {
                Sides<String> values = line.of(Sides.of(side -> Shown.value(pair, row.on(side), column)));
                row(Stream.concat(
                        values(pair, row, pair.keyWidth()),
                        Stream.of(
                                text(pair.columns().get(column).name()),
                                code(values.source()),
                                code(values.target()))));
            }
        }
    }

    private void wholeRows(PairDetails pair, List<ResultRow> rows) {
        int all = Shown.columns(pair).size();
        int columns = Math.min(all, MOST_COLUMNS);
        table(Stream.concat(Stream.of("side"), names(pair, columns)));
        rows.forEach(row -> row(Stream.concat(Stream.of(Wording.holder(row)), values(pair, row, columns))));
        if (columns < all) {
            block("Not shown: " + Words.count(all - columns, "more column") + ".");
        }
    }

    private static Stream<String> names(PairDetails pair, int columns) {
        return pair.columns().stream().limit(columns).map(column -> text(column.name()));
    }

    private static Stream<String> values(PairDetails pair, ResultRow row, int columns) {
        return IntStream.range(0, columns)
                .mapToObj(column -> code(ValueLine.plain(Shown.value(pair, row.either(), column), VALUE_CELLS)));
    }

    private void block(String line) {
        lines.addAll(List.of("", line));
    }

    private void table(Stream<String> headings) {
        List<String> all = headings.toList();
        lines.add("");
        row(all.stream());
        row(all.stream().map(heading -> "---"));
    }

    /** A table is split at its bars before anything else is read, so even those in code are escaped. */
    private void row(Stream<String> cells) {
        lines.add(cells.map(cell -> cell.startsWith("`") ? cell.replace("|", "\\|") : cell)
                .collect(joining(" | ", "| ", " |")));
    }

    private static String text(String text) {
        return PUNCTUATION.matcher(Visible.text(text)).replaceAll("\\\\$0");
    }

    /** Nothing in a code span is markup, a link or a mention. */
    private static String code(String text) {
        int longest = BACKTICKS
                .matcher(text)
                .results()
                .mapToInt(run -> run.group().length())
                .max()
                .orElse(0);
        String fence = "`".repeat(longest + 1);
        String padding = longest > 0 ? " " : "";
        return fence + padding + Visible.text(text) + padding + fence;
    }
}
