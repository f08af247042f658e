package dev.rowcall.internal.addon.delta;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.rowcall.internal.lake.LakeField;
import dev.rowcall.internal.lake.LakeType;
import io.delta.kernel.internal.util.ColumnMapping;
import io.delta.kernel.types.ArrayType;
import io.delta.kernel.types.DataType;
import io.delta.kernel.types.DecimalType;
import io.delta.kernel.types.MapType;
import io.delta.kernel.types.StringType;
import io.delta.kernel.types.StructField;
import io.delta.kernel.types.StructType;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A Delta table's schema in Rowcall's terms.
 *
 * @param mapped whether its fields have ids, and other names in files
 */
record DeltaColumns(boolean mapped) {
    private static final Map<String, String> PLAIN = Map.ofEntries(
            Map.entry("boolean", "BOOLEAN"),
            Map.entry("byte", "TINYINT"),
            Map.entry("short", "SMALLINT"),
            Map.entry("integer", "INTEGER"),
            Map.entry("long", "BIGINT"),
            Map.entry("float", "FLOAT"),
            Map.entry("double", "DOUBLE"),
            Map.entry("date", "DATE"),
            Map.entry("timestamp", "TIMESTAMP WITH TIME ZONE"),
            Map.entry("timestamp_ntz", "TIMESTAMP"),
            Map.entry("binary", "BLOB"));

    List<LakeField> fields(StructType struct) {
        return IntStream.range(0, struct.length())
                .mapToObj(position -> {
                    StructField field = struct.at(position);
                    return new LakeField(
                            field.getName(),
                            type(field.getDataType()),
                            mapped ? ColumnMapping.getColumnId(field) : position,
                            List.of(mapped ? ColumnMapping.getPhysicalName(field) : field.getName()),
                            null);
                })
                .toList();
    }

    private LakeType type(DataType type) {
        if (type instanceof StructType struct) {
            return new LakeType.Struct(fields(struct));
        }
        if (type instanceof ArrayType array) {
            return new LakeType.ListOf(type(array.getElementType()));
        }
        if (type instanceof MapType map) {
            return new LakeType.MapOf(type(map.getKeyType()), type(map.getValueType()));
        }
        if (type instanceof DecimalType decimal) {
            return new LakeType.Plain("DECIMAL(" + decimal.getPrecision() + "," + decimal.getScale() + ")");
        }
        String sql = type instanceof StringType ? "VARCHAR" : PLAIN.get(type.toString());
        return sql == null ? new LakeType.Unreadable(type.toString()) : new LakeType.Plain(sql);
    }

    /** A partition's value as the log spells it. There, empty text is NULL for every type. */
    static @Nullable String constant(LakeField column, @Nullable String written) {
        if (written == null || written.isEmpty()) {
            return null;
        }
        return column.type().sql().equals("BLOB") ? LakeField.textOf(written.getBytes(UTF_8)) : written;
    }
}
