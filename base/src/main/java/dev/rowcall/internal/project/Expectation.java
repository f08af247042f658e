package dev.rowcall.internal.project;

import static java.util.stream.Collectors.joining;

import dev.rowcall.internal.base.Labels;
import dev.rowcall.internal.base.Problem;
import dev.rowcall.internal.base.Side;
import dev.rowcall.internal.project.definition.Key;
import java.util.Arrays;

/** What a test expects of its one or two sets. */
public enum Expectation {
    SET_IS_EMPTY,
    SET_IS_NOT_EMPTY,
    SET_ROW_COUNT,
    UNIQUE,
    NOT_NULL,
    ACCEPTED_VALUES,
    REFERENCES,
    FRESH,
    SETS_MATCH,
    FIRST_CONTAINS_SECOND,
    SECOND_CONTAINS_FIRST;

    static Expectation parse(String key, String text) {
        String folded = Key.fold(text);
        return Arrays.stream(values())
                .filter(known ->
                        Key.fold(known.name()).equals(folded.equals("contains") ? "firstcontainssecond" : folded))
                .findFirst()
                .orElseThrow(() -> Problem.usage(key + " does not know '" + text + "'. Choose from: "
                        + Arrays.stream(values()).map(Expectation::words).collect(joining(", ")) + ", contains"));
    }

    public String words() {
        return Labels.of(this).replace('_', ' ');
    }

    public boolean isOfColumns() {
        return compareTo(UNIQUE) >= 0 && !takesTwoSets();
    }

    public boolean takesTwoSets() {
        return compareTo(SETS_MATCH) >= 0;
    }

    /** Whether this side may have rows that the other lacks. The first set is the source. */
    public boolean allowsExtra(Side side) {
        return this == (side == Side.SOURCE ? FIRST_CONTAINS_SECOND : SECOND_CONTAINS_FIRST);
    }
}
