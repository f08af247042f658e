package dev.rowcall.internal.diff.setup;

import dev.rowcall.internal.base.Parallel;
import dev.rowcall.internal.base.Problem;
import dev.rowcall.internal.base.Resources;
import dev.rowcall.internal.base.Sides;
import dev.rowcall.internal.base.TableBusy;
import dev.rowcall.internal.catalog.Table;
import dev.rowcall.internal.catalog.TableName;
import dev.rowcall.internal.diff.setup.TablePairs.Candidate;
import dev.rowcall.internal.diff.spec.PairSpec;
import dev.rowcall.internal.mapping.NameUse;
import dev.rowcall.internal.result.Unmapped;
import dev.rowcall.internal.source.Source;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** The pairs of a comparison, each set up or failed, and the tables that pair with nothing.
 *
 * @param leftOut phrases for the tables that are not compared
 * @param names is complete once every pair has been attempted
 */
public record Preparation(List<Pair> pairs, Unmapped unmapped, List<String> leftOut, NameUse names) {
    /**
     * A pair of tables.
     *
     * @param setup gives its set-up, or throws what prevents one
     * @param ready whether it has been set up already
     */
    public record Pair(Sides<String> names, long expectedRows, Supplier<PairSetup> setup, boolean ready) {
        /** A table that is busy is no failure: the attempt is to be made again. */
        public <T> T attempt(Function<PairSetup, T> work, Function<RuntimeException, T> onFailure) {
            try {
                return work.apply(setup.get());
            } catch (TableBusy busy) {
                throw busy;
            } catch (RuntimeException e) {
                return onFailure.apply(e);
            }
        }
    }

    private static final int FEWEST_DESCRIBED_TOGETHER = 10;

    public static Preparation of(Sides<Source> sources, TablePairs tables, Resources resources) {
        List<Candidate> all = tables.candidates();
        Sides<Map<TableName, Table>> described = all.size() < FEWEST_DESCRIBED_TOGETHER
                ? Sides.of(side -> Map.of())
                : Parallel.onBothSides(
                        side -> sources.get(side)
                                .describeAll(all.stream()
                                        .filter(candidate ->
                                                candidate.settings().query(side).isEmpty())
                                        .map(candidate -> candidate.names().get(side))
                                        .toList()),
                        () -> {});
        NameUse use = new NameUse(
                all.stream().map(Candidate::names).toList(),
                all.stream()
                                .anyMatch(candidate ->
                                        candidate.settings().mapping().commonTables())
                        ? Stream.concat(tables.tables().source().stream(), tables.tables().target().stream())
                                .toList()
                        : List.of());
        AtomicBoolean anyBusy = new AtomicBoolean();
        List<Pair> pairs = Parallel.map(
                all,
                resources.threads(),
                candidate -> {
                    resources.cancellation().check();
                    return prepare(candidate, sources, described, use, anyBusy);
                },
                () -> {});
        if (!anyBusy.get()) {
            use.checkAllFound();
        }
        return new Preparation(
                Stream.concat(pairs.stream(), tables.lost().stream().map(lost -> failed(lost.names(), lost.problem())))
                        .toList(),
                tables.missing(),
                tables.leftOut(),
                use);
    }

    /** The tables of the first pair, whatever would come of pairing their columns. */
    public static Sides<Table> firstTables(Sides<Source> sources, PairSpec settings) {
        return describe(TablePairs.first(sources, settings), sources, Sides.of(side -> Map.of()));
    }

    private static Sides<Table> describe(
            Candidate candidate, Sides<Source> sources, Sides<Map<TableName, Table>> described) {
        Sides<TableName> names = candidate.names();
        PairSpec settings = candidate.settings();
        Sides<Optional<Table>> known =
                Sides.of(side -> Optional.ofNullable(described.get(side).get(names.get(side)))
                        .filter(unused -> settings.query(side).isEmpty()));
        if (known.both(Optional::isPresent)) {
            return known.map(Optional::orElseThrow);
        }
        return Parallel.onBothSides(
                side -> settings.query(side)
                        .map(sql -> sources.get(side)
                                .describeQuery(sql, settings.rules())
                                .named(names.get(side)))
                        .or(() -> known.get(side))
                        .orElseGet(() -> sources.get(side).describe(names.get(side))),
                () -> {});
    }

    private static Pair failed(Sides<String> names, RuntimeException failure) {
        return new Pair(
                names,
                0,
                () -> {
                    throw failure;
                },
                false);
    }

    /** A pair with a busy table or a lost connection is set up when its turn comes, so that it holds up no other. */
    private static Pair prepare(
            Candidate candidate,
            Sides<Source> sources,
            Sides<Map<TableName, Table>> described,
            NameUse use,
            AtomicBoolean anyBusy) {
        Sides<String> names = candidate.names().map(TableName::label);
        try {
            PairSetup setup = setUp(candidate, sources, described, use);
            Sides<Long> rows =
                    setup.mapping().tables().map(table -> table.size().rows());
            return new Pair(names, rows.source() + rows.target(), () -> setup, true);
        } catch (RuntimeException e) {
            if (!mayPass(e)) {
                return failed(names, e);
            }
            anyBusy.set(true);
            return new Pair(names, 0, () -> setUp(candidate, sources, described, use), false);
        }
    }

    private static PairSetup setUp(
            Candidate candidate, Sides<Source> sources, Sides<Map<TableName, Table>> described, NameUse use) {
        try {
            PairSetup setup = new PairSetup.ByName(sources, candidate.settings(), use)
                    .make(describe(candidate, sources, described), KeyLessons.NONE);
            SelfComparison.refuse(setup, sources);
            return setup;
        } catch (RuntimeException e) {
            if (!(e instanceof TableBusy)) {
                use.giveUp();
            }
            throw e;
        }
    }

    private static boolean mayPass(RuntimeException failure) {
        return failure instanceof TableBusy || Problem.isOutage(failure);
    }
}
