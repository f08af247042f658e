package dev.rowcall.internal.value;

import java.util.Collections;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/** The differences that the user accepts in one column. */
public record Rules(Set<Rule> text, int timeDigits, Optional<Tolerance> tolerance) {
    public static final int ALL_TIME_DIGITS = 9;
    public static final Rules NONE = new Rules(Set.of(), ALL_TIME_DIGITS, Optional.empty());

    public Rules {
        text = Collections.unmodifiableSet(new TreeSet<>(text));
    }
}
