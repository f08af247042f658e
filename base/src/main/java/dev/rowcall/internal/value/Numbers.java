package dev.rowcall.internal.value;

import com.fasterxml.jackson.core.io.NumberOutput;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import org.jspecify.annotations.Nullable;

/** Exact arithmetic on the forms that a number can take. */
public final class Numbers {
    private static final MathContext ONE_DIGIT = new MathContext(1, RoundingMode.HALF_EVEN);
    private static final MathContext SHEET_DIGITS = new MathContext(15, RoundingMode.HALF_UP);
    private static final int MOST_PLAIN_ZEROS = 15;

    private Numbers() {}

    /** The exact value of a finite number; null for anything else. A float counts as its shortest spelling. */
    public static @Nullable BigDecimal exact(Value value) {
        return switch (value.tag()) {
            case INTEGER -> BigDecimal.valueOf(((Value.Int) value).value());
            case DECIMAL -> ((Value.Decimal) value).value();
            case BOOLEAN -> ((Value.Bool) value).value() ? BigDecimal.ONE : BigDecimal.ZERO;
            case DOUBLE -> {
                double number = ((Value.Float64) value).value();
                yield Double.isFinite(number) ? shortest(number) : null;
            }
            case FLOAT -> {
                float number = ((Value.Float32) value).value();
                yield Float.isFinite(number) ? shortest(number) : null;
            }
            default -> null;
        };
    }

    /** One form for all equal numbers. Anything that is no number stays as it is. */
    public static Value canonical(Value value) {
        if (value instanceof Value.Int) {
            return value;
        }
        BigDecimal exact = exact(value);
        if (exact == null) {
            return value instanceof Value.Float32 special ? new Value.Float64(special.value()) : value;
        }
        BigDecimal bare = exact.stripTrailingZeros();
        if (bare.scale() <= 0
                && bare.precision() - bare.scale() <= 19
                && bare.toBigInteger().bitLength() < Long.SIZE) {
            return new Value.Int(bare.longValue());
        }
        return new Value.Decimal(bare);
    }

    /** A double as a spreadsheet shows and compares it, with 15 digits. Whole numbers that are written out, and what no double spells, stay. */
    public static Value asSheetKeeps(Value value) {
        BigDecimal number = value instanceof Value.Float64 || value instanceof Value.Decimal ? exact(value) : null;
        if (number == null || number.precision() <= SHEET_DIGITS.getPrecision()) {
            return value;
        }
        boolean isDouble = value instanceof Value.Float64
                || (number.scale() != 0
                        && Double.isFinite(number.doubleValue())
                        && shortest(number.doubleValue()).compareTo(number) == 0);
        boolean isSafeInteger = number.stripTrailingZeros().scale() <= 0 && Math.abs(number.doubleValue()) <= 0x1p53;
        return isDouble && !isSafeInteger ? new Value.Decimal(number.round(SHEET_DIGITS)) : value;
    }

    /** Whether a 4-byte float was widened into the other value: into a double, or into all its decimal digits. */
    static boolean isWidening(Value narrow, Value wide) {
        if (!(narrow instanceof Value.Float32 single)
                || !Float.isFinite(single.value())
                || wide instanceof Value.Float32) {
            return false;
        }
        BigDecimal other = exact(wide);
        double widened = single.value();
        return other != null
                && (other.compareTo(shortest(widened)) == 0 || other.compareTo(new BigDecimal(widened)) == 0);
    }

    /** Java 17's own spelling is not always the shortest. Jackson's is, but never has fewer than two digits. */
    static BigDecimal shortest(double value) {
        // No two decimals of up to 15 digits have one double, so one that gives this double is its shortest spelling.
        long digits = Math.round(value * 1e6);
        if (Math.abs(value) >= 1e-3 && Math.abs(value) < 1e7 && digits / 1e6 == value) {
            int scale = 6;
            for (; scale > 1 && digits % 10 == 0; scale--) {
                digits /= 10;
            }
            return BigDecimal.valueOf(digits, scale);
        }
        BigDecimal spelled = new BigDecimal(NumberOutput.toString(value, true));
        if (Math.abs(value) < Double.MIN_NORMAL && spelled.round(ONE_DIGIT).doubleValue() == value) {
            return spelled.round(ONE_DIGIT);
        }
        return spelled;
    }

    static BigDecimal shortest(float value) {
        BigDecimal spelled = new BigDecimal(NumberOutput.toString(value, true));
        if (Math.abs(value) < Float.MIN_NORMAL && spelled.round(ONE_DIGIT).floatValue() == value) {
            return spelled.round(ONE_DIGIT);
        }
        return spelled;
    }

    /** A float's digits, with an exponent only where they would need many zeros. */
    static String spell(BigDecimal digits, double value) {
        if (value == 0) {
            return 1 / value < 0 ? "-0" : "0";
        }
        BigDecimal bare = digits.stripTrailingZeros();
        boolean plain = Math.abs(bare.precision() - bare.scale()) <= MOST_PLAIN_ZEROS;
        return plain ? bare.toPlainString() : bare.toString().replace('E', 'e');
    }
}
