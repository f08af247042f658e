package dev.rowcall.internal.compare;

import dev.rowcall.internal.screen.Meter;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;

/** How far a comparison has come. Any thread may ask. */
public final class Progress {
    /**
     * One pair at work.
     *
     * @param rows of both sides, in this phase
     * @param expectedRows 0 if unknown
     */
    public record Running(String name, String phase, long rows, long expectedRows) {}

    private record Started(String name, Meter meter, long expectedRows) {}

    private final List<Started> running = new CopyOnWriteArrayList<>();
    private final AtomicInteger finished = new AtomicInteger();
    private volatile int pairs;

    public int pairs() {
        return pairs;
    }

    public int finished() {
        return finished.get();
    }

    public List<Running> running() {
        return running.stream()
                .map(pair -> new Running(
                        pair.name(), pair.meter().phase(), pair.meter().rows(), pair.expectedRows()))
                .toList();
    }

    void expect(int count) {
        pairs = count;
    }

    <T> T watch(String name, long expectedRows, Function<Meter, T> work) {
        Started started = new Started(name, new Meter(), expectedRows);
        running.add(started);
        try {
            return work.apply(started.meter());
        } finally {
            running.remove(started);
            finished.incrementAndGet();
        }
    }
}
