package dev.rowcall.internal.match;

import dev.rowcall.internal.base.Side;
import dev.rowcall.internal.base.Sides;
import dev.rowcall.internal.option.DiffOptions;
import dev.rowcall.internal.option.Options;
import dev.rowcall.internal.source.Column;
import dev.rowcall.internal.value.ColumnComparer;
import dev.rowcall.internal.value.Family;
import dev.rowcall.internal.value.Kind;
import dev.rowcall.internal.value.Reading;
import dev.rowcall.internal.value.Rules;
import dev.rowcall.internal.value.SpellingHints;
import dev.rowcall.internal.value.TextProfile;
import dev.rowcall.internal.value.Value;
import java.time.ZoneId;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * When a value equals a reference value: as in a comparison, except that between text files the reference alone says
 * what kind a column is. Otherwise one stray word in the data would change how all its numbers are read.
 */
final class Equality {
    /** {@code 007} and {@code +49123} are not the numbers that a text file spells without the zeros or the sign. */
    private static final Pattern CODE = Pattern.compile("\\+|-?0\\d");

    private final List<ColumnComparer> comparers;

    Equality(Columns columns, Sides<Tally> tallies, Options options, ZoneId zone) {
        this.comparers = IntStream.range(0, columns.key().size())
                .mapToObj(i -> new ColumnComparer(
                        columns.key().get(i).source().name(),
                        reading(
                                columns.key().get(i).map(Column::family),
                                tallies.map(tally -> texts(tally, i)),
                                options),
                        Rules.NONE,
                        zone))
                .toList();
    }

    /** One form for all values that are equal in the checked column. */
    Value value(Side side, Value cell) {
        return form(0, side, cell);
    }

    /** The same for the context. The cells are the checked column's, then the context's, then any others. */
    List<Value> context(Side side, List<Value> cells) {
        return IntStream.range(1, comparers.size())
                .mapToObj(i -> form(i, side, cells.get(i)))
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

    private Value form(int column, Side side, Value cell) {
        ColumnComparer comparer = comparers.get(column);
        boolean code = comparer.kind() == Kind.NUMBER
                && comparer.reading().betweenTextFiles()
                && cell instanceof Value.Text
                && CODE.matcher(cell.text()).lookingAt();
        return code ? cell : comparer.keyForm(side, cell);
    }

    private static Iterable<String> texts(Tally tally, int column) {
        return () -> tally.distinct().stream()
                .map(row -> row.get(column))
                .filter(cell -> !cell.isNull())
                .map(Value::text)
                .iterator();
    }

    private static Reading reading(Sides<Family> families, Sides<Iterable<String>> texts, Options options) {
        Reading declared = Reading.of(families);
        Sides<Boolean> noCommas = new Sides<>(false, false);
        Kind kind = declared.kind();
        Optional<TextProfile> ofReference = Optional.empty();
        if (declared.betweenTextFiles()) {
            if (Sides.of(side -> options.form(DiffOptions.EXACT_TEXT, side)).either(options::has)) {
                return declared;
            }
            ofReference = Optional.of(profile(Optional.empty(), texts, Side.TARGET, options));
            kind = TextProfile.settle(families, new Sides<>(ofReference, ofReference), noCommas)
                    .kind();
        }
        if (kind != Kind.NUMBER && !kind.isDate()) {
            return kind == declared.kind()
                    ? declared
                    : TextProfile.settle(families, new Sides<>(ofReference, ofReference), noCommas);
        }
        Optional<Kind> known = Optional.of(kind);
        return TextProfile.settle(
                families,
                Sides.of(side -> families.get(side) == Family.UNTYPED
                        ? Optional.of(profile(known, texts, side, options))
                        : Optional.empty()),
                noCommas);
    }

    private static TextProfile profile(Optional<Kind> kind, Sides<Iterable<String>> texts, Side side, Options options) {
        TextProfile profile = new TextProfile(kind, SpellingHints.of(options, side));
        for (Iterator<String> each = texts.get(side).iterator(); each.hasNext() && !profile.isSettled(); ) {
            profile.add(each.next());
        }
        return profile;
    }
}
