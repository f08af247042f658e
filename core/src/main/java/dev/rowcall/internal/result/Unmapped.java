package dev.rowcall.internal.result;

import java.util.List;

/** Tables, or columns, that one side has and the other lacks. */
public record Unmapped(List<String> source, List<String> target) {
    public static final Unmapped NONE = new Unmapped(List.of(), List.of());
}
