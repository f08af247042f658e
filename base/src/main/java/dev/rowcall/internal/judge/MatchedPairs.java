package dev.rowcall.internal.judge;

import dev.rowcall.internal.base.Parallel;
import dev.rowcall.internal.base.Sides;
import dev.rowcall.internal.row.Row;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/** Compares matched rows a batch at a time, on several threads. The comparisons come out in the order of the pairs. */
final class MatchedPairs {
    /** Enough to be worth starting a thread. */
    private static final int BYTES_PER_THREAD = 512 * 1024;

    private static final int MOST_THREADS = 8;

    private final RowComparer comparer;
    private final List<ColumnTally> columns;
    private final int threads;
    private final Consumer<Comparison> receiver;
    private final List<Waiting> waiting = new ArrayList<>();
    private long footprint;

    private record Waiting(Sides<Row> rows, int from) {}

    /** @param differing the positions of the columns that differ */
    record Comparison(Sides<Row> rows, List<Integer> differing, List<ColumnTally.Finding> findings) {}

    MatchedPairs(RowComparer comparer, List<ColumnTally> columns, int threads, Consumer<Comparison> receiver) {
        this.comparer = comparer;
        this.columns = columns;
        this.threads = Math.min(threads, MOST_THREADS);
        this.receiver = receiver;
    }

    /** They are compared from this column on. */
    void add(Row source, Row target, int from) {
        waiting.add(new Waiting(new Sides<>(source, target), from));
        footprint += source.footprint() + target.footprint();
        if (footprint >= (long) BYTES_PER_THREAD * threads) {
            flush();
        }
    }

    void flush() {
        int size = waiting.size();
        int shares = (int) Math.min(threads, 1 + footprint / BYTES_PER_THREAD);
        Parallel.map(
                        IntStream.range(0, shares).boxed().toList(),
                        shares,
                        share -> waiting.subList(size * share / shares, size * (share + 1) / shares).stream()
                                .map(this::compare)
                                .toList(),
                        () -> {})
                .forEach(comparisons -> comparisons.forEach(receiver));
        waiting.clear();
        footprint = 0;
    }

    private Comparison compare(Waiting pair) {
        Sides<Row> rows = pair.rows;
        List<ColumnTally.Finding> findings = new ArrayList<>(2);
        List<Integer> differing = comparer.differing(
                rows.source(),
                rows.target(),
                pair.from,
                (column, likeness, first, second) ->
                        findings.add(columns.get(column).examine(likeness, first, second)));
        return new Comparison(rows, differing, findings);
    }
}
