package dev.rowcall.internal.mapping;

import dev.rowcall.internal.value.Value;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A value of the data with the values of its context columns, as text. NULL and blank values are empty. */
public record Subject(String value, List<String> context) implements Comparable<Subject> {
    /** From the checked column followed by the context columns. */
    public static Subject of(List<Value> cells) {
        List<String> texts =
                cells.stream().map(cell -> cell.isNull() ? "" : cell.text()).toList();
        return new Subject(texts.get(0), List.copyOf(texts.subList(1, texts.size())));
    }

    public Subject inAnyContext() {
        return new Subject(value, List.of());
    }

    public Optional<String> decidedIn(Map<Subject, String> decisions) {
        return Optional.ofNullable(decisions.getOrDefault(this, decisions.get(inAnyContext())));
    }

    @Override
    public int compareTo(Subject other) {
        int order = value.compareTo(other.value);
        return order != 0
                ? order
                : Arrays.compare(context.toArray(String[]::new), other.context.toArray(String[]::new));
    }
}
