package dev.rowcall.internal.project.run;

import static java.util.stream.Collectors.joining;

import dev.rowcall.internal.base.Sides;
import dev.rowcall.internal.report.Terminal;
import dev.rowcall.internal.report.ValueLine;
import dev.rowcall.internal.report.Visible;
import dev.rowcall.internal.value.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** A few rows as lines of text, with their columns aligned. */
final class SmallTable {
    private static final int WIDEST_CELL = 48;

    private final List<List<String>> rows = new ArrayList<>();

    SmallTable(List<String> headings) {
        rows.add(headings.stream()
                .map(heading -> Terminal.cut(Visible.text(heading), WIDEST_CELL))
                .toList());
    }

    static String cell(Value value) {
        return ValueLine.plain(value, WIDEST_CELL);
    }

    static Sides<String> marked(Sides<Value> values) {
        return new ValueLine(Terminal.PLAIN, WIDEST_CELL).of(values);
    }

    void add(List<String> cells) {
        rows.add(cells);
    }

    /** None if it has no rows. */
    List<String> lines() {
        if (rows.size() == 1) {
            return List.of();
        }
        int[] widths = IntStream.range(0, rows.get(0).size())
                .map(column -> rows.stream()
                        .mapToInt(row -> Terminal.cells(row.get(column)))
                        .max()
                        .orElse(0))
                .toArray();
        return rows.stream()
                .map(row -> IntStream.range(0, widths.length)
                        .mapToObj(column -> Terminal.padRight(row.get(column), widths[column]))
                        .collect(joining("  ", "  ", ""))
                        .stripTrailing())
                .toList();
    }
}
