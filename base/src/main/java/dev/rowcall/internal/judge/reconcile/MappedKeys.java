package dev.rowcall.internal.judge.reconcile;

import dev.rowcall.internal.base.Side;
import dev.rowcall.internal.judge.RowComparer;
import dev.rowcall.internal.row.Row;
import dev.rowcall.internal.value.ColumnComparer;
import dev.rowcall.internal.value.Value;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * What the values in the source's key columns stand for.
 *
 * @param matches by the columns' positions
 */
public record MappedKeys(Map<Integer, Map<String, String>> matches, List<String> warnings) {
    public boolean isEmpty() {
        return matches.isEmpty();
    }

    private Value mapped(Side side, int column, Value value) {
        String match = side == Side.TARGET || value.isNull()
                ? null
                : matches.getOrDefault(column, Map.of()).get(value.text());
        return match == null ? value : new Value.Text(match);
    }

    /** Its rows keep their values, and get the keys that those stand for. */
    public RowComparer keying(RowComparer comparer) {
        List<Integer> key = IntStream.range(0, comparer.identityWidth()).boxed().toList();
        List<ColumnComparer> columns = comparer.columns();
        return comparer.keyedBy((side, cursor) -> {
            List<Value> values = cursor.pick(key);
            return key.stream()
                    .map(i -> columns.get(i).keyForm(side, mapped(side, i, values.get(i))))
                    .toList();
        });
    }

    /** The row with those keys among its values, as it is judged. */
    Row rewritten(Row row, RowComparer plain) {
        if (isEmpty() || row.side() == Side.TARGET) {
            return row;
        }
        List<Value> values = row.values().remaining();
        matches.keySet().forEach(column -> values.set(column, mapped(Side.SOURCE, column, values.get(column))));
        return plain.row(Side.SOURCE, values);
    }
}
