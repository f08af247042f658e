package dev.rowcall.internal.base;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** Has steps done in their order on another thread, a batch at a time, while the caller makes the next ones. */
public final class Relay implements AutoCloseable {
    private static final int BATCH = 8192;

    private final AtomicReference<@Nullable Throwable> failure = new AtomicReference<>();
    private List<Runnable> steps = new ArrayList<>();
    private Optional<Thread> working = Optional.empty();

    /** Throws what an earlier step threw. No step is done after that one. */
    public void add(Runnable step) {
        steps.add(step);
        if (steps.size() == BATCH) {
            awaitBatch();
            List<Runnable> batch = steps;
            steps = new ArrayList<>(BATCH);
            working = Optional.of(Parallel.start(() -> {
                try {
                    batch.forEach(Runnable::run);
                } catch (RuntimeException | Error e) {
                    failure.set(e);
                }
            }));
        }
    }

    /** Returns once all steps are done. */
    public void finish() {
        awaitBatch();
        steps.forEach(Runnable::run);
        steps.clear();
    }

    private void awaitBatch() {
        close();
        Parallel.rethrow(failure.get());
    }

    /** Waits for the steps that were begun, and drops the rest. */
    @Override
    public void close() {
        working.ifPresent(Parallel::join);
    }
}
