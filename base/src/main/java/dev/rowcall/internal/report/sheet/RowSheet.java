package dev.rowcall.internal.report.sheet;

import static java.util.stream.Collectors.joining;

import dev.rowcall.internal.base.Side;
import dev.rowcall.internal.base.Sides;
import dev.rowcall.internal.base.Words;
import dev.rowcall.internal.report.PairListing;
import dev.rowcall.internal.report.ResultView;
import dev.rowcall.internal.report.Shown;
import dev.rowcall.internal.report.ValueChanges;
import dev.rowcall.internal.report.Wording;
import dev.rowcall.internal.result.ColumnSummary;
import dev.rowcall.internal.result.ResultRow;
import dev.rowcall.internal.result.StoredColumn;
import dev.rowcall.internal.value.ColumnComparer;
import dev.rowcall.internal.value.Kind;
import dev.rowcall.internal.value.Value;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.dhatim.fastexcel.Worksheet;
import org.jspecify.annotations.Nullable;

/** One pair's rows in a sheet. A column that differs anywhere gets two, for source and target side by side. */
final class RowSheet {
    private static final String MARKED = "FFFFF0C2";
    private static final List<String> LEADING = List.of("class", "side", "differs in");

    private final PairListing listing;
    private final Worksheet sheet;
    private final XlsxCells cells;
    private final List<Slot> all = new ArrayList<>();
    private final List<Slot> slots;
    private final long rows;

    /** @param side null if it holds the value of whichever side has the row */
    private record Slot(
            int column, StoredColumn stored, @Nullable Side side, Optional<ColumnComparer> reader) {
        Slot(int column, StoredColumn stored, @Nullable Side side) {
            this(column, stored, side, Optional.ofNullable(stored.reading()).map(unused -> stored.comparer()));
        }

        String heading() {
            return side == null ? stored.name() : stored.declared().get(side).name() + " (" + side.label() + ")";
        }
    }

    RowSheet(PairListing listing, Worksheet sheet, XlsxReport.Limits limits) {
        this.listing = listing;
        this.sheet = sheet;
        this.cells = new XlsxCells(sheet);
        Set<String> unequal = listing.pair().columns().stream()
                .filter(column -> column.different() + column.matchedByRule() > 0)
                .map(ColumnSummary::source)
                .collect(Collectors.toSet());
        List<StoredColumn> columns = Shown.columns(listing.details());
        for (int i = 0; i < columns.size(); i++) {
            boolean both = unequal.contains(columns.get(i).name());
            all.add(new Slot(i, columns.get(i), both ? Side.SOURCE : null));
            if (both) {
                all.add(new Slot(i, columns.get(i), Side.TARGET));
            }
        }
        this.slots = all.subList(0, Math.min(all.size(), limits.columns() - LEADING.size()));
        this.rows = Math.min(listing.listed(), limits.rows() - 1);
    }

    /** What a sheet has no room for. */
    List<String> cuts() {
        List<String> cuts = new ArrayList<>();
        if (rows < listing.listed()) {
            cuts.add("A sheet has room for only the first " + Words.number(rows) + " of its "
                    + Words.count(listing.listed(), "row") + ". A .csv report holds them all");
        }
        if (slots.size() < all.size()) {
            cuts.add("A sheet has room for only the first " + Words.number(slots.size()) + " of its "
                    + Words.count(all.size(), "column") + ". A .csv report holds them all");
        }
        return cuts;
    }

    /** Returns how many cells were cut. */
    long write(ResultView view) throws IOException {
        List<String> headings = Stream.concat(LEADING.stream(), slots.stream().map(Slot::heading))
                .toList();
        XlsxReport.widths(sheet, 20, 8, 20);
        for (int i = 0; i < slots.size(); i++) {
            sheet.width(LEADING.size() + i, width(slots.get(i)));
        }
        sheet.freezePane(0, 1);
        sheet.setAutoFilter(0, 0, (int) rows, headings.size() - 1);
        cells.headings(headings);
        view.forEachRow(listing.limitedTo(rows), this::write);
        sheet.finish();
        return cells.cutCells();
    }

    /** Widths precede the rows in the file, so they are judged from the summary's few. */
    private int width(Slot slot) {
        int widest = listing.details().samples().stream()
                .flatMap(row -> Stream.of(row.source(), row.target()))
                .filter(values -> !values.isEmpty())
                .mapToInt(values -> values.get(slot.column()).text().length())
                .max()
                .orElse(0);
        // A number that does not fit is shown as ###.
        int least =
                slot.stored().kind() == Kind.NUMBER ? 15 : slot.stored().kind().isDate() ? 22 : 8;
        return 3 + Math.min(50, Math.max(least, Math.max(widest, slot.heading().length())));
    }

    private void write(ResultRow row) {
        List<StoredColumn> columns = listing.details().columns();
        cells.text(Wording.of(row.rowClass()))
                .text(Wording.holder(row))
                .text(row.differing().stream().map(i -> columns.get(i).name()).collect(joining(", ")));
        for (Slot slot : slots) {
            Side side = slot.side();
            List<Value> values = side == null ? row.either() : row.on(side);
            if (values.isEmpty()) {
                cells.skip();
            } else if (side != null && row.differing().contains(slot.column())) {
                writeMarked(Sides.of(each -> row.on(each).get(slot.column())), side, slot);
            } else {
                cells.value(
                        typed(
                                slot,
                                side != null ? side : row.source().isEmpty() ? Side.TARGET : Side.SOURCE,
                                values.get(slot.column())),
                        slot.stored().kind());
            }
        }
        cells.endRow();
    }

    /** What a file's text means, where a cell can hold that. */
    private Value typed(Slot slot, Side side, Value value) {
        Kind kind = slot.stored().kind();
        return slot.reader()
                .filter(unused -> value instanceof Value.Text && (kind == Kind.NUMBER || kind.isDate()))
                .flatMap(reader -> reader.understood(side, value))
                .filter(meant -> !meant.isNull() && XlsxCells.isTyped(meant, kind))
                .orElse(value);
    }

    private void writeMarked(Sides<Value> values, Side side, Slot slot) {
        Kind kind = slot.stored().kind();
        Sides<Value> typed = Sides.of(each -> typed(slot, each, values.get(each)));
        if (kind == Kind.NUMBER
                || values.get(side).isNull()
                || values.get(side).text().isEmpty()
                || (kind.isDate() && typed.both(value -> value.isNull() || XlsxCells.isTyped(value, kind)))) {
            cells.value(typed.get(side), kind);
        } else {
            cells.marked(ValueChanges.outermost(values).get(side));
        }
        cells.fill(MARKED);
    }
}
