package dev.rowcall.internal.result;

/** How many rows are in each class. Each side's classes add up to its rows. */
public record Counts(
        long sourceRows,
        long targetRows,
        long inSync,
        long different,
        long onlyInSource,
        long onlyInTarget,
        long duplicateKeys,
        long duplicateInSource,
        long duplicateInTarget,
        long nullKeyInSource,
        long nullKeyInTarget) {
    public static final Counts NONE = new Counts(0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0);

    Counts plus(Counts other) {
        return new Counts(
                sourceRows + other.sourceRows,
                targetRows + other.targetRows,
                inSync + other.inSync,
                different + other.different,
                onlyInSource + other.onlyInSource,
                onlyInTarget + other.onlyInTarget,
                duplicateKeys + other.duplicateKeys,
                duplicateInSource + other.duplicateInSource,
                duplicateInTarget + other.duplicateInTarget,
                nullKeyInSource + other.nullKeyInSource,
                nullKeyInTarget + other.nullKeyInTarget);
    }

    /** The rows that differ, or that one side lacks. */
    public long unequal() {
        return different + onlyInSource + onlyInTarget;
    }

    /** Rows in a class; for the classes set apart, those of both sides. */
    public long of(RowStatus rowClass) {
        return switch (rowClass) {
            case IN_SYNC -> inSync;
            case DIFFERENT -> different;
            case ONLY_IN_SOURCE -> onlyInSource;
            case ONLY_IN_TARGET -> onlyInTarget;
            case DUPLICATE -> duplicateInSource + duplicateInTarget;
            case NULL_KEY -> nullKeyInSource + nullKeyInTarget;
            case HEALED, IN_FLIGHT, SUMMED -> 0;
        };
    }
}
