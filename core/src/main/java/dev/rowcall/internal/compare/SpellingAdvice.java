package dev.rowcall.internal.compare;

import dev.rowcall.internal.base.Side;
import dev.rowcall.internal.judge.Judgement;
import dev.rowcall.internal.judge.RowComparer;
import dev.rowcall.internal.option.DiffOptions;
import dev.rowcall.internal.result.ResultRow;
import dev.rowcall.internal.value.ColumnComparer;
import dev.rowcall.internal.value.Family;
import dev.rowcall.internal.value.NumberSpelling;
import dev.rowcall.internal.value.Value;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/** Explains differences that may lie only in how a file writes a value, in a way that is not read without being asked. */
record SpellingAdvice(RowComparer comparer, Judgement judgement) {
    private static final Pattern DECORATED =
            Pattern.compile("=\".*\"|-?\\p{Sc}\\h?-?[\\d.,\\h]+|-?\\d[\\d.,\\h]*[%\\p{Sc}]|\\(\\p{Sc}?[\\d.,]+\\)");
    private static final Pattern GROUPED_BY_POINT = Pattern.compile("-?[1-9]\\d{0,2}\\.\\d{3}");
    private static final Set<String> NULL_WORDS = Set.of("NULL", "null", "\\N", "NA", "N/A", "n/a", "#N/A", "None");

    List<String> hints() {
        Set<String> hints = new LinkedHashSet<>();
        for (ResultRow row : judgement.samples()) {
            for (int i : row.differing()) {
                for (Side side : Side.values()) {
                    ColumnComparer column = comparer.columns().get(i);
                    if (column.reading().families().get(side) == Family.UNTYPED
                            && row.on(side).get(i) instanceof Value.Text text) {
                        advice(text.text(), row.on(side.other()).get(i), side)
                                .ifPresent(advice -> hints.add(column.name() + " in "
                                        + column.reading().provenance().files().get(side) + advice));
                    }
                }
            }
        }
        return List.copyOf(hints);
    }

    private static Optional<String> advice(String text, Value other, Side side) {
        if (other.isNull()) {
            return Optional.of(" has the text " + text + " where the other side has NULL. If it stands for NULL, give "
                            + DiffOptions.NULL.on(side).flagName() + " '" + text + "'")
                    .filter(unused -> NULL_WORDS.contains(text));
        }
        if (GROUPED_BY_POINT.matcher(text).matches() && text.replace(".", "").equals(other.text())) {
            return Optional.of(" has numbers such as 1.234, read with a decimal point. If that marks thousands, give "
                    + DiffOptions.DECIMAL.on(side).flagName() + " ,");
        }
        if (DECORATED.matcher(text).matches() && NumberSpelling.PLAIN.read(other.text()) != null) {
            return Optional.of(" has numbers with a currency or percent sign, in brackets or as =\"…\", which are text."
                    + " Export them plain, or convert them with "
                    + DiffOptions.QUERY.on(side).flagName());
        }
        return Optional.empty();
    }
}
