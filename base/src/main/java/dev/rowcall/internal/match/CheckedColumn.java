package dev.rowcall.internal.match;

import dev.rowcall.internal.base.Side;
import dev.rowcall.internal.catalog.Column;
import dev.rowcall.internal.mapping.Subject;
import dev.rowcall.internal.value.Value;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/** One column that has been checked, with what becomes of each of its values. */
record CheckedColumn(ColumnSpec spec, ColumnCheck check, MatchSummary summary, Map<List<Value>, Fate> fates) {

    /** The item is the reference's for a valid or a corrected value. */
    record Fate(boolean valid, Optional<Reference.Item> item) {
        boolean remains() {
            return !valid && item.isEmpty();
        }
    }

    static CheckedColumn of(ColumnSpec spec, ColumnCheck check, MatchSummary summary) {
        Map<Subject, InvalidValue> invalid =
                summary.values().stream().collect(Collectors.toMap(InvalidValue::subject, value -> value));
        Map<List<Value>, Fate> fates = new HashMap<>();
        for (List<Value> cells : check.data().distinct()) {
            Optional<Reference.Item> exact = check.reference().exact(cells);
            InvalidValue value = exact.isPresent() ? null : invalid.get(Subject.of(cells));
            fates.put(
                    cells,
                    value == null
                            ? new Fate(true, exact)
                            : new Fate(
                                    false,
                                    value.match(summary.policy())
                                            .flatMap(match -> check.reference()
                                                    .named(
                                                            match,
                                                            check.equality().context(Side.SOURCE, cells)))));
        }
        return new CheckedColumn(spec, check, summary, fates);
    }

    Column column() {
        return check.columns().checked().source();
    }

    /** The checked column, then its context. */
    List<Column> key() {
        return check.columns().keyOf(Side.SOURCE);
    }

    Fate fate(List<Value> key) {
        Fate fate = fates.get(check.reading().apply(key));
        if (fate == null) {
            throw RowPass.moved();
        }
        return fate;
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
