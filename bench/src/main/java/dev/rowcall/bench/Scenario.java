package dev.rowcall.bench;

import java.util.Locale;
import java.util.function.Function;

/** One thing to measure. Nothing is generated or started until {@code prepare} is called. */
record Scenario(Group group, String name, String description, Function<Workbench, Trial> prepare) {
    enum Group {
        SPEED,
        NETWORK,
        GROWTH,
        SHAPES,
        LONG,
        WATCH,
        MEMORY,
        SPARK;

        /** The other groups need four times the data, many minutes, or Spark. */
        boolean runsByDefault() {
            return this == SPEED || this == NETWORK;
        }

        String label() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    boolean answersTo(String word) {
        return name.equals(word) || group.label().equals(word);
    }
}
