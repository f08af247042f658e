package dev.rowcall.internal.lake;

import java.io.Serializable;
import java.util.HexFormat;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A column, or a field of a struct.
 *
 * @param id stays the same when it is renamed
 * @param storedNames what files call it, where it is not found by its id
 * @param absent its value in files that lack it, as text that DuckDB casts
 */
public record LakeField(
        String name,
        LakeType type,
        int id,
        List<String> storedNames,
        @Nullable String absent) implements Serializable {
    public LakeField named(String other) {
        return new LakeField(other, type, id, storedNames, absent);
    }

    /** Bytes as the text that DuckDB casts to them. */
    public static String textOf(byte[] bytes) {
        return HexFormat.of().withPrefix("\\x").formatHex(bytes);
    }
}
