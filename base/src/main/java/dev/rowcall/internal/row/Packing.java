package dev.rowcall.internal.row;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.rowcall.internal.value.Tag;
import dev.rowcall.internal.value.Value;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.math.BigDecimal;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.UUID;

/**
 * The bytes of a value in a row: a form, then a payload of fixed size or one that starts with its length. Rows from
 * any engine are packed alike, so most equal rows can be told by their bytes. Unfinished
 * results hold packed rows, so a change here is a change of their format.
 */
final class Packing {
    static final byte NULL = 0;
    static final byte FALSE = 1;
    static final byte TRUE = 2;
    static final byte FLOAT = 3;
    static final byte INTEGER = 4;
    static final byte DOUBLE = 5;
    static final byte DATE = 6;
    static final byte TIME = 7;
    /** A scale of one byte, then the unscaled value. */
    static final byte SHORT_DECIMAL = 8;

    static final byte TIMESTAMP = 9;
    static final byte INSTANT = 10;
    static final byte UUID = 11;
    static final byte LONG_DECIMAL = 12;
    static final byte TEXT = 13;
    static final byte BYTES = 14;
    static final byte JSON = 15;
    static final byte ODD_DATE = 16;

    static final VarHandle INT = MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.LITTLE_ENDIAN);
    static final VarHandle LONG = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

    private static final int[] FIXED_SIZES = {0, 0, 0, 4, 8, 8, 8, 8, 9, 12, 12, 16};
    private static final Tag[] TAGS = {
        Tag.NULL,
        Tag.BOOLEAN,
        Tag.BOOLEAN,
        Tag.FLOAT,
        Tag.INTEGER,
        Tag.DOUBLE,
        Tag.DATE,
        Tag.TIME,
        Tag.DECIMAL,
        Tag.TIMESTAMP,
        Tag.INSTANT,
        Tag.UUID,
        Tag.DECIMAL,
        Tag.TEXT,
        Tag.BYTES,
        Tag.JSON,
        Tag.ODD_DATE
    };

    private Packing() {}

    static Tag tag(byte form) {
        return TAGS[form];
    }

    /** Where the value that starts here ends. */
    static int end(byte[] bytes, int at) {
        byte form = bytes[at];
        return form < FIXED_SIZES.length ? at + 1 + FIXED_SIZES[form] : at + 5 + intAt(bytes, at + 1);
    }

    static Value unpack(byte[] bytes, int at) {
        byte form = bytes[at];
        int data = at + 1;
        return switch (form) {
            case NULL -> Value.NULL;
            case FALSE, TRUE -> new Value.Bool(form == TRUE);
            case FLOAT -> new Value.Float32(Float.intBitsToFloat(intAt(bytes, data)));
            case INTEGER -> new Value.Int(longAt(bytes, data));
            case DOUBLE -> new Value.Float64(Double.longBitsToDouble(longAt(bytes, data)));
            case DATE -> new Value.Date(longAt(bytes, data));
            case TIME -> new Value.Time(longAt(bytes, data));
            case SHORT_DECIMAL -> new Value.Decimal(BigDecimal.valueOf(longAt(bytes, data + 1), bytes[data]));
            case TIMESTAMP, INSTANT ->
                new Value.Timestamp(longAt(bytes, data), intAt(bytes, data + 8), form == INSTANT);
            case UUID -> new Value.Uuid(new java.util.UUID(longAt(bytes, data), longAt(bytes, data + 8)));
            case BYTES -> new Value.Bytes(Arrays.copyOfRange(bytes, data + 4, end(bytes, at)));
            default -> Value.parse(tag(form), new String(bytes, data + 4, intAt(bytes, data), UTF_8));
        };
    }

    static int intAt(byte[] bytes, int at) {
        return (int) INT.get(bytes, at);
    }

    static long longAt(byte[] bytes, int at) {
        return (long) LONG.get(bytes, at);
    }
}
