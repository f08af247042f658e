package dev.rowcall.internal.source.postgres;

import dev.rowcall.internal.source.ColumnType;
import dev.rowcall.internal.value.Family;
import java.util.List;

/** PostgreSQL's types, and how each is decoded from the binary form that COPY sends. */
enum PostgresType implements ColumnType {
    INTEGER(Family.INTEGER, "int2", "int4", "int8"),
    OID(Family.INTEGER, "oid"),
    NUMERIC(Family.DECIMAL, "numeric"),
    MONEY(Family.DECIMAL, "money"),
    FLOAT4(Family.FLOAT, "float4"),
    FLOAT8(Family.DOUBLE, "float8"),
    BOOLEAN(Family.BOOLEAN, "bool"),
    TEXT(Family.TEXT, "text", "varchar"),
    /** Text once cast: enums, and {@code char(n)}, whose padding the cast drops. */
    CAST_TEXT(Family.TEXT, "bpchar", "name", "char"),
    DATE(Family.DATE, "date"),
    TIMESTAMP(Family.TIMESTAMP, "timestamp"),
    TIMESTAMPTZ(Family.INSTANT, "timestamptz"),
    TIME(Family.TIME, "time"),
    UUID(Family.UUID, "uuid"),
    BYTEA(Family.BINARY, "bytea"),
    JSON(Family.JSON, "json", "jsonb"),
    /** Arrays and composite types. */
    NESTED(Family.JSON),
    OTHER(Family.OTHER);

    private final Family family;

    @SuppressWarnings("ImmutableEnumChecker")
    private final List<String> names;

    PostgresType(Family family, String... names) {
        this.family = family;
        this.names = List.of(names);
    }

    /** From the {@code pg_type} row of a type that is no domain. */
    static PostgresType of(String name, boolean builtIn, char category) {
        for (PostgresType type : values()) {
            if (builtIn && type.names.contains(name)) {
                return type;
            }
        }
        return switch (category) {
            case 'A', 'C' -> NESTED;
            case 'E', 'S' -> CAST_TEXT;
            default -> OTHER;
        };
    }

    @Override
    public Family family() {
        return family;
    }

    @Override
    public String select(String column) {
        return switch (this) {
            case OID -> column + "::int8";
            case MONEY -> column + "::numeric";
            case CAST_TEXT, JSON -> column + "::text";
            case NESTED -> "to_json(" + column + ")::text";
            // A type's cast to text may say less than its output function, which format() calls.
            case OTHER -> "CASE WHEN " + column + " IS NOT NULL THEN format('%s', " + column + ") END";
            default -> column;
        };
    }
}
