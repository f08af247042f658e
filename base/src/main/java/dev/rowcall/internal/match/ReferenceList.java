package dev.rowcall.internal.match;

import dev.rowcall.internal.base.Resources;
import dev.rowcall.internal.base.Side;
import dev.rowcall.internal.base.Sides;
import dev.rowcall.internal.catalog.Column;
import dev.rowcall.internal.diff.spec.Endpoint;
import dev.rowcall.internal.mapping.Pairings;
import dev.rowcall.internal.mapping.Subject;
import dev.rowcall.internal.source.Source;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/**
 * A column's reference as a person who reviews needs it, without the data.
 *
 * @param column the data's, as it was typed
 * @param values each with its context, in their order
 */
public record ReferenceList(String column, DecisionsFile decisions, List<Subject> values) {

    public static ReferenceList read(ColumnSpec spec, Endpoint otherwise, Resources resources) {
        try (Source source = spec.reference().orElse(otherwise).open(Side.TARGET, spec.reading(), resources);
                MatchInput list = new MatchInput(source, spec.rows(), spec.reading(), resources.cancellation())) {
            List<Sides<String>> names = Stream.concat(Stream.of(spec.column().orElse("")), spec.context().stream())
                    .map(typed -> names(typed, list))
                    .toList();
            List<Column> columns = names.stream()
                    .map(pair -> list.find(pair.target()).orElseThrow(() -> list.lacks(pair.target(), "")))
                    .toList();
            List<Subject> values = ColumnCheck.distinctOfReference(list, columns).distinct().stream()
                    .filter(cells -> !cells.get(0).isNull())
                    .map(Subject::of)
                    .sorted()
                    .toList();
            List<Sides<String>> context = IntStream.range(1, names.size())
                    .mapToObj(i ->
                            new Sides<>(names.get(i).source(), columns.get(i).name()))
                    .toList();
            return new ReferenceList(
                    names.get(0).source(),
                    DecisionsFile.of(spec, list, columns.get(0).name(), context),
                    values);
        }
    }

    private static Sides<String> names(String typed, MatchInput list) {
        List<String> all = list.table().columnNames();
        Sides<String> halves = Pairings.halves(
                        typed,
                        (side, name) -> side == Side.SOURCE || list.find(name).isPresent())
                .filter(unused -> list.find(typed).isEmpty())
                .orElse(new Sides<>(typed, typed));
        return all.size() == 1 ? new Sides<>(halves.source(), all.get(0)) : halves;
    }

    /** The values that hold every word of the text, the likeliest first. */
    public List<String> search(String text, List<String> context, int most) {
        String wanted = loose(text);
        List<String> words = List.of(wanted.split(" ", -1));
        return in(context)
                .filter(value -> words.stream().allMatch(loose(value)::contains))
                .sorted(Comparator.comparing((String value) -> !loose(value).startsWith(wanted))
                        .thenComparing(String::length))
                .limit(most)
                .toList();
    }

    /** The reference's own spelling of what somebody typed, if that can mean only one value. */
    public Optional<String> spelling(String typed, List<String> context) {
        if (in(context).anyMatch(typed::equals)) {
            return Optional.of(typed);
        }
        String wanted = loose(typed);
        List<String> alike =
                in(context).filter(value -> loose(value).equals(wanted)).toList();
        return alike.stream().findFirst().filter(unused -> alike.size() == 1);
    }

    private Stream<String> in(List<String> context) {
        List<String> wanted = context.stream().map(ReferenceList::loose).toList();
        return values.stream()
                .filter(value -> wanted.isEmpty()
                        || value.context().stream()
                                .map(ReferenceList::loose)
                                .toList()
                                .equals(wanted))
                .map(Subject::value)
                .distinct();
    }

    private static String loose(String text) {
        return StringUtils.normalizeSpace(StringUtils.isAsciiPrintable(text) ? text : StringUtils.stripAccents(text))
                .toLowerCase(Locale.ROOT);
    }
}
