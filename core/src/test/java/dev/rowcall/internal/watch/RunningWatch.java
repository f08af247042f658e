package dev.rowcall.internal.watch;

import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rowcall.internal.base.Cancellation;
import dev.rowcall.internal.base.Parallel;
import dev.rowcall.internal.base.Sides;
import dev.rowcall.internal.diff.spec.DiffSpec;
import dev.rowcall.internal.diff.spec.Endpoint;
import dev.rowcall.internal.option.Arity;
import dev.rowcall.internal.option.DiffOptions;
import dev.rowcall.internal.option.Option;
import dev.rowcall.internal.option.Options;
import dev.rowcall.internal.option.WatchOptions;
import dev.rowcall.testkit.Database;
import dev.rowcall.testkit.Patience;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.BooleanSupplier;
import org.apache.commons.lang3.StringUtils;

/** A watch on a thread of its own, with all that it has told. */
final class RunningWatch implements AutoCloseable {
    private final List<WatchNews> told = new CopyOnWriteArrayList<>();
    private final Cancellation stop = new Cancellation();
    private final CompletableFuture<WatchNews.Status> end = new CompletableFuture<>();

    RunningWatch(String source, String target, Optional<Path> output, String... words) {
        Options options = Options.NONE;
        for (Iterator<String> rest = List.of(words).iterator(); rest.hasNext(); ) {
            String name = rest.next();
            Option option = WatchOptions.OWN.stream()
                    .filter(own -> own.flagName().equals(name))
                    .findFirst()
                    .or(() -> DiffOptions.named(name))
                    .orElseThrow();
            options = options.with(option, option.arity() == Arity.FLAG ? "true" : rest.next());
        }
        WatchJob job = new WatchJob(
                new Sides<>(source, target).map(url -> Endpoint.of(url, Optional.empty())),
                WatchSpec.of(DiffSpec.of(WatchSpec.marked(options)), output),
                told::add);
        Parallel.start(() -> {
            try {
                end.complete(job.run(stop));
            } catch (RuntimeException | Error e) {
                end.completeExceptionally(e);
            }
        });
    }

    static RunningWatch of(Database source, Database target, String... words) {
        return new RunningWatch(source.url(), target.url(), Optional.empty(), words);
    }

    <T> List<T> told(Class<T> sort) {
        return told.stream().filter(sort::isInstance).map(sort::cast).toList();
    }

    /** As in "t id=7". */
    Set<String> keys(String event) {
        return told(WatchNews.Key.class).stream()
                .filter(key -> key.event().equals(event))
                .map(key -> key.table() + " " + key.keyText())
                .collect(toSet());
    }

    RunningWatch awaitBaselines(int count) throws InterruptedException {
        await(() -> told(WatchNews.Baseline.class).size() >= count);
        return this;
    }

    void await(String event, String... keys) throws InterruptedException {
        await(() -> keys(event).containsAll(List.of(keys)));
    }

    /** Until it has looked at all that has happened so far. */
    void awaitCurrent() throws InterruptedException {
        Instant now = Instant.now();
        await(() -> told(WatchNews.Status.class).stream()
                .anyMatch(status -> status.lag(now).filter(Duration::isNegative).isPresent()));
    }

    void await(BooleanSupplier condition) throws InterruptedException {
        try {
            Patience.until(() -> condition.getAsBoolean() || end.isDone());
        } catch (AssertionError late) {
            throw new AssertionError(
                    "It told only " + StringUtils.abbreviateMiddle(told.toString(), " … ", 1800), late);
        }
        assertThat(condition.getAsBoolean())
                .as(() -> "It ended with " + end.join())
                .isTrue();
    }

    WatchNews.Status result() throws InterruptedException {
        await(end::isDone);
        return end.join();
    }

    WatchNews.Status stop() throws InterruptedException {
        stop.cancel();
        return result();
    }

    @Override
    public void close() {
        stop.cancel();
        end.handle((status, failure) -> true).join();
    }
}
