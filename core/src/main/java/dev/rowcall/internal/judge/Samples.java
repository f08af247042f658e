package dev.rowcall.internal.judge;

import dev.rowcall.internal.result.ResultRow;
import dev.rowcall.internal.result.RowClass;
import dev.rowcall.internal.row.Row;
import dev.rowcall.internal.value.Value;
import dev.rowcall.internal.value.ValueOrder;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Keeps a few rows to show: those with the least keys, for each class and for each column that differs. */
final class Samples {
    private static final int ROWS_PER_GROUP = 5;
    private static final int MOST_COLUMN_GROUPS = 20;

    private record Sample(List<Value> key, ResultRow row) {}

    private static final Comparator<List<Value>> KEY_ORDER = (first, second) -> {
        int order = 0;
        for (int i = 0; order == 0 && i < first.size(); i++) {
            order = ValueOrder.compare(first.get(i), second.get(i));
        }
        return order;
    };

    private final int columns;
    private final Map<Integer, List<Sample>> groups = new TreeMap<>();

    Samples(RowComparer comparer) {
        this.columns = comparer.columns().size();
    }

    void offer(RowClass rowClass, List<Integer> differing, Row keyed, Supplier<ResultRow> row) {
        int group = differing.isEmpty() ? columns + rowClass.ordinal() : differing.get(0);
        List<Sample> kept = groups.computeIfAbsent(group, unused -> new ArrayList<>());
        List<Value> key = keyed.key().remaining();
        if (kept.size() < ROWS_PER_GROUP
                || KEY_ORDER.compare(key, kept.get(ROWS_PER_GROUP - 1).key()) < 0) {
            kept.add(new Sample(key, row.get()));
            kept.sort(Comparator.comparing(Sample::key, KEY_ORDER)
                    .thenComparing(sample -> sample.row().source().isEmpty()));
            kept.subList(Math.min(kept.size(), ROWS_PER_GROUP), kept.size()).clear();
        }
    }

    /** By class. Differing rows take turns by column, so that the first few show each column that differs. */
    List<ResultRow> rows() {
        List<List<Sample>> byColumn = groups.entrySet().stream()
                .filter(group -> group.getKey() < columns)
                .limit(MOST_COLUMN_GROUPS)
                .map(Map.Entry::getValue)
                .toList();
        Stream<Sample> differing = IntStream.range(0, ROWS_PER_GROUP)
                .boxed()
                .flatMap(turn ->
                        byColumn.stream().filter(kept -> turn < kept.size()).map(kept -> kept.get(turn)))
                .limit(MOST_COLUMN_GROUPS);
        Stream<Sample> others = groups.entrySet().stream()
                .filter(group -> group.getKey() >= columns)
                .flatMap(group -> group.getValue().stream());
        return Stream.concat(differing, others).map(Sample::row).toList();
    }
}
