package dev.rowcall.internal.file.workbook;

import static java.util.Objects.requireNonNull;

import dev.rowcall.internal.value.IsoDates;
import dev.rowcall.internal.value.NumberSpelling;
import dev.rowcall.internal.value.Numbers;
import dev.rowcall.internal.value.Value;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.Locale;
import java.util.regex.Pattern;

/** What a cell's number format says that its number means. A workbook keeps dates and times as counts of days. */
enum CellFormat {
    NUMBER,
    DATE,
    DATE_AND_TIME,
    TIME,
    DURATION;

    private static final Pattern LITERALS = Pattern.compile("\"[^\"]*\"|[\\\\_*].|general|standard|am/pm|a/p");
    private static final Pattern ELAPSED = Pattern.compile("\\[(?:h+|m+|s+)]");
    private static final Pattern NO_FIELDS = Pattern.compile("\\[[^]]*]|(?<=s)[.,]0+");
    private static final long MICROS_PER_DAY = 86_400_000_000L;
    private static final long LAST_DAY = 2_958_465;
    private static final long FIRST_DAY = -693_593;

    /** Days from 1970 back to day 0 of each date system, as it is counted from March 1900 on. */
    private static final long EPOCH_1900 = -25_569;

    private static final long EPOCH_1904 = -24_107;

    /** Spreadsheets count a 29 February 1900, which never was. */
    private static final long PHANTOM_DAY = 60;

    /** The formats that a workbook uses without defining them; those from 27 on belong to Asian locales. */
    static CellFormat builtIn(int id) {
        return switch (id) {
            case 14,
                    15,
                    16,
                    17,
                    27,
                    28,
                    29,
                    30,
                    31,
                    34,
                    35,
                    36,
                    50,
                    51,
                    52,
                    53,
                    54,
                    55,
                    56,
                    57,
                    58,
                    71,
                    72,
                    73,
                    74,
                    81 -> DATE;
            case 22, 77 -> DATE_AND_TIME;
            case 18, 19, 20, 21, 32, 33, 45, 47, 75, 76, 78, 80 -> TIME;
            case 46, 79 -> DURATION;
            default -> NUMBER;
        };
    }

    /** Of those formats, the codes of the ones for numbers. Empty for any other. */
    static String builtInCode(int id) {
        return switch (id) {
            case 1 -> "0";
            case 2 -> "0.00";
            case 3, 37, 38 -> "#,##0";
            case 4, 39, 40 -> "#,##0.00";
            case 9 -> "0%";
            case 10 -> "0.00%";
            case 11 -> "0.00E+00";
            default -> "";
        };
    }

    static CellFormat of(String code) {
        String bare = LITERALS.matcher(code.toLowerCase(Locale.ROOT)).replaceAll("");
        if (ELAPSED.matcher(bare).find()) {
            return DURATION;
        }
        String fields = NO_FIELDS.matcher(bare).replaceAll("").split(";", -1)[0];
        boolean clock = holdsAny(fields, "hs");
        if (holdsAny(fields, "0#?") || !holdsAny(fields, "ymdhs")) {
            return NUMBER;
        }
        if (holdsAny(fields, "yd")) {
            return clock ? DATE_AND_TIME : DATE;
        }
        return clock ? TIME : DATE;
    }

    private static boolean holdsAny(String text, String letters) {
        return text.chars().anyMatch(c -> letters.indexOf(c) >= 0);
    }

    /** The value of a number as the file writes it. A format never hides a part of it. */
    Value read(String written, boolean from1904) {
        double days = this == NUMBER ? Double.NaN : Double.parseDouble(written);
        if (!(days >= FIRST_DAY && days <= LAST_DAY + 1)) {
            return number(written);
        }
        long micros = micros(written, days);
        long day = Math.floorDiv(micros, MICROS_PER_DAY);
        long nanos = Math.floorMod(micros, MICROS_PER_DAY) * 1000;
        if (this == DURATION || (this == TIME && day <= 0) || (day == 0 && nanos > 0 && !from1904)) {
            return Math.abs(micros) < Long.MAX_VALUE / 1000 ? new Value.Time(micros * 1000) : number(written);
        }
        if (!from1904 && (day == 0 || day == PHANTOM_DAY)) {
            return requireNonNull(
                    IsoDates.oddDate(day == 0 ? "1900-01-00" : "1900-02-29", new Value.Time(nanos).text()));
        }
        long epochDay = from1904 ? day + EPOCH_1904 : day + EPOCH_1900 + (day > 0 && day < PHANTOM_DAY ? 1 : 0);
        return this == DATE && nanos == 0
                ? new Value.Date(epochDay)
                : Value.Timestamp.of(
                        LocalDate.ofEpochDay(epochDay).atStartOfDay().plusNanos(nanos), false);
    }

    /** A whole millisecond if the written digits cannot tell the time from one: writers keep 15 to 17, some fewer. */
    private static long micros(String written, double days) {
        long whole = (long) Math.floor(days);
        double exact = (days - whole) * MICROS_PER_DAY;
        double lastDigit = Math.pow(10, -new BigDecimal(written).scale());
        double noise = Math.max(lastDigit, Math.abs(days) * 1e-14) * MICROS_PER_DAY;
        long millis = Math.round(exact / 1000) * 1000;
        return whole * MICROS_PER_DAY + (Math.abs(exact - millis) <= noise ? millis : Math.round(exact));
    }

    /** A cell holds a double, of which a spreadsheet keeps 15 digits, so 434.9999999999999 is 435. A whole number that is written out keeps every digit. */
    private static Value number(String written) {
        Value exact = NumberSpelling.PLAIN.read(written);
        boolean whole = exact instanceof Value.Int
                || (exact != null && written.chars().allMatch(c -> c == '-' || Character.isDigit(c)));
        return whole
                ? requireNonNull(exact)
                : Numbers.canonical(Numbers.asSheetKeeps(new Value.Float64(Double.parseDouble(written))));
    }
}
