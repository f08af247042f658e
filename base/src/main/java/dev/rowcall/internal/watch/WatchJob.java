package dev.rowcall.internal.watch;

import static java.util.Objects.requireNonNull;

import dev.rowcall.internal.base.Cancellation;
import dev.rowcall.internal.base.Parallel;
import dev.rowcall.internal.base.PendingFile;
import dev.rowcall.internal.base.Problem;
import dev.rowcall.internal.base.Resources;
import dev.rowcall.internal.base.Scratch;
import dev.rowcall.internal.base.Side;
import dev.rowcall.internal.base.Sides;
import dev.rowcall.internal.diff.spec.Endpoint;
import dev.rowcall.internal.result.ResultFile;
import dev.rowcall.internal.screen.Meter;
import dev.rowcall.internal.source.Source;
import java.nio.file.Files;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;

/** One watch from start to end. */
public record WatchJob(Sides<Endpoint> endpoints, WatchSpec spec, Consumer<WatchNews> listener) {
    /** After it was told to stop, for a look that waits on a server. */
    private static final Duration LONGEST_ENDING = Duration.ofSeconds(15);

    /** Cancelling {@code stop} makes it look at its pending keys once more, and return where it stands. */
    public WatchNews.Status run(Cancellation stop) {
        Cancellation work = new Cancellation();
        work.onWait(stop::tellWait);
        AtomicBoolean watching = new AtomicBoolean();
        AtomicReference<Cancellation.Hook> timer = new AtomicReference<>(() -> {});
        List<Source> opened = new CopyOnWriteArrayList<>();
        try (Scratch scratch = Scratch.temporary();
                Cancellation.Hook unused = stop.onCancel(() ->
                        timer.set(work.cancelAfter(Optional.of(watching.get() ? LONGEST_ENDING : Duration.ZERO))))) {
            Resources resources = spec.comparison().budget().resources(scratch, work);
            spec.output().ifPresent(file -> new PendingFile(file).close());
            Sides<Source> sources = Parallel.onBothSides(
                    side -> {
                        Source source =
                                endpoints.get(side).open(side, spec.comparison().common(), resources);
                        opened.add(source);
                        if (!source.holdsTransactions()) {
                            throw Problem.unsupported("Only databases can be watched, and the " + side.label() + " is "
                                    + source.origin().label() + ". Compare it with rowcall diff");
                        }
                        return source;
                    },
                    () -> {});
            return watch(sources, resources, stop, () -> watching.set(true));
        } finally {
            requireNonNull(timer.get()).close();
            opened.forEach(Source::close);
        }
    }

    private WatchNews.Status watch(Sides<Source> sources, Resources resources, Cancellation stop, Runnable onWatching) {
        Instant started = Instant.now();
        WatchSpec fixed = spec.startingAt(started);
        Optional<WatchFile> file = spec.output().map(path -> new WatchFile(path, fixed, sources, resources));
        Sides<SideLog> logs = Sides.of(side -> new SideLog(side, sources.get(side), fixed, resources.cancellation()));
        Pulse pulse = new Pulse(listener, spec.patience());
        WatchContext context = new WatchContext(
                fixed, sources, logs, resources, new AtomicLong(resources.heap() / 4), new Meter(), pulse);
        try (pulse;
                SideLog unusedSource = logs.source();
                SideLog unusedTarget = logs.target();
                WatchedTables tables = new WatchedTables(context)) {
            List<WatchedPair> continued = file.filter(kept -> Files.exists(kept.path()))
                    .map(kept -> goOn(kept, tables, context))
                    .orElse(List.of());
            for (Side side : Side.values()) {
                logs.get(side).keepOpen(unbroken -> tables.pairs().forEach(pair -> pair.follow(side, unbroken)));
            }
            checkLogged(tables);
            continued.stream()
                    .filter(pair -> pair.staleness().isEmpty())
                    .findAny()
                    .ifPresent(pair ->
                            stop.tellWait("Going on from " + spec.output().orElseThrow()));
            onWatching.run();
            try (Rounds rounds = new Rounds(context, tables, file, started)) {
                WatchNews.Status last = rounds.run(stop);
                pulse.close();
                return last;
            }
        }
    }

    private static List<WatchedPair> goOn(WatchFile file, WatchedTables tables, WatchContext context) {
        try (ResultFile earlier = ResultFile.open(file.path(), context.resources())) {
            return file.state(earlier)
                    .map(state -> {
                        Arrays.stream(Side.values())
                                .forEach(side -> context.logs()
                                        .get(side)
                                        .goOnFrom(state.bookmarks().get(side)));
                        return file.restore(earlier, state, tables.pairs());
                    })
                    .orElse(List.of());
        }
    }

    private void checkLogged(WatchedTables tables) {
        for (Side side : Side.values()) {
            tables.pairs().stream()
                    .filter(pair -> spec.feed() == WatchSpec.Feed.LOG && pair.isSwept(side))
                    .findFirst()
                    .ifPresent(pair -> {
                        throw Problem.usage(
                                "--feed log cannot be kept for the " + side.label() + "'s " + pair.names.get(side)
                                        + ", since " + pair.cover(side).gap());
                    });
        }
    }
}
