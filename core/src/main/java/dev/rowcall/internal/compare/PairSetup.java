package dev.rowcall.internal.compare;

import dev.rowcall.internal.base.Problem;
import dev.rowcall.internal.base.Sides;
import dev.rowcall.internal.judge.RowComparer;
import dev.rowcall.internal.mapping.ColumnMapper;
import dev.rowcall.internal.mapping.ColumnNames;
import dev.rowcall.internal.mapping.KeyChoice;
import dev.rowcall.internal.mapping.NameUse;
import dev.rowcall.internal.mapping.PairMapping;
import dev.rowcall.internal.source.Column;
import dev.rowcall.internal.source.Scan;
import dev.rowcall.internal.source.Source;
import dev.rowcall.internal.source.Table;
import dev.rowcall.internal.value.ColumnComparer;
import dev.rowcall.internal.value.Kind;
import dev.rowcall.internal.value.Reading;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** All that is settled about a pair before any of its rows is read. */
record PairSetup(PairMapping mapping, ColumnNames names, Sides<Selection> selections) {
    static PairSetup of(Sides<Table> tables, Sides<Source> sources, Settings settings, NameUse use) {
        ColumnNames names = new ColumnNames(tables, use);
        PairMapping found = new ColumnMapper(tables, settings.options(), names).map();
        settings.rules().check(found, names);
        PairMapping mapping = settings.method() == Method.KEY ? found.keyOnly() : found;
        for (Sides<Column> pair : mapping.key().columns()) {
            if (Kind.between(pair.source().family(), pair.target().family()).isEmpty()) {
                throw new Problem(
                        "The key column " + pair.source().name() + " is "
                                + pair.source().declared() + " in the source and "
                                + pair.target().declared()
                                + " in the target, which cannot be compared. Choose another with --key, or convert it with --query");
            }
        }
        if (settings.recheckAfter().isPresent() && !mapping.keyed()) {
            throw new Problem("--recheck-after needs a key, to read the same rows again. Give one with --key");
        }
        return new PairSetup(
                mapping,
                names,
                Sides.of(side ->
                        Selection.of(side, found, names, sources.get(side).dialect(), settings)));
    }

    boolean isSkipped(Settings settings) {
        return !mapping.keyed() && KeyChoice.Fallback.of(settings.options()) == KeyChoice.Fallback.NONE;
    }

    /** The compared columns and, where rows are kept, those that a repair would need. */
    List<Sides<Column>> columns(boolean withCarried) {
        return Stream.concat(mapping.compared().stream(), withCarried ? mapping.carried().stream() : Stream.empty())
                .toList();
    }

    Sides<Scan> scans(boolean withCarried) {
        return Sides.of(side -> selections
                .get(side)
                .inside(columns(withCarried).stream()
                        .map(pair -> pair.get(side))
                        .toList()));
    }

    RowComparer comparer(List<Reading> readings, Settings settings) {
        List<Sides<Column>> compared = mapping.compared();
        int keyWidth = mapping.key().columns().size();
        List<ColumnComparer> columns = IntStream.range(0, compared.size())
                .mapToObj(i -> new ColumnComparer(
                        compared.get(i).source().name(),
                        readings.get(i),
                        settings.rules()
                                .rulesFor(compared.get(i), readings.get(i).kind(), i < keyWidth, names),
                        settings.zone()))
                .toList();
        boolean latest = selections.either(selection -> selection.table().form() == Table.Form.LATEST);
        if (latest && columns.stream().limit(keyWidth).anyMatch(ColumnComparer::hasRules)) {
            throw new Problem(
                    "--latest picks rows by their exact key, so no rule can apply to the key. Give rules for the other columns with --rule");
        }
        return new RowComparer(columns, keyWidth);
    }
}
