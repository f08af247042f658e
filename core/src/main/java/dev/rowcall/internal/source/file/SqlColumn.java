package dev.rowcall.internal.source.file;

import dev.rowcall.internal.base.Sql;
import dev.rowcall.internal.source.Column;
import dev.rowcall.internal.source.file.text.TextColumn;
import dev.rowcall.internal.value.Kind;
import dev.rowcall.internal.value.Numbers;
import dev.rowcall.internal.value.Reading;
import dev.rowcall.internal.value.Times;
import dev.rowcall.internal.value.Value;
import java.math.BigDecimal;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Respells a text column's values for DuckDB, and learns on the way which of its types holds them all exactly. */
final class SqlColumn {
    private static final int MOST_DECIMAL_DIGITS = 38;
    private static final int MOST_BIGINT_DIGITS = 18;
    private static final int SAFE_DOUBLE_DIGITS = 15;
    private static final long NANOS_PER_DAY = 86_400_000_000_000L;

    private final Column column;
    private final Reading reading;
    private int wholeDigits = 1;
    private int scale;
    private boolean notFinite;
    private boolean fitsDouble = true;
    private boolean fitsType = true;
    private boolean nanos;

    SqlColumn(Column column, Reading reading) {
        this.column = column;
        this.reading = reading;
    }

    @Nullable
    String plain(Value held) {
        if (held.isNull() || reading.kind() == Kind.TEXT) {
            return null;
        }
        if (reading.kind() == Kind.JSON) {
            return held instanceof Value.Text ? Value.Json.ofString(held.text()).text() : held.text();
        }
        Value value =
                held instanceof Value.Text ? reading.spellings().source().get(0).read(held.text()) : held;
        if (value == null) {
            return null;
        }
        BigDecimal number = reading.kind() == Kind.NUMBER ? Numbers.exact(value) : null;
        if (number != null) {
            wholeDigits = Math.max(wholeDigits, number.precision() - number.scale());
            scale = Math.max(scale, number.scale());
            fitsDouble = fitsDouble && fitsDouble(number);
        }
        notFinite |= value instanceof Value.Float64;
        nanos |= !Times.cut(value, 6).equals(value);
        fitsType &= !(value instanceof Value.OddDate && !value.text().endsWith("infinity"))
                && !(value instanceof Value.Time time && (time.nanos() < 0 || time.nanos() >= NANOS_PER_DAY));
        return value.text();
    }

    private static boolean fitsDouble(BigDecimal number) {
        if (number.precision() <= SAFE_DOUBLE_DIGITS && Math.abs(number.scale()) <= MOST_DECIMAL_DIGITS) {
            return true;
        }
        BigDecimal back = Numbers.exact(new Value.Float64(number.doubleValue()));
        return back != null && back.compareTo(number) == 0;
    }

    /** A column that no type holds exactly stays text, and one with two readings fails only if it is used. */
    String expression(String plain, String text) {
        if (reading.open()) {
            // With no value to give it a type, it must suit a condition on any.
            return "NULL";
        }
        if (reading.spellings().source().size() > 1) {
            String message = "The column " + column.name() + " of "
                    + TextColumn.of(column).file() + " can be read in two ways. Give "
                    + (reading.kind() == Kind.NUMBER ? "--decimal" : "--date-format");
            return "error(" + Sql.text(message) + ")::" + type().orElse("VARCHAR");
        }
        return type().map(type -> "CAST(" + plain + " AS " + type + ")").orElse(text);
    }

    private Optional<String> type() {
        String digits = nanos ? "_NS" : "";
        return Optional.ofNullable(
                        switch (reading.kind()) {
                            case NUMBER -> numberType();
                            case DATE -> "DATE";
                            case TIMESTAMP -> (reading.zoned() ? "TIMESTAMPTZ" : "TIMESTAMP") + digits;
                            case TIME -> "TIME" + digits;
                            case BOOLEAN -> "BOOLEAN";
                            case JSON -> "JSON";
                            default -> null;
                        })
                .filter(unused -> fitsType);
    }

    private @Nullable String numberType() {
        if (notFinite || wholeDigits + scale > MOST_DECIMAL_DIGITS) {
            return fitsDouble ? "DOUBLE" : null;
        }
        // The widest of its size, since DuckDB's arithmetic can overflow a tight one.
        int width = wholeDigits + scale <= MOST_BIGINT_DIGITS / 2 ? MOST_BIGINT_DIGITS : MOST_DECIMAL_DIGITS;
        return scale == 0 && wholeDigits <= MOST_BIGINT_DIGITS ? "BIGINT" : "DECIMAL(" + width + ", " + scale + ")";
    }
}
