package dev.rowcall;

import dev.rowcall.internal.base.Sides;
import dev.rowcall.internal.diff.spec.DiffSpec;
import dev.rowcall.internal.diff.spec.Endpoint;
import dev.rowcall.internal.option.Options;
import dev.rowcall.internal.option.WatchOptions;
import dev.rowcall.internal.watch.WatchJob;
import dev.rowcall.internal.watch.WatchNews;
import dev.rowcall.internal.watch.WatchSpec;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;

/**
 * Compares two live databases once, and from then on reads only the keys that change. {@link Monitor#cancel} ends it in
 * order: it looks at its pending keys once more, and returns.
 *
 * <pre>{@code
 * WatchStatus last = Comparison.of(Place.of(primary), Place.of(replica)).watch().untilSettled().run();
 * }</pre>
 */
public final class Watch implements Job<WatchStatus> {
    private final Sides<Endpoint> endpoints;
    private final Options options;
    private final Supplier<WatchSpec> spec;
    private final Optional<Path> output;
    private final Consumer<WatchNews> listener;

    Watch(Sides<Endpoint> endpoints, Options options, Optional<Path> output, Consumer<WatchNews> listener) {
        this(endpoints, options, () -> WatchSpec.of(DiffSpec.of(WatchSpec.marked(options)), output), output, listener);
    }

    private Watch(
            Sides<Endpoint> endpoints,
            Options options,
            Supplier<WatchSpec> spec,
            Optional<Path> output,
            Consumer<WatchNews> listener) {
        this.endpoints = endpoints;
        this.options = options;
        this.spec = spec;
        this.output = output;
        this.listener = listener;
    }

    static Watch of(Sides<Endpoint> endpoints, WatchSpec spec, Consumer<WatchNews> listener) {
        return new Watch(endpoints, spec.comparison().common(), () -> spec, spec.output(), listener);
    }

    /** How long a row may differ before it is drift. */
    public Watch maxLag(Duration lag) {
        return option(WatchOptions.MAX_LAG.name(), lag.toMillis() + "ms");
    }

    /** Ends after this long. */
    public Watch runFor(Duration length) {
        return option(WatchOptions.FOR.name(), length.toMillis() + "ms");
    }

    /** Ends as soon as every change up to now is checked. */
    public Watch untilSettled() {
        return option(WatchOptions.UNTIL_SETTLED.name(), "true");
    }

    /** A lasting PostgreSQL slot, which keeps the server's log until the next run. */
    public Watch slot(String name) {
        return option(WatchOptions.SLOT.name(), name);
    }

    /**
     * Gives any option that only {@code rowcall watch} has, as in {@code option("feed", "sweep")}.
     *
     * @throws IllegalArgumentException if there is no such option
     */
    public Watch option(String name, String value) {
        return new Watch(endpoints, JavaOptions.with(options, WatchOptions.OWN, name, value), output, listener);
    }

    /** The listener is told one event at a time, and the watch waits for it. */
    public Watch onEvent(Consumer<WatchEvent> added) {
        return new Watch(
                endpoints, options, spec, output, listener.andThen(news -> added.accept(new WatchEvent(news))));
    }

    /** Returns where it stood as it ended. A server that goes away meanwhile is waited for. */
    @Override
    public WatchStatus run(Monitor monitor) {
        return monitor.watch(
                Watch.class,
                () -> new WatchStatus(new WatchJob(endpoints, spec.get(), listener).run(monitor.cancellation())));
    }
}
