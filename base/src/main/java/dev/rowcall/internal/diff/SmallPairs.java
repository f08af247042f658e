package dev.rowcall.internal.diff;

import dev.rowcall.internal.base.Parallel;
import dev.rowcall.internal.base.Resources;
import dev.rowcall.internal.base.Side;
import dev.rowcall.internal.base.Sides;
import dev.rowcall.internal.diff.setup.OpenSnapshots;
import dev.rowcall.internal.diff.setup.PairSetup;
import dev.rowcall.internal.diff.spec.PairSpec;
import dev.rowcall.internal.option.DiffOptions;
import dev.rowcall.internal.source.Scan;
import dev.rowcall.internal.source.Source;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Tries small tables many to a transaction, since starting one costs more than reading them. It settles only pairs that are
 * equal. Any other, and any that meets a lock or a failure, is left to be compared by itself.
 */
record SmallPairs(Sides<Source> places, Resources resources) {
    private static final long MOST_BYTES = 256 << 10;
    private static final int FEWEST = 10;

    /** With their indexes, the tables held at one time stay far below the 6,400 locks that PostgreSQL has by default. */
    private static final int PER_TRANSACTION = 40;

    private static final int MOST_THREADS = 4;

    <T> void attempt(List<T> pairs, Function<T, PairSetup> setup, BiConsumer<T, OpenSnapshots> settleIfEqual) {
        List<T> small =
                pairs.stream().filter(pair -> isSmall(setup.apply(pair))).toList();
        List<List<T>> groups = IntStream.iterate(
                        0, from -> small.size() >= FEWEST && from < small.size(), from -> from + PER_TRANSACTION)
                .mapToObj(from -> small.subList(from, Math.min(small.size(), from + PER_TRANSACTION)))
                .toList();
        Parallel.map(
                groups,
                Math.min(MOST_THREADS, resources.threads()),
                group -> {
                    try (OpenSnapshots shared = hold(group.stream().map(setup).toList())) {
                        group.forEach(pair -> settleIfEqual.accept(pair, shared));
                    } catch (RuntimeException leftToEachPair) {
                        resources.cancellation().check();
                    }
                    return group;
                },
                () -> {});
    }

    private OpenSnapshots hold(List<PairSetup> group) {
        return new OpenSnapshots(
                side -> places.get(side)
                        .snapshotOfAll(group.stream()
                                .map(setup -> setup.mapping().tables().get(side))
                                .toList()),
                resources.cancellation());
    }

    private boolean isSmall(PairSetup setup) {
        PairSpec settings = setup.settings();
        if (setup.isSkipped()
                || !settings.leavesScreenOpen()
                || setup.reconciledBy().isPresent()
                || settings.open().isPresent()
                || settings.options().has(DiffOptions.SPARK)) {
            return false;
        }
        Sides<Scan> scans = setup.scans(false);
        return Stream.of(Side.values()).allMatch(side -> {
            Scan scan = scans.get(side);
            return scan.conditions().isEmpty()
                    && scan.table().size().bytes() <= MOST_BYTES
                    && places.get(side)
                            .dialect()
                            .filter(dialect -> dialect.holdsWithOthers(scan.table()))
                            .isPresent();
        });
    }
}
