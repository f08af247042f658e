package dev.rowcall.internal.report.sheet;

import dev.rowcall.internal.report.ValueChanges.Span;
import dev.rowcall.internal.value.Kind;
import dev.rowcall.internal.value.Numbers;
import dev.rowcall.internal.value.Value;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.util.List;
import java.util.regex.Pattern;
import org.dhatim.fastexcel.RichText;
import org.dhatim.fastexcel.Worksheet;

/** Streams rows into a sheet, from left to right. Text never becomes a formula, and a number never loses a digit. */
public final class XlsxCells {
    public static final int MOST_CHARACTERS = 32_767;

    /** Excel keeps no more digits than this. */
    private static final int MOST_DIGITS = 15;

    /** Its general format turns to an exponent from here on. */
    private static final int LEAST_DIGITS_FOR_FORMAT = 11;

    private static final long SECONDS_PER_DAY = 86_400;
    private static final int ROWS_PER_FLUSH = 500;
    private static final String CUT = "… (cut)";

    /** Three decimals are left out: in a text file, {@code 1.234} may be a thousand and more. */
    private static final Pattern SURE_NUMBER = Pattern.compile("(?!-0$)-?(0|[1-9]\\d*)(\\.(\\d{1,2}|\\d{4,}))?");

    /** What XML cannot hold is written as {@code _x0007_}, so text that looks like that is escaped too. */
    private static final Pattern ESCAPED = Pattern.compile(
            "[\\x00-\\x08\\x0B\\x0C\\x0E-\\x1F\\x{D800}-\\x{DFFF}\\x{FFFE}\\x{FFFF}]|_(?=x\\p{XDigit}{4}_)");

    private final Worksheet sheet;
    private int row;
    private int column;
    private long cutCells;

    public XlsxCells(Worksheet sheet) {
        this.sheet = sheet;
    }

    public XlsxCells text(String text) {
        // Only rich text is written so that its spaces and line ends are kept.
        if (text.length() > MOST_CHARACTERS || !text.equals(text.strip()) || text.contains("\n")) {
            return marked(List.of(new Span(text, false)));
        }
        sheet.inlineString(row, column++, escaped(text));
        return this;
    }

    /** Text whose changed parts stand out. */
    public XlsxCells marked(List<Span> spans) {
        boolean cut = spans.stream().mapToLong(span -> span.text().length()).sum() > MOST_CHARACTERS;
        int room = MOST_CHARACTERS - (cut ? CUT.length() : 0);
        RichText.Builder text = RichText.builder();
        for (Span span : spans) {
            if (room > 0 && !span.text().isEmpty()) {
                RichText.RunBuilder run = text.run(escaped(start(span.text(), room)));
                (span.changed()
                                ? run.bold()
                                        .underlined()
                                        .fontColor("FFB42318")
                                        .fontName("Calibri")
                                        .fontSize(11)
                                : run)
                        .end();
                room -= span.text().length();
            }
        }
        if (cut) {
            text.run(CUT).end();
            cutCells++;
        }
        sheet.inlineString(row, column++, text.build());
        return this;
    }

    public XlsxCells count(long number) {
        sheet.value(row, column++, number);
        return format("#,##0");
    }

    /** A number or a date where Excel can keep it whole; otherwise text. NULL is set in grey. */
    public XlsxCells value(Value value, Kind kind) {
        String text = value.text();
        if (value.isNull()) {
            text(text);
            sheet.style(row, column - 1).italic().fontColor("FF808080").set();
            return this;
        }
        if (isMoment(value)) {
            Value.Timestamp time = value instanceof Value.Date date
                    ? new Value.Timestamp(date.epochDay() * SECONDS_PER_DAY, 0, false)
                    : (Value.Timestamp) value;
            sheet.value(row, column++, time.local());
            return format("yyyy-mm-dd"
                    + (value instanceof Value.Date
                            ? ""
                            : " hh:mm:ss" + (time.nano() == 0 ? "" : ".000") + (time.zoned() ? "\"Z\"" : "")));
        }
        if (!isNumber(value, kind)) {
            return text(text);
        }
        BigDecimal number = new BigDecimal(text);
        sheet.value(row, column++, number);
        return number.scale() == 0 && text.length() < LEAST_DIGITS_FOR_FORMAT
                ? this
                : format(number.scale() == 0 ? "0" : "0." + "0".repeat(number.scale()));
    }

    /** Whether {@link #value} gives it a typed cell that holds all of it. */
    static boolean isTyped(Value value, Kind kind) {
        return isMoment(value) || isNumber(value, kind);
    }

    /** Excel's calendar is wrong before March 1900, and it shows no more than milliseconds. */
    private static boolean isMoment(Value value) {
        return (value instanceof Value.Date || (value instanceof Value.Timestamp time && time.nano() % 1_000_000 == 0))
                && Character.isDigit(value.text().charAt(0))
                && value.text().compareTo("1900-03-01") >= 0;
    }

    private static boolean isNumber(Value value, Kind kind) {
        String text = value.text();
        int digits = text.length() - (text.startsWith("-") ? 1 : 0) - (text.contains(".") ? 1 : 0);
        return digits <= MOST_DIGITS
                && (value instanceof Value.Text
                        ? kind == Kind.NUMBER && SURE_NUMBER.matcher(text).matches()
                        : !(value instanceof Value.Bool) && Numbers.exact(value) != null && !text.contains("e"));
    }

    public XlsxCells skip() {
        column++;
        return this;
    }

    /** Colours the cell that was written last. */
    public XlsxCells fill(String color) {
        sheet.style(row, column - 1).fillColor(color).set();
        return this;
    }

    /** Writes a whole row of headings. */
    public void headings(List<String> names) {
        names.forEach(this::text);
        sheet.range(row, 0, row, column - 1)
                .style()
                .bold()
                .fillColor("FFE8EAEE")
                .set();
        endRow();
    }

    public void endRow() {
        column = 0;
        if (++row % ROWS_PER_FLUSH == 0) {
            try {
                sheet.flush();
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
    }

    /** How many rows have been ended. */
    public int rows() {
        return row;
    }

    /** How many cells had more than {@link #MOST_CHARACTERS}. Each says so at its end. */
    public long cutCells() {
        return cutCells;
    }

    private XlsxCells format(String format) {
        sheet.style(row, column - 1).format(format).set();
        return this;
    }

    /** At most so many UTF-16 units, and no half of a character. */
    static String start(String text, int most) {
        return text.length() <= most
                ? text
                : text.substring(0, Character.isHighSurrogate(text.charAt(most - 1)) ? most - 1 : most);
    }

    private static String escaped(String text) {
        return ESCAPED.matcher(text)
                .replaceAll(found -> "_x%04X_".formatted((int) found.group().charAt(0)));
    }
}
