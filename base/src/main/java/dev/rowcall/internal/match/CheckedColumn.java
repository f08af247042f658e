package dev.rowcall.internal.match;

import dev.rowcall.internal.base.Side;
import dev.rowcall.internal.catalog.Column;
import dev.rowcall.internal.mapping.Subject;
import dev.rowcall.internal.value.Value;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/** One column that has been checked, with what becomes of each of its values. */
record CheckedColumn(ColumnSpec spec, ColumnCheck check, MatchSummary summary, List<Fate> fates) {

    /** The item is the reference's for a corrected value, and for a valid one that it spells otherwise or joins more to. */
    record Fate(boolean valid, Optional<Reference.Item> item) {
        /** For a valid value that the reference has nothing to add to. Most are, and sharing this keeps it in the cache. */
        private static final Fate STAYS = new Fate(true, Optional.empty());

        boolean remains() {
            return !valid && item.isEmpty();
        }
    }

    static CheckedColumn of(ColumnSpec spec, ColumnCheck check, MatchSummary summary) {
        Map<Subject, InvalidValue> invalid =
                summary.values().stream().collect(Collectors.toMap(InvalidValue::subject, value -> value));
        return new CheckedColumn(
                spec,
                check,
                summary,
                check.data().distinct().stream()
                        .map(cells -> fateOf(cells, check, invalid, summary.policy()))
                        .toList());
    }

    private static Fate fateOf(
            List<Value> cells, ColumnCheck check, Map<Subject, InvalidValue> invalid, Policy policy) {
        Optional<Reference.Item> exact = check.reference().exact(cells);
        if (exact.isPresent()) {
            return exact.get().joined().isEmpty() && exact.get().value().equals(cells.get(0))
                    ? Fate.STAYS
                    : new Fate(true, exact);
        }
        InvalidValue value = invalid.get(Subject.of(cells));
        if (value == null) {
            return Fate.STAYS;
        }
        return new Fate(
                false,
                value.match(policy)
                        .flatMap(match ->
                                check.reference().named(match, check.equality().context(Side.SOURCE, cells))));
    }

    Column column() {
        return check.columns().checked().source();
    }

    /** The checked column, then its context. */
    List<Column> key() {
        return check.columns().keyOf(Side.SOURCE);
    }

    Fate fate(List<Value> key) {
        int position = check.data().position(check.reading().apply(key));
        if (position < 0) {
            throw RowPass.moved();
        }
        return fates.get(position);
    }

    /** For a column with no context of its own, which is another's context. */
    Value corrected(Value cell) {
        Fate fate = fate(List.of(cell));
        return fate.item()
                .filter(unused -> !fate.valid())
                .map(Reference.Item::value)
                .orElse(cell);
    }
}
