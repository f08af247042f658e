package dev.rowcall.internal.value;

import dev.rowcall.internal.base.Amounts;
import dev.rowcall.internal.base.Problem;
import java.io.Serializable;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** How far apart two values may lie and still count as equal. The limit itself is inside. */
public record Tolerance(Unit unit, BigDecimal amount) implements Serializable {
    /** What the amount measures. */
    public enum Unit {
        ABSOLUTE,
        PERCENT,
        SECONDS
    }

    /** Reads {@code 0.01}, {@code 1%} or {@code 2s}. */
    public static Tolerance parse(String text) {
        Optional<Duration> time = Amounts.tryDuration(text);
        if (time.isPresent()) {
            return new Tolerance(Unit.SECONDS, BigDecimal.valueOf(time.get().toNanos(), 9));
        }
        boolean percent = text.endsWith("%");
        Value number = NumberSpelling.PLAIN.read(
                text.substring(0, text.length() - (percent ? 1 : 0)).strip());
        BigDecimal amount = number == null ? null : Numbers.exact(number);
        if (amount == null || amount.signum() < 0) {
            throw Problem.usage("--tolerance needs an amount such as 0.01, 1% or 2s, not '" + text + "'");
        }
        return new Tolerance(percent ? Unit.PERCENT : Unit.ABSOLUTE, amount);
    }

    public boolean fits(Kind kind) {
        return unit == Unit.SECONDS ? kind.isDate() || kind == Kind.TIME : kind == Kind.NUMBER || kind == Kind.MIXED;
    }

    /** As it is typed. */
    public String label() {
        BigDecimal[] days =
                amount.divideAndRemainder(BigDecimal.valueOf(Duration.ofDays(1).toSeconds()));
        if (unit == Unit.SECONDS && days[0].signum() > 0 && days[1].signum() == 0) {
            return days[0].toBigInteger() + "d";
        }
        return amount.stripTrailingZeros().toPlainString()
                + switch (unit) {
                    case ABSOLUTE -> "";
                    case PERCENT -> "%";
                    case SECONDS -> "s";
                };
    }

    boolean covers(Value source, Value target) {
        BigDecimal first = measure(source);
        BigDecimal second = measure(target);
        return first != null && second != null && covers(first, second);
    }

    /** A value in this tolerance's unit. Null if it has no such size. */
    public @Nullable BigDecimal measure(Value value) {
        return unit == Unit.SECONDS ? Times.seconds(value) : Numbers.exact(value);
    }

    public boolean covers(BigDecimal first, BigDecimal second) {
        return first.subtract(second).abs().compareTo(limit(first, second)) <= 0;
    }

    /** From 0 for equal measures, to 1 for those at the limit. */
    public double shareUsed(BigDecimal first, BigDecimal second) {
        return first.compareTo(second) == 0
                ? 0
                : first.subtract(second).abs().doubleValue()
                        / limit(first, second).doubleValue();
    }

    private BigDecimal limit(BigDecimal first, BigDecimal second) {
        return unit == Unit.PERCENT
                ? first.abs().min(second.abs()).multiply(amount).movePointLeft(2)
                : amount;
    }
}
