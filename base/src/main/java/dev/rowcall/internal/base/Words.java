package dev.rowcall.internal.base;

import java.math.BigDecimal;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** Quantities as people read them, in any locale. */
public final class Words {
    private Words() {}

    public static String number(long value) {
        StringBuilder digits = new StringBuilder(Long.toString(value));
        for (int at = digits.length() - 3; at > (value < 0 ? 1 : 0); at -= 3) {
            digits.insert(at, ',');
        }
        return digits.toString();
    }

    /** As in "1 row" and "1,200 rows". */
    public static String count(long value, String noun) {
        return number(value) + " " + noun + (value == 1 ? "" : "s");
    }

    public static String bytes(long value) {
        String[] units = {"bytes", "kB", "MB", "GB", "TB"};
        int unit = 0;
        long scaled = value;
        for (; scaled >= 10_000 && unit < units.length - 1; unit++) {
            scaled /= 1000;
        }
        return number(scaled) + " " + units[unit];
    }

    /** As in "2 hours 30 minutes". */
    public static String duration(Duration length) {
        List<String> parts = new ArrayList<>();
        long[] amounts = {length.toDays(), length.toHoursPart(), length.toMinutesPart()};
        String[] units = {"day", "hour", "minute"};
        for (int i = 0; i < amounts.length; i++) {
            if (amounts[i] != 0) {
                parts.add(count(amounts[i], units[i]));
            }
        }
        BigDecimal seconds =
                BigDecimal.valueOf(length.toSecondsPart()).add(BigDecimal.valueOf(length.toNanosPart(), 9));
        if (seconds.signum() != 0 || parts.isEmpty()) {
            String amount = seconds.stripTrailingZeros().toPlainString();
            parts.add(amount + (amount.equals("1") ? " second" : " seconds"));
        }
        return String.join(" ", parts);
    }

    /** As in "40 s", "12 min" and "3 h 5 min". */
    public static String roughly(Duration length) {
        return length.toSeconds() < 100
                ? length.toSeconds() + " s"
                : length.toMinutes() < 100
                        ? length.plusSeconds(30).toMinutes() + " min"
                        : length.toHours() + " h " + length.toMinutesPart() + " min";
    }
}
