package dev.rowcall.internal.project.run;

import static java.util.Objects.requireNonNull;

import dev.rowcall.internal.base.Words;
import dev.rowcall.internal.catalog.Column;
import dev.rowcall.internal.value.Numbers;
import dev.rowcall.internal.value.Value;
import java.util.Comparator;
import java.util.List;
import java.util.TreeSet;
import java.util.stream.Stream;

/** The values that break a test of columns, each with its rows. It counts them all, and keeps the commonest few. */
final class Offenders {
    private static final Comparator<List<Value>> COMMONEST =
            Comparator.<List<Value>>comparingLong(Offenders::rowsOf).reversed().thenComparing(List::toString);

    private final int shown;
    private final TreeSet<List<Value>> kept = new TreeSet<>(COMMONEST);
    private long values;
    private long rows;

    Offenders(int shown) {
        this.shown = shown;
    }

    /** The last is the number of rows. */
    void add(List<Value> counted) {
        values++;
        rows += rowsOf(counted);
        kept.add(counted);
        if (kept.size() > shown) {
            kept.pollLast();
        }
    }

    private static long rowsOf(List<Value> counted) {
        return requireNonNull(Numbers.exact(counted.get(counted.size() - 1))).longValue();
    }

    boolean isEmpty() {
        return values == 0;
    }

    /** As in "3 values, in 12 rows". */
    String amount() {
        return Words.count(values, "value") + ", in " + Words.count(rows, "row");
    }

    List<String> table(List<Column> columns) {
        SmallTable table = new SmallTable(Stream.concat(columns.stream().map(Column::name), Stream.of("rows"))
                .toList());
        kept.forEach(counted -> table.add(counted.stream().map(SmallTable::cell).toList()));
        return table.lines();
    }
}
