package dev.rowcall.internal.addon.iceberg;

import dev.rowcall.internal.lake.LakeField;
import dev.rowcall.internal.lake.LakeType;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.UUID;
import org.apache.commons.lang3.StringUtils;
import org.apache.iceberg.mapping.MappedField;
import org.apache.iceberg.mapping.NameMapping;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.types.Types;
import org.apache.iceberg.util.ByteBuffers;
import org.apache.iceberg.util.DateTimeUtil;
import org.jspecify.annotations.Nullable;

/**
 * An Iceberg table's schema and constants in Rowcall's terms.
 *
 * @param names for files that were written without ids
 */
record IcebergColumns(NameMapping names) {
    LakeField field(Types.NestedField field) {
        MappedField mapped = names.find(field.fieldId());
        boolean nestedDefault = field.initialDefault() != null && field.type().isNestedType();
        return new LakeField(
                field.name(),
                nestedDefault ? new LakeType.Unreadable(field.type() + " with a default") : type(field.type()),
                field.fieldId(),
                mapped == null ? List.of() : mapped.names().stream().sorted().toList(),
                text(field.type(), field.initialDefault()));
    }

    private LakeType type(Type type) {
        return switch (type.typeId()) {
            case STRUCT ->
                new LakeType.Struct(
                        type.asStructType().fields().stream().map(this::field).toList());
            case LIST -> new LakeType.ListOf(type(type.asListType().elementType()));
            case MAP ->
                new LakeType.MapOf(
                        type(type.asMapType().keyType()), type(type.asMapType().valueType()));
            case BOOLEAN, INTEGER, FLOAT, DOUBLE, DATE, TIME, UUID ->
                new LakeType.Plain(type.typeId().name());
            case LONG -> new LakeType.Plain("BIGINT");
            case STRING, UNKNOWN -> new LakeType.Plain("VARCHAR");
            case FIXED, BINARY -> new LakeType.Plain("BLOB");
            case DECIMAL ->
                new LakeType.Plain("DECIMAL(" + ((Types.DecimalType) type).precision() + ","
                        + ((Types.DecimalType) type).scale() + ")");
            case TIMESTAMP ->
                new LakeType.Plain(
                        ((Types.TimestampType) type).shouldAdjustToUTC() ? "TIMESTAMP WITH TIME ZONE" : "TIMESTAMP");
            case TIMESTAMP_NANO ->
                new LakeType.Plain(
                        ((Types.TimestampNanoType) type).shouldAdjustToUTC() ? "TIMESTAMPTZ_NS" : "TIMESTAMP_NS");
            default -> new LakeType.Unreadable(type.toString());
        };
    }

    /** A value as Iceberg holds it, as text that DuckDB casts. A partition keeps the type that its column once had. */
    static @Nullable String text(Type type, @Nullable Object value) {
        if (value == null) {
            return null;
        }
        if (value instanceof ByteBuffer || value instanceof byte[]) {
            return LakeField.textOf(
                    value instanceof ByteBuffer buffer ? ByteBuffers.toByteArray(buffer) : (byte[]) value);
        }
        return switch (type.typeId()) {
            case DATE, TIMESTAMP, TIMESTAMP_NANO -> StringUtils.stripStart(moment(type, (Number) value), "+");
            case TIME -> DateTimeFormatter.ISO_LOCAL_TIME.format(DateTimeUtil.timeFromMicros((Long) value));
            case DOUBLE -> Double.toString(((Number) value).doubleValue());
            case DECIMAL -> ((BigDecimal) value).toPlainString();
            default -> value.toString();
        };
    }

    private static String moment(Type type, Number count) {
        if (count instanceof Integer days) {
            return DateTimeUtil.dateFromDays(days).toString();
        }
        return DateTimeFormatter.ISO_LOCAL_DATE_TIME.format(
                type.typeId() == Type.TypeID.TIMESTAMP
                        ? DateTimeUtil.timestampFromMicros(count.longValue())
                        : DateTimeUtil.timestampFromNanos(count.longValue()));
    }
}
