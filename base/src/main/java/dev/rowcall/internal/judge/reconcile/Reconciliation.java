package dev.rowcall.internal.judge.reconcile;

import dev.rowcall.internal.base.Names;
import dev.rowcall.internal.base.Resources;
import dev.rowcall.internal.base.Side;
import dev.rowcall.internal.base.Sides;
import dev.rowcall.internal.base.Words;
import dev.rowcall.internal.judge.Judge;
import dev.rowcall.internal.judge.KeyListener;
import dev.rowcall.internal.judge.Pairing;
import dev.rowcall.internal.judge.RowComparer;
import dev.rowcall.internal.row.Row;
import dev.rowcall.internal.row.RowBuilder;
import dev.rowcall.internal.row.RowStore;
import dev.rowcall.internal.value.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * Takes all of a pair's rows to the judge: by their keys, added up where asked, and the rest by nearness.
 *
 * @param comparer one that gives rows their keys from their own values
 * @param summed positions of columns, as are {@code pairedBy}
 * @param keepsEqual whether the rows behind a sum that is in sync are kept too
 */
public record Reconciliation(
        RowComparer comparer,
        List<Integer> summed,
        List<Integer> pairedBy,
        MappedKeys mappedKeys,
        boolean keepsEqual,
        Resources resources) {
    /** The columns whose totals mean something. */
    public List<Integer> totalled() {
        return Stream.concat(
                        summed.stream(),
                        pairedBy.stream()
                                .filter(i -> comparer.columns().get(i).kind() == Kind.NUMBER
                                        && !comparer.columns()
                                                .get(i)
                                                .reading()
                                                .evidence()
                                                .currencies()))
                .distinct()
                .toList();
    }

    /**
     * Returns sentences on what it did.
     *
     * @param repeated is shown a side's first row of a key, and a later one
     */
    public List<String> run(RowStore rows, Judge judge, BiConsumer<Row, Row> repeated) {
        NearPairing near = new NearPairing(comparer, pairedBy);
        if (!comparer.keyed()) {
            near.run(rows, judge::matched, judge::alone, resources);
            return List.of();
        }
        List<String> findings = new ArrayList<>();
        try (RowStore left = new RowStore(resources.scratch(), resources.heap() / 2)) {
            RowComparer grouping = near.grouping();
            Sides<RowBuilder> leftOver = Sides.of(side -> grouping.builder(side, left::add));
            // NULL is no evidence that two rows with different keys belong together.
            Consumer<Row> noPartner = row -> {
                if (pairedBy.isEmpty() || near.hasBlank(row)) {
                    tellAlone(row, judge);
                } else {
                    row.copyValuesTo(leftOver.get(row.side()));
                }
            };
            if (summed.isEmpty()) {
                Pairing.run(
                        rows,
                        comparer,
                        listener(judge, noPartner, repeated, row -> mappedKeys.rewritten(row, comparer)),
                        resources.cancellation());
            } else {
                KeySums sums = new KeySums(comparer, summed, mappedKeys);
                KeyListener listener = listener(judge, noPartner, repeated, UnaryOperator.identity());
                rows.forEachPart(part -> {
                    resources.cancellation().check();
                    sums.run(part, listener, judge::summed, keepsEqual);
                });
                findings.addAll(sums.findings());
            }
            long[] pairs = {0};
            near.run(
                    left,
                    (source, target) -> {
                        pairs[0]++;
                        judge.pairedApart(
                                comparer.row(Side.SOURCE, source.values().remaining()), target);
                    },
                    row -> tellAlone(comparer.row(row.side(), row.values().remaining()), judge),
                    resources);
            if (pairs[0] > 0) {
                findings.add(Words.count(pairs[0], "row") + " with no partner by the key found one by "
                        + Names.list(pairedBy.stream()
                                .map(i -> comparer.columns().get(i).name())
                                .toList()));
            }
        }
        return findings;
    }

    private static void tellAlone(Row row, Judge judge) {
        if (row.hasNullKey()) {
            judge.nullKey(row);
        } else {
            judge.alone(row);
        }
    }

    private static KeyListener listener(
            Judge judge, Consumer<Row> noPartner, BiConsumer<Row, Row> repeated, UnaryOperator<Row> asJudged) {
        return new KeyListener() {
            @Override
            public void matched(Row source, Row target) {
                judge.matched(asJudged.apply(source), target);
            }

            @Override
            public void alone(Row row) {
                noPartner.accept(asJudged.apply(row));
            }

            @Override
            public void duplicate(Row row, boolean firstOfKey) {
                judge.duplicate(asJudged.apply(row), firstOfKey);
            }

            @Override
            public void nullKey(Row row) {
                noPartner.accept(asJudged.apply(row));
            }

            @Override
            public void repeated(Row first, Row again) {
                repeated.accept(asJudged.apply(first), asJudged.apply(again));
            }
        };
    }
}
