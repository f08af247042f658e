package dev.rowcall.internal.diff.explain;

import dev.rowcall.internal.base.Names;
import dev.rowcall.internal.base.Sides;
import dev.rowcall.internal.base.Words;
import dev.rowcall.internal.catalog.Column;
import dev.rowcall.internal.judge.Judgement;
import dev.rowcall.internal.judge.RowComparer;
import dev.rowcall.internal.mapping.PairMapping;
import dev.rowcall.internal.result.Counts;
import dev.rowcall.internal.result.Remark;
import dev.rowcall.internal.result.RowStatus;
import dev.rowcall.internal.value.Family;
import dev.rowcall.internal.value.Kind;
import dev.rowcall.internal.value.Notation;
import dev.rowcall.internal.value.Reading;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Words what the user should know about a pair beyond its counts. */
public record PairWarnings(PairMapping mapping, RowComparer comparer, Judgement judgement) {
    public List<Remark> all() {
        List<Remark> warnings = new ArrayList<>(Remark.Code.MAPPING.saying(mapping.notes()));
        mapping.tables().forEach(table -> warnings.addAll(Remark.Code.READING.saying(table.notes())));
        if (!mapping.unmapped().target().isEmpty()) {
            warnings.add(Remark.Code.EXTRA_COLUMNS.saying("only the target has "
                    + Names.the("column", mapping.unmapped().target())));
        }
        types(text -> warnings.add(Remark.Code.TYPES.saying(text)));
        spellings(text -> warnings.add(Remark.Code.RESPELLED.saying(text)));
        setApart(text -> warnings.add(Remark.Code.UNPAIRABLE_KEYS.saying(text)));
        warnings.addAll(Remark.Code.STRAY_ROWS.saying(new StrayRows(mapping, judgement).hints()));
        warnings.addAll(Remark.Code.SPELLING_HINT.saying(new SpellingAdvice(comparer, judgement).hints()));
        return warnings;
    }

    private void types(Consumer<String> warn) {
        List<Sides<Column>> compared = mapping.compared();
        for (int i = 0; i < compared.size(); i++) {
            Sides<Column> pair = compared.get(i);
            Reading reading = comparer.columns().get(i).reading();
            String name = pair.source().name();
            if (reading.kind() == Kind.TEXT
                    && mapping.reconciling().pairedBy().contains(pair)
                    && pair.either(column -> column.family() == Family.UNTYPED)
                    && judgement.counts().unequal() > 0) {
                warn.accept("rows pair by the text of " + name
                        + ", since not all its values are numbers or dates. If it holds amounts, add --type " + name
                        + "=number");
            } else if (!reading.meets()) {
                warn.accept(name + " is " + pair.source().declared() + " in the source and "
                        + pair.target().declared() + " in the target, so only NULL can be equal");
            } else if (reading.kind() == Kind.TEXT
                    && pair.either(
                            column -> column.family() == Family.OTHER && column.notation() == Notation.Simple.PLAIN)) {
                Column unknown = pair.source().family() == Family.OTHER ? pair.source() : pair.target();
                warn.accept(name + " has the type " + unknown.declared() + ", which is compared by its engine's text");
            }
        }
    }

    private void spellings(Consumer<String> warn) {
        Map<Boolean, List<String>> respelled = IntStream.range(
                        0, comparer.columns().size())
                .filter(i -> judgement.columns().get(i).respelled() > 0
                        && mapping.reconciling().summed().isEmpty())
                .boxed()
                .collect(Collectors.groupingBy(
                        i -> comparer.columns().get(i).reading().betweenTextFiles(),
                        TreeMap::new,
                        Collectors.mapping(
                                i -> comparer.columns().get(i).name() + " ("
                                        + Words.number(
                                                judgement.columns().get(i).respelled()) + ")",
                                Collectors.toList())));
        respelled.forEach((betweenFiles, columns) -> warn.accept(
                betweenFiles
                        ? "values that are spelled differently count as equal in " + Names.list(columns)
                                + "; --exact-text tells them apart"
                        : "text with leading zeros or a plus sign counts as equal to a number in "
                                + Names.list(columns)));
    }

    private void setApart(Consumer<String> warn) {
        Counts counts = judgement.counts();
        List<String> kinds = new ArrayList<>();
        if (counts.duplicateKeys() > 0) {
            kinds.add(Words.count(counts.duplicateKeys(), "duplicate key") + " ("
                    + Words.count(counts.of(RowStatus.DUPLICATE), "row") + ")");
        }
        if (counts.of(RowStatus.NULL_KEY) > 0) {
            kinds.add(Words.count(counts.of(RowStatus.NULL_KEY), "row") + " with a NULL key");
        }
        if (!kinds.isEmpty()) {
            warn.accept(String.join(" and ", kinds) + " cannot be paired"
                    + (!judgement.setApartSurplus().isEmpty()
                            ? ", and those rows are not the same on both sides"
                            : ""));
        }
    }
}
