package dev.rowcall.bench;

import java.util.Locale;

/** One line of the report. The figures carry their units, since not every trial measures time. */
record Outcome(
        String method,
        String rowcall,
        String baselineName,
        String baseline,
        String ratio,
        String target,
        boolean met,
        long peakBytes) {

    static String seconds(double seconds) {
        return String.format(Locale.ROOT, "%.2f s", seconds);
    }

    static String megabytes(long bytes) {
        return String.format(Locale.ROOT, bytes < 10_000_000 ? "%.2f MB" : "%,.0f MB", bytes / 1e6);
    }

    static String times(double ratio) {
        return String.format(Locale.ROOT, "%.2f×", ratio);
    }

    static String percent(double share) {
        return String.format(Locale.ROOT, "%.2f%%", 100 * share);
    }
}
