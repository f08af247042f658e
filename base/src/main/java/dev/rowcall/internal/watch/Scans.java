package dev.rowcall.internal.watch;

import static java.util.Objects.requireNonNull;

import dev.rowcall.internal.base.Cancellation;
import dev.rowcall.internal.base.Parallel;
import dev.rowcall.internal.base.Resources;
import dev.rowcall.internal.base.Retries;
import dev.rowcall.internal.base.Sides;
import dev.rowcall.internal.diff.pace.Throttle;
import dev.rowcall.internal.diff.spec.Pace;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.TimeUnit;
import java.util.function.BiConsumer;

/** Runs the baselines and sweeps of a watch on threads of their own, so that changed keys are read meanwhile. */
final class Scans implements AutoCloseable {
    private static final int USUAL_SWEEP_RATE = 100_000;
    private static final Duration LEAST_REST = Duration.ofSeconds(1);

    private final WatchContext context;
    private final Cancellation stopped = new Cancellation();
    private final Sides<Throttle> baselines;
    private final Sides<Throttle> sweeps;
    private final Retries retries;
    private final Map<WatchedPair, Running> running = new HashMap<>();

    /** By name, so that a table that is spoilt again and again is not read without a pause. */
    private final Map<Sides<String>, Rest> rests = new HashMap<>();

    private record Running(Thread thread, CompletableFuture<WholeScan> result, boolean isBaseline) {}

    private record Rest(Instant since, Duration lastScan) {}

    Scans(WatchContext context) {
        this.context = context;
        Pace pace = context.spec().comparison().pace();
        stopped.onWait(context.resources().cancellation()::tellWait);
        this.baselines = Throttle.of(context.sources(), pace, stopped);
        this.sweeps = pace.rate().isPresent() || context.spec().untilSettled()
                ? baselines
                : Throttle.of(context.sources(), pace.at(USUAL_SWEEP_RATE), stopped);
        this.retries = new Retries(pace.retryFor(), stopped);
    }

    boolean isScanning(WatchedPair pair) {
        return running.containsKey(pair);
    }

    /** Baselines go first. */
    void startDue(Collection<WatchedPair> pairs) {
        int threads = Math.max(1, Math.min(pairs.size(), context.resources().threads()));
        List<WatchedPair> due = pairs.stream()
                .filter(this::isDue)
                .sorted(Comparator.comparing(
                                (WatchedPair pair) -> pair.summary().isPresent())
                        .thenComparing(pair -> pair.currentAsOf().orElse(Instant.MIN)))
                .toList();
        for (WatchedPair pair : due.subList(0, Math.min(due.size(), Math.max(0, threads - running.size())))) {
            pair.beginScan();
            boolean isBaseline = pair.summary().isEmpty();
            Sides<Throttle> throttles = isBaseline || !pair.isSwept() ? baselines : sweeps;
            Resources share = context.resources().sharedBy(threads);
            CompletableFuture<WholeScan> result = new CompletableFuture<>();
            running.put(
                    pair,
                    new Running(
                            Parallel.start(() -> {
                                try {
                                    result.complete(WholeScan.run(
                                            pair.reader,
                                            throttles,
                                            retries,
                                            new Resources(share.memory(), share.threads(), share.scratch(), stopped)));
                                } catch (RuntimeException | Error e) {
                                    result.completeExceptionally(e);
                                }
                            }),
                            result,
                            isBaseline));
        }
    }

    private boolean isDue(WatchedPair pair) {
        if (isScanning(pair) || pair.staleness().isPresent()) {
            return false;
        }
        Rest rest = rests.getOrDefault(pair.names, new Rest(Instant.EPOCH, Duration.ZERO));
        Duration maxLag = context.spec().maxLag();
        Optional<Duration> wait = pair.summary().isEmpty()
                ? Optional.of(rest.lastScan)
                : pair.untracked() > 0
                        ? Optional.of(Collections.max(List.of(rest.lastScan, maxLag)))
                        : pair.isSwept() ? Optional.of(maxLag.dividedBy(4)) : Optional.empty();
        return wait.filter(length ->
                        !Instant.now().isBefore(rest.since.plus(Collections.max(List.of(length, LEAST_REST)))))
                .isPresent();
    }

    /** Hands over those that have ended: what they found, and whether that is a baseline; or else why they failed. */
    void collect(BiConsumer<WatchedPair, Boolean> onScanned, BiConsumer<WatchedPair, Throwable> onFailure) {
        for (WatchedPair pair : running.keySet().stream()
                .filter(each -> requireNonNull(running.get(each)).result.isDone())
                .toList()) {
            Running ended = requireNonNull(running.remove(pair));
            try {
                WholeScan scan = ended.result.join();
                rests.put(pair.names, new Rest(scan.ended(), Duration.between(scan.began(), scan.ended())));
                pair.scanned(scan);
                onScanned.accept(pair, ended.isBaseline);
            } catch (CompletionException e) {
                rests.put(pair.names, new Rest(Instant.now(), Duration.ZERO));
                onFailure.accept(pair, requireNonNull(e.getCause()));
            }
        }
    }

    /** Sleeps, but only until a scan ends. */
    void pause(Duration length) {
        CompletableFuture.anyOf(running.values().stream()
                        .map(scan -> scan.result.handle((found, failure) -> true))
                        .toArray(CompletableFuture<?>[]::new))
                .completeOnTimeout(true, length.toNanos(), TimeUnit.NANOSECONDS)
                .join();
    }

    @Override
    public void close() {
        stopped.cancel();
        running.values().forEach(scan -> Parallel.join(scan.thread));
    }
}
