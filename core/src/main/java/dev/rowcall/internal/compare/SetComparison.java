package dev.rowcall.internal.compare;

import dev.rowcall.internal.base.Problem;
import dev.rowcall.internal.base.Resources;
import dev.rowcall.internal.base.Sides;
import dev.rowcall.internal.base.Words;
import dev.rowcall.internal.judge.Judge;
import dev.rowcall.internal.judge.Judgement;
import dev.rowcall.internal.judge.Pairing;
import dev.rowcall.internal.judge.RowComparer;
import dev.rowcall.internal.judge.SortedPairing;
import dev.rowcall.internal.mapping.ColumnNames;
import dev.rowcall.internal.mapping.KeyChoice;
import dev.rowcall.internal.mapping.NameUse;
import dev.rowcall.internal.mapping.PairMapping;
import dev.rowcall.internal.option.DiffOptions;
import dev.rowcall.internal.option.Options;
import dev.rowcall.internal.result.Counts;
import dev.rowcall.internal.result.Unmapped;
import dev.rowcall.internal.screen.Meter;
import dev.rowcall.internal.screen.PairInput;
import dev.rowcall.internal.source.Column;
import dev.rowcall.internal.source.Source;
import dev.rowcall.internal.source.Table;
import java.time.Clock;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Holds two sets against each other for a data test, with the screens and the judge of any other comparison. Columns pair
 * by position.
 *
 * @param key positions from 0
 * @param options the rules and the tolerance
 * @param shownRows how many rows of each class to keep
 */
public record SetComparison(
        Sides<Source> sources,
        Sides<Table> sets,
        List<Integer> key,
        Options options,
        int shownRows,
        Resources resources) {
    /** Pairing in sorted order holds every row in memory. */
    private static final long MOST_SORTED_ROWS = 500_000;

    /**
     * What was found.
     *
     * @param columns in the order of the judgement's rows: the key first
     */
    public record Outcome(Judgement judgement, List<Sides<Column>> columns, List<String> warnings) {}

    public Outcome run() {
        return run(options, false);
    }

    /** For sets with no key, after {@link #run} has found rows without an exact partner. */
    public Outcome runInSortedOrder(Counts exact) {
        if (exact.sourceRows() + exact.targetRows() > MOST_SORTED_ROWS) {
            throw new Problem("Without a Key, a Tolerance applies to at most " + Words.number(MOST_SORTED_ROWS)
                    + " rows in both sets together. Add a Key");
        }
        return run(options.with(DiffOptions.KEEP_EQUAL, "true"), true);
    }

    private Outcome run(Options given, boolean sorted) {
        Settings settings = Settings.of(given, Clock.systemUTC(), Tuning.DEFAULT);
        PairSetup setup = setup();
        Meter meter = new Meter();
        try (OpenSnapshots snapshots = new OpenSnapshots(sources, resources.cancellation());
                Screening screening = Screening.run(
                        setup,
                        snapshots.get(),
                        settings,
                        meter,
                        readings -> new PairInput(
                                sources,
                                snapshots.get(),
                                setup.scans(false),
                                setup.comparer(readings, settings),
                                Optional.empty(),
                                resources,
                                meter));
                Judge judge = new Judge(
                        screening.input().comparer(),
                        Set.of(),
                        new Judge.Keeping(false, shownRows, Optional.empty()),
                        resources)) {
            RowComparer comparer = screening.input().comparer();
            judge.addEqual(screening.screened().equalPairs());
            if (sorted) {
                SortedPairing.run(screening.suspects(), comparer, judge);
            } else {
                Pairing.run(screening.suspects(), comparer, judge, resources.cancellation());
            }
            List<String> warnings = Stream.concat(sets.source().notes().stream(), sets.target().notes().stream())
                    .distinct()
                    .toList();
            return new Outcome(judge.finish(), setup.columns(false), warnings);
        }
    }

    private PairSetup setup() {
        IntFunction<Sides<Column>> pair =
                position -> sets.map(set -> set.columns().get(position));
        List<Sides<Column>> values = IntStream.range(0, sets.source().columns().size())
                .filter(position -> !key.contains(position))
                .mapToObj(pair)
                .toList();
        PairMapping mapping = new PairMapping(
                sets,
                new KeyChoice(key.stream().map(pair::apply).toList(), "given by Key"),
                values,
                List.of(),
                Unmapped.NONE,
                List.of());
        return new PairSetup(
                mapping,
                new ColumnNames(sets, new NameUse(List.of(sets.map(Table::name)))),
                sets.map(set -> new Selection(set, List.of(), List.of())));
    }
}
