package dev.rowcall.internal.diff.range;

import dev.rowcall.internal.base.Digests;
import dev.rowcall.internal.base.Problem;
import dev.rowcall.internal.base.Side;
import dev.rowcall.internal.base.Sides;
import dev.rowcall.internal.catalog.Column;
import dev.rowcall.internal.diff.pace.Throttle;
import dev.rowcall.internal.diff.spec.Pace;
import dev.rowcall.internal.diff.spec.PairSpec;
import dev.rowcall.internal.option.DiffOptions;
import dev.rowcall.internal.row.RowStore;
import dev.rowcall.internal.screen.FullScreen;
import dev.rowcall.internal.screen.NoScreen;
import dev.rowcall.internal.screen.PairInput;
import dev.rowcall.internal.screen.Screen;
import dev.rowcall.internal.screen.Screened;
import dev.rowcall.internal.value.Family;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Decides whether a pair is read by ranges, and sets that up. */
public record RangeReading(
        Sides<Throttle> throttles, PairSpec settings, Sides<Optional<KeyOrder>> orders, Chance chance) {
    /** Unasked, a table is split only if it is worth so many ranges: with a result to keep the work beside, and without. */
    private static final int FEWEST_KEPT = 2;

    private static final int FEWEST_UNKEPT = 64;

    private static final String NO_RANGES =
            "only a table with a unique index on its key, or a small one, can be read in ranges, and only by a key column to which no rule or conversion applies";

    /** Where the logs of a pair's ranges go. */
    public interface Shelf {
        /** The same for the same name, which tells one way of reading the pair from another. */
        Path log(String name);

        /** Ahead of the first entry. */
        void willWrite();

        /** Whether a later run can find them. */
        boolean lasts();
    }

    /**
     * One attempt at a pair.
     *
     * @param failures how many before it have failed in a row
     */
    public record Chance(Optional<Shelf> shelf, String pass, int failures) {
        public static final Chance NONE = new Chance(Optional.empty(), "", 0);
    }

    /** The screen that does the other one's work, by ranges where those are called for. */
    public static Screen around(Screen screen, Sides<Throttle> throttles, PairSpec settings, Chance chance) {
        return chance.shelf.isEmpty() || settings.options().has(DiffOptions.SPARK)
                ? screen
                : (input, suspects) -> new RangeReading(
                                throttles, settings, Sides.of(side -> KeyOrder.of(input, side)), chance)
                        .run(screen, input, suspects);
    }

    Pace pace() {
        return throttles.source().pace();
    }

    private Screened run(Screen screen, PairInput input, RowStore suspects) {
        Shelf shelf = chance.shelf.orElseThrow();
        if (orders.both(Optional::isEmpty) && !throttles.either(Throttle::isBrief)) {
            return screen.run(input, suspects);
        }
        Path path = shelf.log(name(input));
        if (!pace().isGentle() && !Files.exists(path) && !pays(input, shelf)) {
            return screen.run(input, suspects);
        }
        if (pace().isGentle()
                && orders.both(Optional::isEmpty)
                && input.size().bytes() > settings.tuning().rangeBytes()) {
            input.resources()
                    .cancellation()
                    .tellWait(
                            input.scans().source().table().name() + " is read in one transaction, since " + NO_RANGES);
        }
        shelf.willWrite();
        try (RangeLog log = new RangeLog(path)) {
            return new RangeScreen(input, this, withinRate(screen), log).run(suspects);
        } catch (IOException e) {
            throw Problem.of("Cannot keep finished work in " + path, e);
        }
    }

    /** A server hashes as fast as it can, so only ranges can pace that. */
    private Screen withinRate(Screen screen) {
        return pace().rate().isEmpty()
                        || orders.either(Optional::isPresent)
                        || screen instanceof FullScreen
                        || screen instanceof NoScreen
                ? screen
                : (input, suspects) -> new FullScreen(settings.tuning().partBytes(), true)
                        .run(input, suspects)
                        .warning(
                                "every row was read, since without ranges of a key the servers' hashing cannot be held to --max-rate");
    }

    /** Ranges are slow where the rows lie in another order, and needless where the table is small. */
    private boolean pays(PairInput input, Shelf shelf) {
        boolean wanted = pace().resumes() || chance.failures > 0;
        long ranges = input.size().bytes() / settings.tuning().rangeBytes();
        if (orders.either(order -> order.filter(KeyOrder::indexed).isEmpty())
                || input.halt().isPresent()
                || ranges < (wanted || shelf.lasts() ? FEWEST_KEPT : FEWEST_UNKEPT)) {
            return false;
        }
        Sides<KeyOrder> both = orders.map(Optional::orElseThrow);
        return wanted
                || (both.source().positions().equals(both.target().positions())
                        && both.source().first().family()
                                == both.target().first().family()
                        && both.source().first().family() != Family.TEXT
                        && input.scans().both(scan -> scan.conditions().isEmpty())
                        && Sides.of(side -> input.snapshots()
                                        .get(side)
                                        .isStoredInOrder(
                                                both.get(side).whole().table(),
                                                both.get(side).first()))
                                .both(is -> is));
    }

    /** Ranges that were read with another key, other columns or other readings are of no use. */
    private String name(PairInput input) {
        return Digests.of(String.join(
                "\n",
                chance.pass,
                Integer.toString(input.comparer().keyed() ? input.comparer().identityWidth() : 0),
                input.comparer().columns().stream()
                        .map(column -> column.kind().name())
                        .toList()
                        .toString(),
                Sides.of(side -> List.of(
                                input.scans().get(side).columns().stream()
                                        .map(Column::name)
                                        .toList(),
                                input.scans().get(side).table().definition(),
                                input.sources()
                                        .get(side)
                                        .version(input.scans().get(side).table()),
                                orders.get(side).map(KeyOrder::positions)))
                        .toString()));
    }

    /** A warning, if the time is more than the user allowed. */
    Optional<String> overrun(Duration time, Bookmark.Stage stage, Set<Side> sides) {
        return pace().chunkTime()
                .filter(limit -> time.compareTo(limit) > 0
                        && sides.stream().anyMatch(side -> throttles.get(side).isBrief()))
                .map(limit -> "a transaction took longer than --chunk-time, since "
                        + (stage == Bookmark.Stage.WHOLE
                                ? NO_RANGES
                                : "no smaller range of keys would have been quicker"));
    }
}
