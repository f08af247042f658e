package dev.rowcall.internal.judge.reconcile;

import dev.rowcall.internal.base.Labels;
import dev.rowcall.internal.base.Sides;
import dev.rowcall.internal.judge.Judge;
import dev.rowcall.internal.judge.RowComparer;
import dev.rowcall.internal.result.RowStatus;
import dev.rowcall.internal.result.Total;
import dev.rowcall.internal.row.Row;
import dev.rowcall.internal.value.ColumnComparer;
import dev.rowcall.internal.value.Value;
import java.math.BigDecimal;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Adds up some columns over all rows, by the classes that the judge gives them. */
public final class Totals implements Judge.Watcher {
    private final List<Integer> positions;
    private final List<ColumnComparer> columns;
    private final List<Addends> addends;
    private final List<Sides<Map<RowStatus, BigDecimal>>> sums;

    public Totals(RowComparer comparer, List<Integer> positions) {
        this.positions = positions.stream().sorted().toList();
        this.columns = this.positions.stream().map(comparer.columns()::get).toList();
        this.addends = columns.stream().map(Addends::new).toList();
        this.sums = columns.stream()
                .map(column -> Sides.<Map<RowStatus, BigDecimal>>of(side -> new EnumMap<>(RowStatus.class)))
                .toList();
    }

    @Override
    public void classified(RowStatus rowClass, @Nullable Row source, @Nullable Row target) {
        add(rowClass, source);
        add(rowClass, target);
    }

    private void add(RowStatus rowClass, @Nullable Row row) {
        if (row == null) {
            return;
        }
        List<Value> values = row.values().pick(positions);
        for (int i = 0; i < values.size(); i++) {
            BigDecimal amount = addends.get(i).of(row.side(), values.get(i));
            if (amount != null) {
                sums.get(i).get(row.side()).merge(rowClass, amount, BigDecimal::add);
            }
        }
    }

    /** All figures of a column have the places of its most exact value. */
    public List<Total> finish() {
        return IntStream.range(0, columns.size())
                .mapToObj(i -> {
                    Sides<Map<RowStatus, BigDecimal>> byClass = sums.get(i);
                    Sides<BigDecimal> whole =
                            byClass.map(parts -> parts.values().stream().reduce(BigDecimal.ZERO, BigDecimal::add));
                    int scale = Math.max(whole.source().scale(), whole.target().scale());
                    Function<BigDecimal, String> text =
                            amount -> amount.setScale(scale).toPlainString();
                    Map<String, String> parts = new LinkedHashMap<>();
                    for (RowStatus rowClass : RowStatus.values()) {
                        BigDecimal part = byClass.target()
                                .getOrDefault(rowClass, BigDecimal.ZERO)
                                .subtract(byClass.source().getOrDefault(rowClass, BigDecimal.ZERO));
                        if (part.signum() != 0) {
                            parts.put(Labels.of(rowClass), text.apply(part));
                        }
                    }
                    return new Total(
                            columns.get(i).name(),
                            text.apply(whole.source()),
                            text.apply(whole.target()),
                            text.apply(whole.target().subtract(whole.source())),
                            parts);
                })
                .toList();
    }
}
