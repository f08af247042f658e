package dev.rowcall.internal.report.sheet;

import static java.util.Objects.requireNonNullElse;

import dev.rowcall.internal.base.Labels;
import dev.rowcall.internal.base.Words;
import dev.rowcall.internal.report.Notice;
import dev.rowcall.internal.report.PairListing;
import dev.rowcall.internal.report.ResultView;
import dev.rowcall.internal.report.Shown;
import dev.rowcall.internal.report.Wording;
import dev.rowcall.internal.result.ColumnSummary;
import dev.rowcall.internal.result.DiffVerdict;
import dev.rowcall.internal.result.PairSummary;
import dev.rowcall.internal.result.RowStatus;
import dev.rowcall.internal.result.Summary;
import dev.rowcall.internal.result.Total;
import dev.rowcall.internal.value.Kind;
import dev.rowcall.internal.value.Value;
import java.io.IOException;
import java.io.OutputStream;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.dhatim.fastexcel.Workbook;
import org.dhatim.fastexcel.Worksheet;

/** A workbook: the summary, the causes, and a sheet of rows for each pair that has any. */
public final class XlsxReport {
    /** Rows are most of the file and most of the time, and the quickest level packs them nearly as well. */
    private static final int COMPRESSION = 1;

    /** The size of a sheet. */
    record Limits(int rows, int columns) {
        static final Limits EXCEL = new Limits(Worksheet.MAX_ROWS, Worksheet.MAX_COLS);
    }

    private XlsxReport() {}

    /** Returns what Excel's limits cut, which the summary sheet tells too. */
    public static List<String> write(ResultView view, OutputStream out) throws IOException {
        return write(view, out, Limits.EXCEL);
    }

    static List<String> write(ResultView view, OutputStream out, Limits limits) throws IOException {
        Workbook book = new Workbook(out, "Rowcall", null);
        book.setCompressionLevel(COMPRESSION);
        SheetNames names = new SheetNames();
        // The first sheet is filled last, when it is known what was cut.
        Worksheet first = book.newWorksheet(names.next("Summary"));
        if (view.summary().total().different() > 0) {
            causes(view.summary(), book.newWorksheet(names.next("Causes")));
        }
        if (view.summary().pairs().stream().anyMatch(pair -> pair.totals() != null)) {
            totals(view.summary(), book.newWorksheet(names.next("Totals")));
        }
        List<Notice> cuts = new ArrayList<>();
        Map<String, String> sheetOfPair = new HashMap<>();
        for (PairListing listing : view.listings()) {
            Worksheet sheet = book.newWorksheet(names.next(listing.pair().source()));
            sheetOfPair.put(listing.pair().title(), sheet.getName());
            RowSheet rows = new RowSheet(listing, sheet, limits);
            Consumer<String> tell = text ->
                    cuts.add(new Notice(Notice.Kind.PARTIAL, listing.pair().source(), text));
            rows.cuts().forEach(tell);
            long cells = rows.write(view);
            if (cells > 0) {
                tell.accept("Excel's limit of " + Words.number(XlsxCells.MOST_CHARACTERS) + " characters cut "
                        + Words.count(cells, "cell") + ". A .csv report holds values whole");
            }
        }
        summary(
                view.summary(),
                Stream.concat(cuts.stream(), view.notices().stream()).toList(),
                sheetOfPair,
                first);
        book.finish();
        return cuts.stream().map(Notice::line).toList();
    }

    private static void summary(Summary summary, List<Notice> notices, Map<String, String> sheetOfPair, Worksheet sheet)
            throws IOException {
        widths(sheet, 30, 14, 14, 14, 14, 20, 20, 20, 20, 20, 20);
        XlsxCells cells = new XlsxCells(sheet);
        sheet.style(0, 0).bold().fontSize(14).set();
        cells.text(Wording.title(summary))
                .text(Wording.capitalized(Wording.headline(summary)))
                .endRow();
        cells.text("Source").text(summary.source().label()).endRow();
        cells.text("Target").text(summary.target().label()).endRow();
        cells.text("Started").text(summary.started()).endRow();
        notices.forEach(
                notice -> cells.text(notice.kind().title()).text(notice.line()).endRow());
        cells.endRow();
        List<RowStatus> classes = Wording.classes(summary.total());
        cells.headings(Stream.of(
                        Stream.of("table", "verdict", "source rows", "target rows"),
                        classes.stream().map(Wording::of),
                        Stream.of("sheet"))
                .flatMap(Function.identity())
                .toList());
        for (PairSummary pair : summary.pairs()) {
            cells.text(pair.title()).text(Wording.of(summary.verdictOf(pair)));
            if (pair.details() != null) {
                cells.fill(summary.verdictOf(pair) == DiffVerdict.IN_SYNC ? "FFDDF2E3" : "FFFBE0DD");
                cells.count(pair.counts().sourceRows()).count(pair.counts().targetRows());
                classes.forEach(rowClass -> cells.count(pair.counts().of(rowClass)));
                cells.text(sheetOfPair.getOrDefault(pair.title(), ""));
            }
            cells.endRow();
        }
        sheet.finish();
    }

    private static void causes(Summary summary, Worksheet sheet) throws IOException {
        widths(sheet, 24, 24, 12, 16, 60, 40);
        sheet.freezePane(0, 1);
        XlsxCells cells = new XlsxCells(sheet);
        cells.headings(List.of("table", "column", "rows", "cause", "detail", "accept with"));
        for (PairSummary pair : summary.pairs()) {
            for (ColumnSummary column : Shown.differing(pair)) {
                column.causes()
                        .forEach(cause -> cells.text(pair.source())
                                .text(column.source())
                                .count(cause.rows())
                                .text(Labels.of(cause.cause()))
                                .text(cause.detail())
                                .text(Wording.option(cause).orElse(""))
                                .endRow());
            }
        }
        sheet.finish();
    }

    private static void totals(Summary summary, Worksheet sheet) throws IOException {
        widths(sheet, 24, 24, 30, 20);
        XlsxCells cells = new XlsxCells(sheet);
        cells.headings(List.of("table", "column", "what", "amount"));
        for (PairSummary pair : summary.pairs()) {
            for (Total total : requireNonNullElse(pair.totals(), List.<Total>of())) {
                BiConsumer<String, String> line = (what, amount) -> cells.text(pair.source())
                        .text(total.column())
                        .text(what)
                        .value(new Value.Decimal(new BigDecimal(amount)), Kind.NUMBER)
                        .endRow();
                line.accept("source", total.source());
                total.byClass()
                        .forEach((label, amount) -> line.accept("+ " + Wording.of(RowStatus.ofLabel(label)), amount));
                line.accept("= target", total.target());
                line.accept("difference", total.difference());
            }
        }
        sheet.finish();
    }

    public static void widths(Worksheet sheet, int... characters) {
        for (int i = 0; i < characters.length; i++) {
            sheet.width(i, characters[i]);
        }
    }
}
