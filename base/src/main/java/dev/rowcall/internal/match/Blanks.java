package dev.rowcall.internal.match;

import dev.rowcall.internal.value.Rule;
import dev.rowcall.internal.value.Value;
import java.util.List;
import java.util.Set;

/** Turns the ways in which one side spells "no value" into NULL. */
record Blanks(Set<String> nullTexts) {
    static final Blanks PLAIN = new Blanks(Set.of());

    List<Value> even(List<Value> cells) {
        for (Value cell : cells) {
            if (isBlank(cell)) {
                return cells.stream()
                        .map(each -> isBlank(each) ? Value.NULL : each)
                        .toList();
            }
        }
        return cells;
    }

    private boolean isBlank(Value cell) {
        return cell instanceof Value.Text text && (isSpaces(text.text()) || nullTexts.contains(text.text()));
    }

    private static boolean isSpaces(String text) {
        return text.isEmpty() || (Rule.isSpace(text.charAt(0)) && text.chars().allMatch(Rule::isSpace));
    }
}
