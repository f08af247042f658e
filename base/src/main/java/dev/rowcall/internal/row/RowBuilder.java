package dev.rowcall.internal.row;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.rowcall.internal.value.Value;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.List;
import java.util.UUID;
import java.util.function.Consumer;

/** Where a source writes its rows, one value after another. */
public final class RowBuilder {
    private static final int MOST_SHORT_DIGITS = 18;

    private final Consumer<RowBuilder> onRow;
    private byte[] bytes = new byte[256];
    private int length;

    /** The builder is reused, so {@code onRow} copies what it wants to keep. */
    public RowBuilder(Consumer<RowBuilder> onRow) {
        this.onRow = onRow;
    }

    /** For callers that want each row as values. */
    public static RowBuilder unpacking(Consumer<List<Value>> onRow) {
        return new RowBuilder(row -> onRow.accept(row.cursor().remaining()));
    }

    public void endRow() {
        onRow.accept(this);
        length = 0;
    }

    /** Reads the values written so far. */
    public Cursor cursor() {
        return new Cursor(bytes, 0, length);
    }

    public int length() {
        return length;
    }

    public void put(Value value) {
        switch (value.tag()) {
            case NULL -> putNull();
            case INTEGER -> putInteger(((Value.Int) value).value());
            case DECIMAL -> putDecimal(((Value.Decimal) value).value());
            case DOUBLE -> putDouble(((Value.Float64) value).value());
            case FLOAT -> putFloat(((Value.Float32) value).value());
            case TEXT -> putText(value.text());
            case BOOLEAN -> putBoolean(((Value.Bool) value).value());
            case BYTES -> putBytes(((Value.Bytes) value).value());
            case UUID -> {
                UUID uuid = ((Value.Uuid) value).value();
                putUuid(uuid.getMostSignificantBits(), uuid.getLeastSignificantBits());
            }
            case JSON -> putSized(Packing.JSON, value.text());
            case DATE -> putDate(((Value.Date) value).epochDay());
            case TIMESTAMP, INSTANT -> {
                Value.Timestamp time = (Value.Timestamp) value;
                putTimestamp(time.second(), time.nano(), time.zoned());
            }
            case TIME -> putTime(((Value.Time) value).nanos());
            case ODD_DATE -> putSized(Packing.ODD_DATE, value.text());
        }
    }

    public void putNull() {
        begin(Packing.NULL, 0);
    }

    public void putBoolean(boolean value) {
        begin(value ? Packing.TRUE : Packing.FALSE, 0);
    }

    public void putInteger(long value) {
        putLong(Packing.INTEGER, value);
    }

    public void putDouble(double value) {
        putLong(Packing.DOUBLE, Double.doubleToLongBits(value));
    }

    public void putFloat(float value) {
        int at = begin(Packing.FLOAT, 4);
        Packing.INT.set(bytes, at, Float.floatToIntBits(value));
    }

    /** For a scale from 0 to 127. */
    public void putDecimal(long unscaled, int scale) {
        int at = begin(Packing.SHORT_DECIMAL, 9);
        bytes[at] = (byte) scale;
        Packing.LONG.set(bytes, at + 1, unscaled);
    }

    public void putDecimal(BigDecimal value) {
        if (value.precision() <= MOST_SHORT_DIGITS && value.scale() >= 0 && value.scale() <= Byte.MAX_VALUE) {
            putDecimal(value.scaleByPowerOfTen(value.scale()).longValue(), value.scale());
        } else {
            putSized(Packing.LONG_DECIMAL, value.toString());
        }
    }

    public void putDate(long epochDay) {
        putLong(Packing.DATE, epochDay);
    }

    public void putTime(long nanos) {
        putLong(Packing.TIME, nanos);
    }

    public void putTimestamp(long second, int nano, boolean zoned) {
        int at = begin(zoned ? Packing.INSTANT : Packing.TIMESTAMP, 12);
        Packing.LONG.set(bytes, at, second);
        Packing.INT.set(bytes, at + 8, nano);
    }

    public void putUuid(long high, long low) {
        int at = begin(Packing.UUID, 16);
        Packing.LONG.set(bytes, at, high);
        Packing.LONG.set(bytes, at + 8, low);
    }

    public void putText(String text) {
        putSized(Packing.TEXT, text);
    }

    /** The bytes must be valid UTF-8. */
    public void putText(byte[] utf8, int from, int size) {
        putSized(Packing.TEXT, utf8, from, size);
    }

    public void putText(char[] text, int from, int size) {
        int at = begin(Packing.TEXT, 4 + size);
        int seen = 0;
        for (int i = 0; i < size; i++) {
            char c = text[from + i];
            seen |= c;
            bytes[at + 4 + i] = (byte) c;
        }
        Packing.INT.set(bytes, at, size);
        if (seen >= 0x80) {
            length = at - 1;
            putText(new String(text, from, size));
        }
    }

    /** For an engine that lets a text value hold any bytes: what is not UTF-8 stays bytes, and so keeps its differences. */
    public void putUncheckedText(byte[] text) {
        boolean valid = isAscii(text) || Arrays.equals(new String(text, UTF_8).getBytes(UTF_8), text);
        putSized(valid ? Packing.TEXT : Packing.BYTES, text, 0, text.length);
    }

    public void putJson(byte[] utf8, int from, int size) {
        putSized(Packing.JSON, utf8, from, size);
    }

    public void putBytes(byte[] value) {
        putBytes(value, 0, value.length);
    }

    public void putBytes(byte[] value, int from, int size) {
        putSized(Packing.BYTES, value, from, size);
    }

    /** Copies the value at the cursor, which may lie in this very row. */
    public void copy(Cursor from) {
        int size = from.end() - from.start();
        int at = begin(Packing.NULL, size - 1) - 1;
        System.arraycopy(from.bytes(), from.start(), bytes, at, size);
    }

    /** Writes another builder's values as a whole row. */
    public void copyRow(RowBuilder from) {
        int at = begin(Packing.NULL, from.length - 1) - 1;
        System.arraycopy(from.bytes, 0, bytes, at, from.length);
        endRow();
    }

    byte[] toBytes() {
        return Arrays.copyOf(bytes, length);
    }

    private static boolean isAscii(byte[] text) {
        int seen = 0;
        for (byte b : text) {
            seen |= b;
        }
        return seen >= 0;
    }

    private void putLong(byte form, long value) {
        int at = begin(form, 8);
        Packing.LONG.set(bytes, at, value);
    }

    private void putSized(byte form, String text) {
        byte[] utf8 = text.getBytes(UTF_8);
        putSized(form, utf8, 0, utf8.length);
    }

    private void putSized(byte form, byte[] value, int from, int size) {
        int at = begin(form, 4 + size);
        Packing.INT.set(bytes, at, size);
        System.arraycopy(value, from, bytes, at + 4, size);
    }

    /** Writes the form, makes room for the payload, and returns where that starts. */
    private int begin(byte form, int size) {
        int at = length + 1;
        length = Math.addExact(at, size);
        if (length > bytes.length) {
            bytes = Arrays.copyOf(bytes, Math.max(length, bytes.length * 2));
        }
        bytes[at - 1] = form;
        return at;
    }
}
