package dev.rowcall.internal.spark;

import dev.rowcall.internal.base.Side;
import dev.rowcall.internal.judge.RowComparer;
import dev.rowcall.internal.row.KeyTable;
import dev.rowcall.internal.row.Row;
import dev.rowcall.internal.row.RowStore;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Consumer;

/** Drops each key that holds no NULL and has one row on each side, both the same. */
final class Sieve {
    private Sieve() {}

    /** Hands over every other row, and returns how many pairs it dropped. */
    static long run(RowStore rows, RowComparer comparer, Consumer<Row> suspects) {
        LongAdder dropped = new LongAdder();
        rows.forEachPart(part -> {
            if (!rows.fitsInMemory(part)) {
                part.forEach(suspects);
                return;
            }
            KeyTable keys = new KeyTable();
            List<List<Row>> byKey = new ArrayList<>();
            part.forEach(row -> {
                int key = keys.number(row);
                if (key == byKey.size()) {
                    byKey.add(new ArrayList<>(2));
                }
                byKey.get(key).add(row);
            });
            for (List<Row> own : byKey) {
                if (own.size() == 2 && isEqualPair(own.get(0), own.get(1), comparer)) {
                    dropped.increment();
                } else {
                    own.forEach(suspects);
                }
            }
        });
        return dropped.sum();
    }

    private static boolean isEqualPair(Row first, Row second, RowComparer comparer) {
        return !first.hasNullKey()
                && first.side() != second.side()
                && (first.side() == Side.SOURCE ? comparer.same(first, second) : comparer.same(second, first));
    }
}
