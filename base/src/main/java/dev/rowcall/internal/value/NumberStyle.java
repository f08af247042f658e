package dev.rowcall.internal.value;

import java.io.Serializable;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;

/** How a column writes its numbers, which tells quantities from versions and codes. */
final class NumberStyle implements Serializable {
    /** A program's exponent follows one digit. It has a sign or a fraction, or saves many zeros. */
    private static final Pattern PROGRAMS_EXPONENT =
            Pattern.compile("-?\\d(?:[.,]\\d+[eE][+-]?\\d+|[eE][+-]\\d+|e(?:1[5-9]|[2-9]\\d|\\d{3}))");

    /** As banks write a credit. */
    private static final Pattern SIGNED_AMOUNT =
            Pattern.compile("\\+(?:0|[1-9]\\d*|[1-9]\\d{0,2}(?:[., ']\\d{3})+)[.,]\\d\\d");

    private static final int MOST_CURRENCIES = 2;

    private final Set<String> currencies = new TreeSet<>();
    private int leastScale = Integer.MAX_VALUE;
    private int greatestScale = -1;
    private boolean padded;
    private boolean codes;

    /** {@code 007}, {@code +49123} and {@code 12E3}: no program writes a quantity so. */
    static boolean isCode(String text) {
        int first = text.startsWith("-") ? 1 : 0;
        boolean leadingZero =
                text.startsWith("0", first) && text.length() > first + 1 && Character.isDigit(text.charAt(first + 1));
        return leadingZero
                || (text.startsWith("+") && !SIGNED_AMOUNT.matcher(text).matches())
                || (hasExponent(text) && !PROGRAMS_EXPONENT.matcher(text).matches());
    }

    private static boolean hasExponent(String text) {
        return text.indexOf('e') >= 0 || text.indexOf('E') >= 0;
    }

    /** Takes text, and the number that it was read as. */
    void add(String text, Value number) {
        NumberText parts = NumberText.of(text);
        if (parts != null && parts.hasUnit()) {
            if (!parts.percent() && currencies.size() < MOST_CURRENCIES) {
                currencies.add(parts.currency());
            }
            return;
        }
        String digits = parts == null ? text : parts.digits();
        codes |= isCode(digits);
        if (number instanceof Value.Int || (number instanceof Value.Decimal && !hasExponent(digits))) {
            int scale =
                    number instanceof Value.Decimal decimal ? decimal.value().scale() : 0;
            leastScale = Math.min(leastScale, scale);
            greatestScale = Math.max(greatestScale, scale);
            // Many programs write 2.0 as a float's shortest spelling.
            padded |= scale > 1 && digits.endsWith("0");
        }
    }

    void add(NumberStyle other) {
        currencies.addAll(other.currencies);
        leastScale = Math.min(leastScale, other.leastScale);
        greatestScale = Math.max(greatestScale, other.greatestScale);
        padded |= other.padded;
        codes |= other.codes;
    }

    boolean hasCodes() {
        return codes;
    }

    /** As with {@code 1.10} beside {@code 1.9}, where the zero was no padding and so may mean something. */
    boolean hasTellingZeros() {
        return padded && leastScale != greatestScale;
    }

    /** The places to which all numbers are padded with zeros, or 0. */
    int paddedScale() {
        return padded && leastScale == greatestScale ? greatestScale : 0;
    }

    /** Enough of them to tell one from several. */
    Set<String> currencies() {
        return currencies;
    }
}
