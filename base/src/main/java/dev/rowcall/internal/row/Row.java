package dev.rowcall.internal.row;

import com.dynatrace.hash4j.hashing.Hasher64;
import com.dynatrace.hash4j.hashing.Hashing;
import dev.rowcall.internal.base.Side;
import java.util.Arrays;

/** One side's row: its values as they were read, then its key in a form that all equal keys share. */
public final class Row {
    /** What a row costs in memory beyond its bytes. */
    private static final int OVERHEAD = 64;

    private static final Hasher64 HASHER = Hashing.komihash5_0();

    final byte[] bytes;
    final int keyStart;
    private final Side side;
    private final boolean nullKey;
    private final long hash;

    Row(Side side, byte[] bytes, int keyStart, boolean nullKey, long hash) {
        this.side = side;
        this.bytes = bytes;
        this.keyStart = keyStart;
        this.nullKey = nullKey;
        this.hash = hash;
    }

    /** From a builder that holds the values and, from {@code keyStart} on, the key. */
    public static Row of(Side side, RowBuilder packed, int keyStart, boolean nullKey) {
        byte[] bytes = packed.toBytes();
        return new Row(
                side, bytes, keyStart, nullKey, HASHER.hashBytesToLong(bytes, keyStart, bytes.length - keyStart));
    }

    public Side side() {
        return side;
    }

    public boolean hasNullKey() {
        return nullKey;
    }

    /** Of the key. It only speeds up finding a key, and never decides that two are equal. */
    public long hash() {
        return hash;
    }

    public Cursor values() {
        return new Cursor(bytes, 0, keyStart);
    }

    public Cursor key() {
        return new Cursor(bytes, keyStart, bytes.length);
    }

    public boolean hasKeyOf(Row other) {
        return hash == other.hash
                && Arrays.equals(bytes, keyStart, bytes.length, other.bytes, other.keyStart, other.bytes.length);
    }

    public boolean isIdentical(Row other) {
        return Arrays.equals(bytes, 0, keyStart, other.bytes, 0, other.keyStart);
    }

    /** An order that does not depend on how the rows came. It means nothing else. */
    public int compareValues(Row other) {
        return Arrays.compare(bytes, 0, keyStart, other.bytes, 0, other.keyStart);
    }

    public int compareKeys(Row other) {
        return hash != other.hash
                ? Long.compare(hash, other.hash)
                : Arrays.compare(bytes, keyStart, bytes.length, other.bytes, other.keyStart, other.bytes.length);
    }

    /** Writes the values, without the key. */
    public void copyValuesTo(RowBuilder out) {
        for (Cursor cursor = values(); cursor.end() < keyStart; ) {
            cursor.next();
            out.copy(cursor);
        }
        out.endRow();
    }

    /** The same row as the other side's. */
    public Row mirrored() {
        return new Row(side.other(), bytes, keyStart, nullKey, hash);
    }

    public int valueBytes() {
        return keyStart;
    }

    public int footprint() {
        return bytes.length + OVERHEAD;
    }
}
