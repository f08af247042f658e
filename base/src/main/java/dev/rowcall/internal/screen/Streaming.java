package dev.rowcall.internal.screen;

import dev.rowcall.internal.base.Parallel;
import dev.rowcall.internal.base.Side;
import dev.rowcall.internal.base.Sides;
import dev.rowcall.internal.judge.RowComparer;
import dev.rowcall.internal.row.Row;
import dev.rowcall.internal.row.RowBuilder;
import dev.rowcall.internal.row.RowStore;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.BiPredicate;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Streams both sides at once through windows. Sides that are read in parts get one window for each part. */
final class Streaming {
    /** Sides in similar order need far less, and sides in different order gain nothing from more. */
    private static final long LARGEST_WINDOW = 24L << 20;

    private final PairInput input;
    private final RowComparer comparer;
    private final BiPredicate<Row, Row> droppable;
    private final Optional<HaltRule> halt;
    private final long equalBefore;
    private final AtomicReference<@Nullable Throwable> failure = new AtomicReference<>();
    private final Sides<LongAdder> rowsRead = Sides.of(side -> new LongAdder());

    /** For the pair's own rows. Pairs that an earlier pass proved equal count towards the halt rule's share. */
    Streaming(PairInput input, boolean dropEqual, long equalBefore) {
        this(
                input,
                input.comparer(),
                dropEqual ? input.comparer()::same : (source, target) -> false,
                input.halt(),
                equalBefore);
    }

    /** For rows of another shape, such as hashes. */
    Streaming(PairInput input, RowComparer comparer) {
        this(input, comparer, comparer::same, Optional.empty(), 0);
    }

    private Streaming(
            PairInput input,
            RowComparer comparer,
            BiPredicate<Row, Row> droppable,
            Optional<HaltRule> halt,
            long equalBefore) {
        this.input = input;
        this.comparer = comparer;
        this.droppable = droppable;
        this.halt = halt;
        this.equalBefore = equalBefore;
    }

    Screened run(List<Sides<Consumer<RowBuilder>>> parts, RowStore suspects) {
        long capacity = Math.min(LARGEST_WINDOW, input.resources().heap() / 4 / parts.size());
        try (Outflow outflow = new Outflow(suspects, input.mayHaveTwins(), input.resources())) {
            List<Screened> lanes = Parallel.map(
                    parts,
                    parts.size(),
                    reads -> runLane(
                            reads,
                            new Window(
                                    comparer,
                                    droppable,
                                    outflow,
                                    capacity,
                                    halt.isPresent(),
                                    comparer.keyed() && comparer.equals(input.comparer()))),
                    () -> {});
            long dropped = lanes.stream().mapToLong(Screened::equalPairs).sum() - outflow.bringBackTwins();
            input.meter().spilled(outflow.bytesOnDisk());
            return new Screened(dropped, lanes.get(0).complete(), List.of());
        }
    }

    long rowsRead(Side side) {
        return rowsRead.get(side).sum();
    }

    private Screened runLane(Sides<Consumer<RowBuilder>> reads, Window window) {
        try (RowFeed source = new RowFeed(Side.SOURCE, reads.source(), comparer, input.meter(), this::fail);
                RowFeed target = new RowFeed(Side.TARGET, reads.target(), comparer, input.meter(), this::fail)) {
            try {
                Set<Side> ended = pump(new Sides<>(source, target), window);
                window.empty();
                if (ended.size() < Side.values().length) {
                    input.abort();
                }
                return new Screened(window.dropped(), ended, List.of());
            } catch (RuntimeException | Error e) {
                fail(e);
                Parallel.rethrow(failure.get());
                throw e;
            }
        }
    }

    /** Always takes from the side that is behind, which is the one whose last row met a waiting row. */
    private Set<Side> pump(Sides<RowFeed> feeds, Window window) {
        Set<Side> ended = EnumSet.noneOf(Side.class);
        Side side = Side.SOURCE;
        while (ended.size() < Side.values().length) {
            List<Row> batch = feeds.get(side).take();
            Parallel.rethrow(failure.get());
            boolean behind = false;
            for (Row row : batch) {
                behind = window.add(row);
            }
            rowsRead.get(side).add(batch.size());
            if (batch.isEmpty()) {
                ended.add(side);
            } else if (halt.isPresent()
                    && halt.get()
                            .isHopeless(
                                    window.pairs(),
                                    window.differences(),
                                    Sides.of(this::rowsRead),
                                    ended,
                                    equalBefore)) {
                break;
            }
            side = (behind || ended.contains(side.other())) ? side : side.other();
        }
        return ended;
    }

    /** The first failure is the cause of the others. */
    private void fail(Throwable cause) {
        if (failure.compareAndSet(null, cause)) {
            input.abort();
        }
    }
}
