package dev.rowcall.internal.screen;

import dev.rowcall.internal.base.Side;
import dev.rowcall.internal.judge.RowComparer;
import dev.rowcall.internal.row.KeyTable;
import dev.rowcall.internal.row.Row;
import java.util.function.BiPredicate;

/** Rows that wait for the other side's row with their key. When it is full they go to the judge, who pairs them on disk. */
final class Window {
    private static final int LONG_RUN = 1000;
    private static final int TESTED_IN_A_RUN = 16;
    private final RowComparer comparer;
    private final BiPredicate<Row, Row> droppable;
    private final Outflow outflow;
    private final long capacity;
    private final boolean countDifferences;
    /** Whether rows go by the pair's own key, and not by a hash of it. */
    private final boolean keysAreWhole;

    private final KeyTable waiting = new KeyTable();
    private long footprint;
    private long dropped;
    private long pairs;
    private long differences;
    private long unequalInARow;

    Window(
            RowComparer comparer,
            BiPredicate<Row, Row> droppable,
            Outflow outflow,
            long capacity,
            boolean countDifferences,
            boolean keysAreWhole) {
        this.keysAreWhole = keysAreWhole;
        this.comparer = comparer;
        this.droppable = droppable;
        this.outflow = outflow;
        this.capacity = capacity;
        this.countDifferences = countDifferences;
    }

    /** Returns whether the row met one of the other side. */
    boolean add(Row row) {
        if (row.hasNullKey()) {
            outflow.suspect(row);
            return false;
        }
        Row other = waiting.takeOrAdd(row);
        if (other == null) {
            footprint += row.footprint();
            if (footprint > capacity) {
                empty();
            }
            return false;
        }
        footprint -= other.footprint();
        if (other.side() == row.side()) {
            outflow.suspect(other);
            outflow.suspect(row);
            return false;
        }
        meet(row.side() == Side.SOURCE ? row : other, row.side() == Side.SOURCE ? other : row);
        return true;
    }

    private void meet(Row source, Row target) {
        pairs++;
        // Where hardly any pair is equal, most go to the judge untested, which compares them anyway.
        if ((unequalInARow < LONG_RUN || unequalInARow % TESTED_IN_A_RUN == 0) && droppable.test(source, target)) {
            unequalInARow = 0;
            dropped++;
            outflow.drop(source, target);
        } else {
            unequalInARow++;
            differences += countDifferences && comparer.differ(source, target) ? 1 : 0;
            outflow.suspect(source, target, keysAreWhole);
        }
    }

    void empty() {
        waiting.drain(outflow::suspect);
        footprint = 0;
    }

    long dropped() {
        return dropped;
    }

    long pairs() {
        return pairs;
    }

    long differences() {
        return differences;
    }
}
