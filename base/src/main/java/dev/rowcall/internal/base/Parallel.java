package dev.rowcall.internal.base;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Runs tasks side by side and returns only when all have ended. */
public final class Parallel {
    private Parallel() {}

    /** Does the same work for both sides at once. When one fails, {@code stopOthers} cuts the other short. */
    public static <T> Sides<T> onBothSides(Function<Side, T> work, Runnable stopOthers) {
        List<T> results = map(List.of(Side.values()), 2, work, stopOthers);
        return new Sides<>(results.get(0), results.get(1));
    }

    /** Results in the order of the inputs. The first failure is the one thrown, since it caused the others. */
    public static <I, T> List<T> map(List<I> inputs, int threads, Function<I, T> work, Runnable stopOthers) {
        Map<Integer, T> results = Collections.synchronizedMap(new TreeMap<>());
        AtomicInteger next = new AtomicInteger();
        AtomicReference<@Nullable Throwable> failure = new AtomicReference<>();
        Runnable worker = () -> {
            try {
                for (int i; failure.get() == null && (i = next.getAndIncrement()) < inputs.size(); ) {
                    results.put(i, work.apply(inputs.get(i)));
                }
            } catch (RuntimeException | Error e) {
                if (failure.compareAndSet(null, e)) {
                    stopOthers.run();
                }
            }
        };
        List<Thread> helpers = new ArrayList<>();
        for (int i = 1; i < Math.min(threads, inputs.size()); i++) {
            helpers.add(start(worker));
        }
        worker.run();
        helpers.forEach(Parallel::join);
        rethrow(failure.get());
        return List.copyOf(results.values());
    }

    public static Thread start(Runnable task) {
        Thread thread = worker(task);
        thread.start();
        return thread;
    }

    /** Not yet started. */
    public static Thread worker(Runnable task) {
        Thread thread = new Thread(task, "rowcall-worker");
        thread.setDaemon(true);
        return thread;
    }

    /** Waits through interrupts, since the thread may still hold a connection or a file. */
    public static void join(Thread thread) {
        boolean interrupted = false;
        while (thread.isAlive()) {
            try {
                thread.join();
            } catch (InterruptedException e) {
                interrupted = true;
            }
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
    }

    /** Waits through interrupts too, and throws what the work threw. */
    public static <T> T await(CompletableFuture<T> work) {
        try {
            return work.join();
        } catch (CompletionException e) {
            rethrow(e.getCause());
            throw e;
        }
    }

    public static void rethrow(@Nullable Throwable failure) {
        if (failure instanceof Error error) {
            throw error;
        }
        if (failure != null) {
            throw (RuntimeException) failure;
        }
    }
}
