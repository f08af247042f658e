package dev.rowcall.internal.watch;

import dev.rowcall.internal.base.Cancellation;
import dev.rowcall.internal.base.Parallel;
import dev.rowcall.internal.base.Problem;
import dev.rowcall.internal.base.Words;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.function.Consumer;

/** Passes a watch's news on, one at a time, and keeps its status coming while the watch itself waits for a server. */
final class Pulse implements Consumer<WatchNews>, AutoCloseable {
    static final Duration BETWEEN_STATUSES = Duration.ofSeconds(2);

    private final Consumer<WatchNews> listener;
    private final Duration patience;
    private final Cancellation closed = new Cancellation();
    private final Thread thread;
    private Optional<WatchNews.Status> last = Optional.empty();
    private Instant heard = Instant.now();
    private boolean warned;

    Pulse(Consumer<WatchNews> listener, Duration patience) {
        this.listener = listener;
        this.patience = patience;
        this.thread = Parallel.start(this::keepUp);
    }

    private void keepUp() {
        try {
            while (!closed.isCancelled()) {
                closed.sleep(BETWEEN_STATUSES);
                beat();
            }
        } catch (Problem ignored) {
            // It was closed, or its listener has failed, which the watch's own thread finds too.
        }
    }

    @Override
    public synchronized void accept(WatchNews news) {
        if (news instanceof WatchNews.Status status) {
            last = Optional.of(status);
            heard = Instant.now();
            warned = false;
        }
        listener.accept(news);
    }

    private synchronized void beat() {
        Duration silence = Duration.between(heard, Instant.now());
        if (last.isEmpty() || silence.compareTo(BETWEEN_STATUSES.plusSeconds(1)) < 0) {
            return;
        }
        if (silence.compareTo(patience) < 0) {
            listener.accept(last.get());
            return;
        }
        String trouble = "Nothing has been checked for over " + Words.duration(patience)
                + ": a server is slow, or does not answer";
        if (!warned) {
            listener.accept(WatchNews.Warning.saying(trouble));
            warned = true;
        }
        listener.accept(last.get().doubted(trouble));
    }

    @Override
    public void close() {
        closed.cancel();
        Parallel.join(thread);
    }
}
