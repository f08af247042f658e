package dev.rowcall.internal.watch;

import dev.rowcall.internal.base.Amounts;
import dev.rowcall.internal.base.Labels;
import dev.rowcall.internal.base.Problem;
import dev.rowcall.internal.diff.spec.DiffSpec;
import dev.rowcall.internal.option.Options;
import dev.rowcall.internal.option.WatchOptions;
import dev.rowcall.internal.result.RowStatus;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/**
 * A watch, read and checked before anything is opened.
 *
 * @param length after which it ends
 * @param output where the open differences are kept, and what a later run goes on from
 */
public record WatchSpec(
        DiffSpec comparison,
        Duration maxLag,
        Feed feed,
        Optional<String> slot,
        Optional<Duration> length,
        boolean untilSettled,
        boolean allowsInFlight,
        Optional<Path> output) {
    private static final String USUAL_LAG = "30s";

    private static final Duration LEAST_PATIENCE = Duration.ofSeconds(10);

    /** Where changes come from. */
    public enum Feed {
        AUTO,
        LOG,
        SWEEP
    }

    /** What marks a comparison's options as a watch's. They must have it before they are parsed. */
    public static Options marked(Options options) {
        return options.has(WatchOptions.MAX_LAG) ? options : options.with(WatchOptions.MAX_LAG, USUAL_LAG);
    }

    /** The comparison's common options hold the watch's too. */
    public static WatchSpec of(DiffSpec comparison, Optional<Path> output) {
        Options options = comparison.common();
        comparison
                .groups()
                .forEach(group -> WatchOptions.REFUSED.stream()
                        .flatMap(option -> option.forms().stream())
                        .filter(group.options()::has)
                        .findFirst()
                        .ifPresent(option -> {
                            throw Problem.usage(option.flagName() + " means nothing for a watch. Leave it out");
                        }));
        Feed feed = options.parse(WatchOptions.FEED, (option, text) -> Labels.parse(Feed.class, option, text))
                .orElse(Feed.AUTO);
        Optional<String> slot = options.one(WatchOptions.SLOT);
        if (slot.filter(name -> !name.matches("[a-z_][a-z0-9_]{0,55}")).isPresent()) {
            throw Problem.usage("--slot needs a name of up to 56 lower-case letters, digits and underscores");
        }
        if (slot.isPresent() && feed == Feed.SWEEP) {
            throw Problem.usage("--slot keeps the log, which a sweep does not read. Leave out one of the two");
        }
        if (output.filter(file -> !file.toString().toLowerCase(Locale.ROOT).endsWith(".rowcall"))
                .isPresent()) {
            throw Problem.usage("Will not write a result to " + output.get() + ". Choose a name that ends in .rowcall");
        }
        return new WatchSpec(
                comparison,
                options.parse(WatchOptions.MAX_LAG, Amounts::duration).orElseThrow(),
                feed,
                slot,
                options.parse(WatchOptions.FOR, Amounts::duration),
                options.has(WatchOptions.UNTIL_SETTLED),
                RowStatus.allowedBy(options).contains(RowStatus.IN_FLIGHT),
                output);
    }

    /** How far it may fall behind and still count as current. */
    Duration patience() {
        return Collections.max(List.of(maxLag, LEAST_PATIENCE));
    }

    WatchSpec startingAt(Instant now) {
        return new WatchSpec(
                comparison.startingAt(now), maxLag, feed, slot, length, untilSettled, allowsInFlight, output);
    }

    /** For a watch that never ends, to which some key is always in flight. It is kept in the given file unless it names its own. */
    public WatchSpec lasting(Path otherwise) {
        return new WatchSpec(
                comparison, maxLag, feed, slot, length, untilSettled, true, output.or(() -> Optional.of(otherwise)));
    }
}
