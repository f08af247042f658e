package dev.rowcall.internal.judge.reconcile;

import static java.util.Objects.requireNonNull;

import dev.rowcall.internal.base.Side;
import dev.rowcall.internal.base.Sides;
import dev.rowcall.internal.base.Words;
import dev.rowcall.internal.judge.KeyListener;
import dev.rowcall.internal.judge.RowComparer;
import dev.rowcall.internal.row.KeyTable;
import dev.rowcall.internal.row.Row;
import dev.rowcall.internal.row.RowLog;
import dev.rowcall.internal.value.Value;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Makes one row of each side's rows that share a key. Memory grows with the distinct keys of one part of a store. */
final class KeySums {
    private final RowComparer comparer;
    private final List<Integer> summed;
    private final List<Addends> addends;
    private final MappedKeys mappedKeys;
    private final Sides<long[]> merged = Sides.of(side -> new long[2]);

    /** The comparer gives rows their keys from their own values. */
    KeySums(RowComparer comparer, List<Integer> summed, MappedKeys mappedKeys) {
        this.comparer = comparer;
        this.summed = summed;
        this.addends =
                summed.stream().map(comparer.columns()::get).map(Addends::new).toList();
        this.mappedKeys = mappedKeys;
    }

    /** One side's rows of a key so far. */
    private final class Sum {
        private final Row first;
        private @Nullable List<Value> values;
        private long rows = 1;

        Sum(Row first) {
            this.first = first;
        }

        /** Another column keeps its value only if all the rows agree in it. */
        void add(Row row) {
            List<Value> total = values != null ? values : start();
            List<Value> next = row.values().remaining();
            for (int i = comparer.identityWidth(); i < total.size(); i++) {
                total.set(
                        i,
                        summed.contains(i)
                                ? plus(total.get(i), amount(i, next.get(i)))
                                : total.get(i).equals(next.get(i)) ? total.get(i) : Value.NULL);
            }
            values = total;
            rows++;
        }

        private List<Value> start() {
            List<Value> own = mappedKeys.rewritten(first, comparer).values().remaining();
            summed.forEach(i -> own.set(i, amount(i, own.get(i))));
            return own;
        }

        private Value amount(int column, Value value) {
            BigDecimal amount = addends.get(summed.indexOf(column)).of(first.side(), value);
            return amount == null ? Value.NULL : new Value.Decimal(amount);
        }

        Row row() {
            return values == null ? mappedKeys.rewritten(first, comparer) : comparer.row(first.side(), values);
        }
    }

    private static Value plus(Value first, Value second) {
        return first instanceof Value.Decimal a && second instanceof Value.Decimal b
                ? new Value.Decimal(a.value().add(b.value()))
                : first.isNull() ? second : first;
    }

    /**
     * Tells the listener of the sums as of single rows.
     *
     * @param behind takes the rows behind each sum of several, unless it equals its partner and that is not wanted
     */
    void run(RowLog part, KeyListener listener, Consumer<Row> behind, boolean behindEqual) {
        KeyTable keys = new KeyTable();
        List<@Nullable Sum[]> groups = new ArrayList<>();
        part.forEach(row -> {
            if (row.hasNullKey()) {
                listener.nullKey(row);
                return;
            }
            int number = keys.number(row);
            if (number == groups.size()) {
                groups.add(new Sum[2]);
            }
            Sum known = groups.get(number)[slot(row)];
            if (known == null) {
                groups.get(number)[slot(row)] = new Sum(row);
            } else {
                listener.repeated(known.first, row);
                known.add(row);
            }
        });
        BitSet listed = new BitSet();
        for (int number = 0; number < groups.size(); number++) {
            listed.set(number, tell(groups.get(number), listener, behindEqual));
        }
        if (!listed.isEmpty()) {
            part.forEach(row -> {
                int number = row.hasNullKey() ? -1 : keys.number(row);
                if (number >= 0 && listed.get(number) && requireNonNull(groups.get(number)[slot(row)]).rows > 1) {
                    behind.accept(row);
                }
            });
        }
    }

    /** Returns whether the rows behind them are to be listed. */
    private boolean tell(@Nullable Sum[] sums, KeyListener listener, boolean behindEqual) {
        boolean several = false;
        List<Row> rows = new ArrayList<>(2);
        for (Sum sum : sums) {
            if (sum != null) {
                rows.add(sum.row());
                several |= sum.rows > 1;
                merged.get(sum.first.side())[0] += sum.rows > 1 ? sum.rows : 0;
                merged.get(sum.first.side())[1] += sum.rows > 1 ? 1 : 0;
            }
        }
        if (rows.size() == 2) {
            listener.matched(rows.get(0), rows.get(1));
        } else {
            listener.alone(rows.get(0));
        }
        return several && (behindEqual || rows.size() == 1 || comparer.differ(rows.get(0), rows.get(1)));
    }

    List<String> findings() {
        return Arrays.stream(Side.values())
                .filter(side -> merged.get(side)[0] > 0)
                .map(side -> Words.count(merged.get(side)[0], "row") + " of the " + side.label()
                        + " were added up into " + Words.number(merged.get(side)[1]))
                .toList();
    }

    private static int slot(Row row) {
        return row.side() == Side.SOURCE ? 0 : 1;
    }
}
