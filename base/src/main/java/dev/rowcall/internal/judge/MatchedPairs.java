package dev.rowcall.internal.judge;

import dev.rowcall.internal.base.Parallel;
import dev.rowcall.internal.base.Sides;
import dev.rowcall.internal.row.Row;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Consumer;

/**
 * Compares matched rows a batch at a time on other threads, while the caller brings the next. The comparisons come out on the
 * caller's thread, in the order of the pairs.
 */
final class MatchedPairs implements AutoCloseable {
    /** Enough to be worth handing over, and little enough to stay in the processor's cache. */
    private static final int BATCH_BYTES = 128 * 1024;

    private static final int MOST_THREADS = 8;

    private final RowComparer comparer;
    private final List<ColumnTally> columns;
    private final int threads;
    private final Consumer<Comparison> receiver;
    private final Deque<CompletableFuture<List<Comparison>>> begun = new ArrayDeque<>();
    private final ExecutorService workers;
    private List<Waiting> waiting = new ArrayList<>();
    private long footprint;

    private record Waiting(Sides<Row> rows, int from) {}

    /** @param differing the positions of the columns that differ */
    record Comparison(Sides<Row> rows, List<Integer> differing, List<ColumnTally.Finding> findings) {}

    MatchedPairs(RowComparer comparer, List<ColumnTally> columns, int threads, Consumer<Comparison> receiver) {
        this.comparer = comparer;
        this.columns = columns;
        this.threads = Math.min(threads, MOST_THREADS);
        this.receiver = receiver;
        this.workers = Executors.newFixedThreadPool(this.threads, Parallel::worker);
    }

    /** They are compared from this column on. */
    void add(Row source, Row target, int from) {
        waiting.add(new Waiting(new Sides<>(source, target), from));
        footprint += source.footprint() + target.footprint();
        if (footprint >= BATCH_BYTES && threads == 1) {
            flush();
        } else if (footprint >= BATCH_BYTES) {
            List<Waiting> batch = takeWaiting();
            begun.add(CompletableFuture.supplyAsync(() -> compare(batch), workers));
            passOnAllBut(2 * threads);
        }
    }

    void flush() {
        passOnAllBut(0);
        compare(takeWaiting()).forEach(receiver);
    }

    private List<Waiting> takeWaiting() {
        List<Waiting> batch = waiting;
        waiting = new ArrayList<>();
        footprint = 0;
        return batch;
    }

    private void passOnAllBut(int batches) {
        while (begun.size() > batches) {
            Parallel.await(begun.remove()).forEach(receiver);
        }
    }

    private List<Comparison> compare(List<Waiting> batch) {
        return batch.stream().map(this::compare).toList();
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

    @Override
    public void close() {
        workers.shutdownNow();
    }
}
