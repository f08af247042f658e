package dev.rowcall.internal.spark;

import dev.rowcall.internal.base.Cancellation;
import dev.rowcall.internal.base.Parallel;
import dev.rowcall.internal.base.Problem;
import dev.rowcall.internal.base.Resources;
import dev.rowcall.internal.base.Scratch;
import dev.rowcall.internal.judge.RowComparer;
import dev.rowcall.internal.row.RowBlock;
import dev.rowcall.internal.row.RowStore;
import dev.rowcall.internal.source.GaveUp;
import dev.rowcall.internal.source.TextProfiles;
import dev.rowcall.internal.value.TextProfile;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.apache.hadoop.fs.Path;
import org.apache.spark.TaskContext;
import org.apache.spark.util.SerializableConfiguration;
import org.apache.spark.util.TaskCompletionListener;
import org.jspecify.annotations.Nullable;

/** What runs on Spark's executors. */
final class Tasks {
    private static final int ITEMS_AHEAD = 16;

    private Tasks() {}

    static Opening.Fetcher fetcher(SerializableConfiguration hadoop) {
        return (url, copy) -> {
            try (InputStream bytes = new Path(url).getFileSystem(hadoop.value()).open(new Path(url))) {
                Files.copy(bytes, copy);
            } catch (IOException e) {
                throw Problem.of("Cannot read " + url, e);
            }
        };
    }

    static Iterator<Message> profile(ReadSplit piece, SerializableConfiguration hadoop, List<TextProfile> profiles) {
        return stream((resources, out) -> {
            TextProfiles.feed(profiles, rows -> piece.read(fetcher(hadoop), resources, OptionalLong.empty(), rows));
            out.accept(new Message.Profiles(profiles));
        });
    }

    /** Spark's own thread reads the shuffle, since only that has the task's context. */
    static Iterator<Message> sift(Iterator<byte[]> blocks, RowComparer comparer) {
        Resources resources = resources();
        RowStore rows = new RowStore(resources.scratch(), resources.heap());
        whenTaskEnds(rows::close);
        LongAdder bytes = new LongAdder();
        blocks.forEachRemaining(block -> RowBlock.unpack(block, block.length, row -> {
            bytes.add(row.valueBytes());
            rows.add(row);
        }));
        return stream((unused, out) -> {
            Blocks suspects = new Blocks(1, (group, block) -> out.accept(new Message.Suspects(block)));
            long count = rows.rows();
            long equalPairs = Sieve.run(rows, comparer, suspects::add);
            suspects.flush();
            out.accept(new Message.Sifted(equalPairs, count, bytes.sum()));
        });
    }

    /** Rowcall's readers push their rows and Spark pulls, so the work runs on a thread of its own. */
    static <T> Iterator<T> stream(BiConsumer<Resources, Consumer<T>> work) {
        Resources resources = resources();
        BlockingQueue<Optional<T>> items = new ArrayBlockingQueue<>(ITEMS_AHEAD);
        AtomicReference<@Nullable Throwable> failure = new AtomicReference<>();
        Thread worker = Parallel.start(() -> {
            try {
                work.accept(resources, item -> {
                    resources.cancellation().check();
                    put(items, Optional.of(item));
                });
            } catch (RuntimeException | Error e) {
                // Spark logs causes, and a driver's own words are not checked for passwords.
                failure.set(e instanceof Error || e instanceof GaveUp ? e : Problem.data(Problem.describe(e)));
            }
            put(items, Optional.empty());
        });
        whenTaskEnds(() -> {
            resources.cancellation().cancel();
            items.clear();
            Parallel.join(worker);
        });
        return Stream.generate(() -> take(items, failure))
                .takeWhile(Optional::isPresent)
                .map(Optional::get)
                .iterator();
    }

    private static <T> void put(BlockingQueue<Optional<T>> items, Optional<T> item) {
        try {
            items.put(item);
        } catch (InterruptedException e) {
            throw new IllegalStateException("Nothing interrupts a worker", e);
        }
    }

    private static <T> Optional<T> take(
            BlockingQueue<Optional<T>> items, AtomicReference<@Nullable Throwable> failure) {
        try {
            Optional<T> item = items.take();
            Parallel.rethrow(failure.get());
            return item;
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw Problem.cancelled("Cancelled", e);
        }
    }

    /** Half of the executor's heap is Rowcall's, shared by as many tasks as it has cores. */
    private static Resources resources() {
        Scratch scratch = Scratch.temporary();
        whenTaskEnds(scratch::close);
        return new Resources(
                Runtime.getRuntime().maxMemory() / 2 / Runtime.getRuntime().availableProcessors(),
                1,
                scratch,
                new Cancellation());
    }

    /** Spark runs these in the reverse of the order they came. */
    private static void whenTaskEnds(Runnable action) {
        TaskContext.get().addTaskCompletionListener((TaskCompletionListener) context -> action.run());
    }
}
