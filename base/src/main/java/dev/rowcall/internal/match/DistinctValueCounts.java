package dev.rowcall.internal.match;

import dev.rowcall.internal.base.Problem;
import dev.rowcall.internal.catalog.Column;
import dev.rowcall.internal.row.ValueNumbers;
import dev.rowcall.internal.value.Value;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.UnaryOperator;

/** The distinct rows of some columns, and how often each occurs. Memory grows with these alone. */
final class DistinctValueCounts {
    private final ValueNumbers numbers = new ValueNumbers();
    private final List<List<Value>> distinct = new ArrayList<>();
    private long[] counts = new long[64];
    private long rows;

    /** Stops with the given complaint once there are more than {@code most} distinct rows. */
    static DistinctValueCounts of(
            MatchInput input, List<Column> columns, UnaryOperator<List<Value>> reading, long most, String complaint) {
        DistinctValueCounts tally = new DistinctValueCounts();
        input.read(columns, row -> {
            List<Value> cells = reading.apply(row);
            int number = tally.numbers.number(cells);
            if (number == tally.distinct.size()) {
                if (number >= most) {
                    throw Problem.unsupported(complaint);
                }
                tally.distinct.add(List.copyOf(cells));
                tally.counts = number < tally.counts.length ? tally.counts : Arrays.copyOf(tally.counts, number * 2);
            }
            tally.counts[number]++;
            tally.rows++;
        });
        return tally;
    }

    long rows() {
        return rows;
    }

    List<List<Value>> distinct() {
        return distinct;
    }

    /** The cells' place in {@link #distinct}, or -1. */
    int position(List<Value> cells) {
        return numbers.numberIfPresent(cells);
    }

    long count(List<Value> cells) {
        return counts[position(cells)];
    }
}
