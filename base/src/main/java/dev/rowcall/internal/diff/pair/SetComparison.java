package dev.rowcall.internal.diff.pair;

import static java.util.Objects.requireNonNull;

import dev.rowcall.internal.base.LockWaits;
import dev.rowcall.internal.base.Problem;
import dev.rowcall.internal.base.Resources;
import dev.rowcall.internal.base.Sides;
import dev.rowcall.internal.catalog.Column;
import dev.rowcall.internal.catalog.Table;
import dev.rowcall.internal.diff.explain.VerdictTerms;
import dev.rowcall.internal.diff.pace.Throttle;
import dev.rowcall.internal.diff.range.RangeReading;
import dev.rowcall.internal.diff.setup.KeyLessons;
import dev.rowcall.internal.diff.setup.OpenPair;
import dev.rowcall.internal.diff.setup.PairSetup;
import dev.rowcall.internal.diff.setup.RowSelection;
import dev.rowcall.internal.diff.setup.SelfComparison;
import dev.rowcall.internal.diff.spec.PairSpec;
import dev.rowcall.internal.judge.Judge;
import dev.rowcall.internal.judge.Judgement;
import dev.rowcall.internal.mapping.ColumnNames;
import dev.rowcall.internal.mapping.HiddenColumns;
import dev.rowcall.internal.mapping.KeyChoice;
import dev.rowcall.internal.mapping.NameUse;
import dev.rowcall.internal.mapping.PairMapping;
import dev.rowcall.internal.mapping.Reconciling;
import dev.rowcall.internal.mapping.RuleBook;
import dev.rowcall.internal.result.Unmapped;
import dev.rowcall.internal.row.KeyTable;
import dev.rowcall.internal.screen.Meter;
import dev.rowcall.internal.source.Source;
import dev.rowcall.internal.value.Numbers;
import dev.rowcall.internal.value.Value;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Holds two sets against each other for a data test, with the screens and the judge of any other comparison. Columns pair
 * by position.
 *
 * @param key positions from 0
 * @param settings the rules and the tolerance
 * @param namedApart whether the user takes the sources for two
 * @param shownRows how many rows of each class to keep
 */
public record SetComparison(
        Sides<Source> sources,
        Sides<Table> sets,
        List<Integer> key,
        PairSpec settings,
        boolean namedApart,
        int shownRows,
        Resources resources) {

    /**
     * What was found.
     *
     * @param columns in the order of the judgement's rows: the key first
     */
    public record Outcome(
            Judgement judgement,
            List<Sides<Column>> columns,
            List<String> leftOut,
            List<String> rules,
            List<String> warnings) {}

    public Outcome run() {
        return run(false, PairStages::pair);
    }

    /** For sets with no key, after {@link #run} has found rows without an exact partner. */
    public Outcome runWithinTolerance() {
        return run(true, work -> PairStages.reconcile(work, false));
    }

    /** Judges only the first set's rows whose key the second lacks, and shows the receiver the values of each. */
    public Outcome findOrphans(Consumer<List<Value>> receiver) {
        return run(
                false,
                work -> PairStages.findOrphans(work, row -> {
                    receiver.accept(row.values().remaining());
                    work.judge().alone(row);
                }));
    }

    /** For a first set whose last column counts rows: the keys that have several, once rules have made some one. */
    public Outcome findRepeats(Consumer<List<Value>> receiver) {
        return run(
                false,
                work -> work.screening().suspects().forEachPart(part -> {
                    KeyTable keys = new KeyTable();
                    List<List<Value>> counted = new ArrayList<>();
                    part.forEach(row -> {
                        List<Value> values = row.values().remaining();
                        int number = row.hasNullKey() ? -1 : keys.number(row);
                        if (number == counted.size()) {
                            counted.add(values);
                        } else if (number >= 0) {
                            counted.get(number)
                                    .set(
                                            key.size(),
                                            new Value.Decimal(
                                                    rowsIn(counted.get(number)).add(rowsIn(values))));
                        }
                    });
                    counted.stream()
                            .filter(values -> rowsIn(values).compareTo(BigDecimal.ONE) > 0)
                            .forEach(receiver);
                }));
    }

    private BigDecimal rowsIn(List<Value> counted) {
        return requireNonNull(Numbers.exact(counted.get(key.size())));
    }

    private Outcome run(boolean byNearness, PairWork.Stage pairing) {
        PairSetup described = new ByPosition(this, settings, byNearness).make(sets, KeyLessons.NONE);
        if (namedApart) {
            SelfComparison.refuse(described, sources);
        }
        return new LockWaits(resources.cancellation())
                .await(() -> OpenPair.with(
                        described,
                        Throttle.none(sources, resources.cancellation()),
                        resources,
                        pair -> judge(pair, pairing)));
    }

    private Outcome judge(OpenPair pair, PairWork.Stage pairing) {
        try (PairWork work = new PairWork(pair, new Meter())) {
            work.through(List.of(
                    PairStages.screen(false, RangeReading.Chance.NONE),
                    screened -> screened.judgeWith(new Judge.Keeping(false, shownRows, Optional.empty())),
                    pairing));
            List<String> warnings = Stream.concat(sets.source().notes().stream(), sets.target().notes().stream())
                    .distinct()
                    .toList();
            return new Outcome(
                    work.judgement(),
                    pair.setup().columns(false),
                    pair.leftOutByPlaces(),
                    new VerdictTerms(pair.setup(), work.input().comparer()).rules(),
                    warnings);
        }
    }

    private record ByPosition(SetComparison test, PairSpec settings, boolean byNearness) implements PairSetup.Maker {
        @Override
        public PairSetup make(Sides<Table> sets, KeyLessons lessons) {
            int width = test.sets.source().columns().size();
            if (sets.either(set -> set.columns().size() != width)) {
                throw Problem.temporary("The columns of a set changed while the test began. Run it again");
            }
            IntFunction<Sides<Column>> pair =
                    position -> sets.map(set -> set.columns().get(position));
            List<Sides<Column>> values = IntStream.range(0, width)
                    .filter(position -> !test.key.contains(position))
                    .mapToObj(pair)
                    .toList();
            PairMapping mapping = new PairMapping(
                    sets,
                    new KeyChoice(test.key.stream().map(pair::apply).toList(), "given by Key"),
                    values,
                    List.of(),
                    Unmapped.NONE,
                    List.of(),
                    List.of(),
                    byNearness ? new Reconciling(List.of(), values) : Reconciling.NONE);
            NameUse use = new NameUse(List.of(sets.map(Table::name)));
            RuleBook rules = new RuleBook(settings.rules(), new ColumnNames(sets, use));
            rules.expectNames();
            use.checkAllFound();
            new HiddenColumns(sets, settings.visibility()).check(mapping, false);
            return new PairSetup(mapping, rules, sets.map(RowSelection::all), settings, lessons, this, Map.of());
        }
    }
}
