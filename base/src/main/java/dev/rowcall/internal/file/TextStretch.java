package dev.rowcall.internal.file;

import dev.rowcall.internal.base.Cancellation;
import dev.rowcall.internal.catalog.Column;
import dev.rowcall.internal.catalog.Table;
import dev.rowcall.internal.file.text.TextTable;
import dev.rowcall.internal.row.RowBuilder;
import dev.rowcall.internal.source.GaveUp;
import dev.rowcall.internal.source.LineScan;
import dev.rowcall.internal.source.lines.LineRows;
import dev.rowcall.internal.source.lines.Stretch;
import java.io.Serializable;
import java.util.List;
import java.util.function.LongPredicate;

/** The rows between two offsets of a plain delimited file. Reading throws {@link GaveUp} where the file must be read whole. */
record TextStretch(TextTable whole, Bounds bounds, Cancellation cancellation) implements TextTable {
    private static final int MOST = 20_000;

    /** As in {@link Stretch}. */
    record Bounds(long start, long end, boolean last) implements Serializable {}

    /** None if the file is too small to split, or is not plain. */
    static List<Bounds> split(TextTable table, long partBytes) {
        long count = table.size().bytes() / partBytes;
        try {
            return table.lines(table.columns()).filter(unused -> count > 1).stream()
                    .flatMap(scan -> Stretch.of(scan, (int) Math.min(MOST, count)).stream())
                    .filter(stretch -> stretch.end() > stretch.start())
                    .map(stretch -> new Bounds(stretch.start(), stretch.end(), stretch.last()))
                    .toList();
        } catch (GaveUp unusual) {
            return List.of();
        }
    }

    @Override
    public List<Column> columns() {
        return whole.columns();
    }

    @Override
    public Table.Size size() {
        return whole.size();
    }

    @Override
    public List<String> leftOut() {
        return whole.leftOut();
    }

    @Override
    public void read(List<Column> columns, LongPredicate more, RowBuilder out) {
        LineScan scan = whole.lines(columns).orElseThrow(GaveUp::new);
        new LineRows(scan, cancellation).read(new Stretch(scan, bounds.start, bounds.end, bounds.last), more, out);
    }
}
