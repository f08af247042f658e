package dev.rowcall.internal.file.workbook;

import dev.rowcall.internal.base.Problem;
import dev.rowcall.internal.base.Words;
import dev.rowcall.internal.catalog.Column;
import dev.rowcall.internal.catalog.Table;
import dev.rowcall.internal.file.text.Header;
import dev.rowcall.internal.file.text.TextColumn;
import dev.rowcall.internal.file.text.TextFormat;
import dev.rowcall.internal.file.text.TextLine;
import dev.rowcall.internal.file.text.TextTable;
import dev.rowcall.internal.file.text.TotalsRow;
import dev.rowcall.internal.row.RowBuilder;
import dev.rowcall.internal.source.FileEditor;
import dev.rowcall.internal.value.Medium;
import dev.rowcall.internal.value.Value;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.IntConsumer;
import java.util.function.LongPredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.xml.stream.XMLStreamException;

/** The table on a sheet, wherever it starts. */
final class SheetTable implements TextTable {
    private static final int ASSUMED_CELL_BYTES = 12;

    private final Workbook workbook;
    private final Workbook.Sheet sheet;
    private final TextFormat format;
    private final Survey survey;
    private final Header header;
    private final List<Column> columns;
    private final AtomicLong repeatedHeaders = new AtomicLong();

    /**
     * What a first pass over the sheet found.
     *
     * @param later the columns in use below the first lines
     */
    private record Survey(
            List<TextLine> lines,
            BitSet later,
            long rows,
            boolean anyFormula,
            TextLine last,
            Map<Integer, String> formats) {}

    static TextTable of(Workbook workbook, Workbook.Sheet sheet, TextFormat format) {
        SheetTable table = new SheetTable(workbook, sheet, format);
        List<String> last = table.survey.last().fields();
        int margin = Math.min(last.size(), TextColumn.of(table.columns.get(0)).position());
        return TotalsRow.setAside(table, last.subList(margin, last.size()), workbook.label(sheet), format);
    }

    private SheetTable(Workbook workbook, Workbook.Sheet sheet, TextFormat format) {
        this.workbook = workbook;
        this.sheet = sheet;
        this.format = format;
        this.survey = workbook.read(sheet, rows -> survey(rows, format));
        if (survey.lines().isEmpty()) {
            throw Problem.data(workbook.label(sheet) + " is empty: it has no header row");
        }
        this.header = Header.find(workbook.label(sheet), format, survey.lines());
        BitSet used = (BitSet) survey.later().clone();
        Stream.concat(Stream.of(header.line()), header.below().stream())
                .forEach(line -> IntStream.range(0, line.fields().size())
                        .filter(i -> !line.fields().get(i).isBlank())
                        .forEach(used::set));
        this.columns = header
                .columns(
                        format.noHeader() ? IntStream.range(used.nextSetBit(0), used.length()) : used.stream(),
                        Medium.SHEET)
                .stream()
                .map(column -> new Column(
                        column.name(),
                        column.declared(),
                        TextColumn.of(column)
                                .shownAs(survey.formats()
                                        .getOrDefault(TextColumn.of(column).position(), "")),
                        column.traits(),
                        column.notation()))
                .toList();
    }

    private static Survey survey(SheetRows rows, TextFormat format) throws XMLStreamException {
        List<TextLine> lines = new ArrayList<>();
        BitSet later = new BitSet();
        TextLine last = new TextLine(0, List.of());
        long count = 0;
        for (; rows.next(); count++) {
            format.cancellation().check();
            last = rows.toLine();
            if (lines.size() == Header.SAMPLE_LINES) {
                later.or(rows.filled());
            } else if (rows.number() > format.skipRows().orElse(0) && last.filled() > 0) {
                lines.add(last);
            }
        }
        return new Survey(lines, later, count, rows.sawFormula(), last, rows.numberFormats());
    }

    @Override
    public List<Column> columns() {
        return columns;
    }

    @Override
    public Table.Size size() {
        return new Table.Size(survey.rows(), survey.rows() * columns.size() * ASSUMED_CELL_BYTES);
    }

    @Override
    public List<String> leftOut() {
        List<String> lines = new ArrayList<>(header.leftOut(repeatedHeaders.get()));
        format.skipFooter()
                .filter(rows -> rows > 0)
                .ifPresent(rows -> lines.add("the last " + Words.count(rows, "row") + " of " + workbook.label(sheet)
                        + ", from row " + (lastRow() + 1) + " on"));
        return lines;
    }

    private int lastRow() {
        return survey.last().number() - format.skipFooter().orElse(0);
    }

    @Override
    public List<String> warnings() {
        List<String> notes = new ArrayList<>();
        if (survey.anyFormula() && workbook.isUncalculated()) {
            notes.add(workbook.label(sheet) + " has formulas whose saved results may never have been calculated;"
                    + " opening and saving it in a spreadsheet program calculates them");
        }
        return notes;
    }

    @Override
    public Optional<FileEditor> editor() {
        return Optional.of((edits, to, compressed) -> {
            SheetEditor editor = new SheetEditor(
                    workbook,
                    sheet,
                    TextColumn.positions(edits.replaced()),
                    TextColumn.of(columns.get(columns.size() - 1)).position() + 1);
            if (!format.noHeader()) {
                editor.editHeader(header.line().number(), edits.header());
            }
            int[] number = {0};
            read(
                    edits.read(),
                    rows -> !format.cancellation().isCancelled(),
                    RowBuilder.unpacking(
                            cells -> editor.edit(number[0], edits.editor().apply(cells))),
                    row -> number[0] = row);
            format.cancellation().check();
            return editor.save(to);
        });
    }

    @Override
    public void read(List<Column> wanted, LongPredicate more, RowBuilder out) {
        read(wanted, more, out, number -> {});
    }

    private void read(List<Column> wanted, LongPredicate more, RowBuilder out, IntConsumer rowNumbers) {
        int[] positions = TextColumn.positions(wanted);
        int firstRow = header.lastLine().number() + (format.noHeader() ? 0 : 1);
        List<TextLine> headerLines = header.repeatable();
        workbook.read(sheet, rows -> {
            long count = 0;
            long repeats = 0;
            while (more.test(count) && rows.next() && rows.number() <= lastRow()) {
                if (rows.number() >= firstRow && headerLines.stream().anyMatch(rows::repeats)) {
                    repeatedHeaders.accumulateAndGet(++repeats, Math::max);
                } else if (rows.number() >= firstRow) {
                    rowNumbers.accept(rows.number());
                    for (int position : positions) {
                        Value cell = rows.cell(position);
                        out.put(cell instanceof Value.Text && format.nulls().contains(cell.text()) ? Value.NULL : cell);
                    }
                    out.endRow();
                    count++;
                }
            }
            return count;
        });
    }
}
