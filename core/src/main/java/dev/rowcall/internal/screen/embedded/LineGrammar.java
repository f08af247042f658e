package dev.rowcall.internal.screen.embedded;

import dev.rowcall.internal.value.Reading;
import java.util.List;
import java.util.Optional;

/**
 * Patterns for the fields of an ordinary line. Each accepts only what Java's parser reads the same way, and only values
 * that leave the column's kind as the first rows suggested.
 */
record LineGrammar(char delimiter) {
    static final String EMPTY = "(?:\"\")?";

    private static final String INTEGER = "0|-?[1-9][0-9]*";
    private static final String LEAP_YEAR = "[0-9]{2}(?:0[48]|[2468][048]|[13579][26])|(?:[02468][048]|[13579][26])00";
    private static final String DATE =
            "(?:[0-9]{4}-(?:(?:0[1-9]|1[0-2])-(?:0[1-9]|1[0-9]|2[0-8])|(?:0[13-9]|1[0-2])-(?:29|30)|(?:0[13578]|1[02])-31)|(?:"
                    + LEAP_YEAR + ")-02-29)";
    private static final String CLOCK = "(?:[01][0-9]|2[0-3]):[0-5][0-9](?::[0-5][0-9](?:\\.[0-9]{1,9})?)?";
    private static final String ZONE = "(?:Z|[+-](?:0[0-9]|1[0-7])(?::?[0-5][0-9])?)";

    /** Whether no spelling of a number or a time can hold the separator. */
    boolean isUsable() {
        return ",;|\t".indexOf(delimiter) >= 0;
    }

    /** Any text. Unless {@code mayHoldDelimiter}, a line can be split up to here without minding quotes. */
    String text(boolean mayHoldDelimiter) {
        String separator = "\\x{" + Integer.toHexString(delimiter) + "}";
        return "(?:[^\"" + separator + "][^" + separator + "]*|\"(?:[^\"" + (mayHoldDelimiter ? "" : separator)
                + "]|\"\")*\")?";
    }

    /** A field of a column that is not text, or empty if its kind has no ordinary spelling. */
    Optional<String> typed(Reading reading) {
        return Optional.ofNullable(
                        switch (reading.kind()) {
                            case NUMBER -> "-?(?:0|[1-9][0-9]*)(?:\\.[0-9]+)?(?:[eE][+-]?[0-9]{1,4})?";
                            case DATE -> DATE;
                            case TIMESTAMP -> DATE + "(?:[ T]" + CLOCK + (reading.zoned() ? ZONE + "?" : "") + ")?";
                            case TIME -> CLOCK;
                            case BOOLEAN -> "true|false|True|False|TRUE|FALSE|t|f|0|1";
                            default -> null;
                        })
                .map(LineGrammar::field);
    }

    /** A field of a key that is not text, where equal values have only one spelling. */
    Optional<String> key(Reading reading) {
        return switch (reading.kind()) {
            case NUMBER -> Optional.of(field(INTEGER));
            case DATE -> Optional.of(field(DATE));
            default -> Optional.empty();
        };
    }

    String line(List<String> fields) {
        return String.join("\\x{" + Integer.toHexString(delimiter) + "}", fields);
    }

    private static String field(String value) {
        return "(?:" + value + "|\"(?:" + value + ")?\")?";
    }
}
