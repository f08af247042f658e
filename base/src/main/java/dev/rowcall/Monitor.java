package dev.rowcall;

import dev.rowcall.internal.base.Cancellation;
import dev.rowcall.internal.base.Parallel;
import dev.rowcall.internal.base.Problem;
import dev.rowcall.internal.base.Progress;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** Watches one run of a job, and can stop it. Any thread may use it. */
public final class Monitor {
    private final Cancellation cancellation;
    private final Progress progress = new Progress();
    private volatile Consumer<RuntimeException> failureListener = failure -> {};
    private volatile Optional<Ticker> ticker = Optional.empty();

    private record Ticker(Duration every, Consumer<List<Step>> listener) {}

    public Monitor() {
        this(new Cancellation());
    }

    Monitor(Cancellation cancellation) {
        this.cancellation = cancellation;
    }

    /** The listener is given the steps at this interval, on a thread of its own, and once more as the run ends. */
    public Monitor onProgress(Duration every, Consumer<List<Step>> listener) {
        ticker = Optional.of(new Ticker(every, listener));
        return this;
    }

    /** The listener is told what the job is waiting for, such as a table's lock; each cause once. */
    public Monitor onWait(Consumer<String> listener) {
        cancellation.onWait(listener);
        return this;
    }

    /** The listener is shown the exception of a pair or a check that fails while the job goes on. */
    public Monitor onFailure(Consumer<RuntimeException> listener) {
        failureListener = listener;
        return this;
    }

    /** Those that are running first. */
    public List<Step> steps() {
        return stepsOf(progress);
    }

    /** Of a comparison: both sides' rows together, on average since it began to read. */
    public long rowsPerSecond() {
        return progress.speed().rowsPerSecond();
    }

    /** Of a comparison, from the tables' estimated sizes. Empty while it cannot be told. */
    public Optional<Duration> timeLeft() {
        return progress.speed().timeLeft();
    }

    static List<Step> stepsOf(Progress progress) {
        return progress.positions().stream()
                .map(at -> new Step(
                        at.name(),
                        at.state(),
                        at.done(),
                        at.total(),
                        at.stage() == Progress.Stage.RUNNING,
                        at.stage() == Progress.Stage.ENDED))
                .toList();
    }

    /** Ends the job's queries on their servers. Its {@code run} then throws, with {@link ErrorCode#CANCELLED}. */
    public void cancel() {
        cancellation.cancel();
    }

    Cancellation cancellation() {
        return cancellation;
    }

    Progress progress() {
        return progress;
    }

    void tellFailure(RuntimeException failure) {
        failureListener.accept(failure);
    }

    /** The lifecycle that every job has. */
    <R> R watch(Class<?> job, Supplier<R> work) {
        CompletableFuture<Boolean> over = new CompletableFuture<>();
        Optional<Thread> ticking = ticker.map(chosen -> Parallel.start(() -> {
            boolean last;
            do {
                last = over.copy()
                        .completeOnTimeout(false, chosen.every().toNanos(), TimeUnit.NANOSECONDS)
                        .join();
                chosen.listener().accept(steps());
            } while (!last);
        }));
        try {
            cancellation.check();
            return work.get();
        } catch (Problem e) {
            // A query that was cancelled fails in its driver's words.
            throw new RowcallException(cancellation.isCancelled() ? Problem.cancelled("Cancelled", e) : e, job);
        } finally {
            over.complete(true);
            ticking.ifPresent(Parallel::join);
        }
    }
}
