package dev.rowcall.internal.match;

import dev.rowcall.internal.base.Problem;
import dev.rowcall.internal.base.Side;
import dev.rowcall.internal.base.Sides;
import dev.rowcall.internal.catalog.Column;
import dev.rowcall.internal.catalog.Table;
import dev.rowcall.internal.mapping.ColumnNames;
import dev.rowcall.internal.mapping.NameUse;
import dev.rowcall.internal.mapping.RuleBook;
import dev.rowcall.internal.mapping.Subject;
import dev.rowcall.internal.option.Options;
import dev.rowcall.internal.source.SnapshotValues;
import dev.rowcall.internal.value.ColumnComparer;
import dev.rowcall.internal.value.Kind;
import dev.rowcall.internal.value.Reading;
import dev.rowcall.internal.value.ReadingResolver;
import dev.rowcall.internal.value.RuleList;
import dev.rowcall.internal.value.SpellingHints;
import dev.rowcall.internal.value.TextProfile;
import dev.rowcall.internal.value.Value;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** When a value equals a reference value: as in a comparison, except that a stray word among the data's numbers or dates is just a wrong value. */
final class Equality {
    private final List<ColumnComparer> comparers;

    Equality(
            Sides<MatchInput> inputs,
            MatchColumns columns,
            Sides<DistinctValueCounts> tallies,
            Options options,
            RuleList given) {
        Sides<Table> tables = inputs.map(MatchInput::table);
        NameUse use = new NameUse(List.of(tables.map(Table::name)));
        RuleBook rules = new RuleBook(given, new ColumnNames(tables, use));
        rules.expectNames();
        use.checkAllFound();
        if (given.entries().stream().anyMatch(entry -> entry.tolerance() != null)) {
            throw Problem.usage(
                    "A reference check takes no tolerance, since a value either is in the reference or is not");
        }
        List<Sides<Column>> key = columns.key();
        List<Reading> readings = new ReadingResolver(
                        key.stream().map(pair -> rules.request(pair, true)).toList(),
                        Sides.of(side -> SpellingHints.of(options, side)))
                .resolve(
                        new Distinct(
                                tallies,
                                new SnapshotValues(
                                        inputs.map(MatchInput::snapshot), tables, key, OptionalLong.empty())),
                        () -> {});
        this.comparers = IntStream.range(0, key.size())
                .mapToObj(i -> rules.comparer(key.get(i), readings.get(i), false))
                .toList();
    }

    /** The values that have been read already. */
    private record Distinct(Sides<DistinctValueCounts> tallies, SnapshotValues whole)
            implements ReadingResolver.Values {
        @Override
        public void profile(Side side, Map<Integer, TextProfile> profiles) {
            tallies.get(side)
                    .distinct()
                    .forEach(row -> profiles.forEach((column, profile) -> profile.add(row.get(column))));
        }

        @Override
        public List<TextProfile> profileAll(Side side, Supplier<TextProfile> newProfile) {
            return whole.profileAll(side, newProfile);
        }

        @Override
        public boolean isDirty(Side side) {
            return side == Side.SOURCE;
        }
    }

    /** One form for all values that are equal in the checked column. */
    Value value(Side side, Value cell) {
        return comparers.get(0).keyForm(side, cell);
    }

    /** The same for the context. The cells are the checked column's, then the context's, then any others. */
    List<Value> context(Side side, List<Value> cells) {
        return IntStream.range(1, comparers.size())
                .mapToObj(i -> comparers.get(i).keyForm(side, cells.get(i)))
                .toList();
    }

    /** For a context that comes as text from a mappings file. */
    List<Value> context(Subject subject) {
        List<Value> cells = Stream.concat(Stream.of(subject.value()), subject.context().stream())
                .<Value>map(Value.Text::new)
                .toList();
        return context(Side.SOURCE, Blanks.PLAIN.even(cells));
    }

    /** Whether {@code --exact-text} would tell apart values that count as equal now. */
    boolean overlooksSpelling() {
        return comparers.get(0).reading().betweenTextFiles() && comparers.get(0).kind() != Kind.TEXT;
    }

    List<String> rules() {
        return comparers.stream()
                .flatMap(column -> column.ruleLabels().stream().map(label -> label + " in " + column.name()))
                .toList();
    }
}
