package dev.rowcall.internal.testing;

import java.util.List;

/** Column types that every engine has, under one name or another. */
public enum SqlType {
    BIGINT("bigint", "bigint", "bigint"),
    DECIMAL("numeric", "decimal(30, 6)", "decimal(26, 7)"),
    DOUBLE("double precision", "double", "double"),
    TEXT("text", "varchar(100)", "varchar"),
    BOOLEAN("boolean", "boolean", "boolean"),
    DATE("date", "date", "date"),
    TIMESTAMP("timestamp", "datetime(6)", "timestamp"),
    INSTANT("timestamptz", "timestamp(6) null", "timestamptz"),
    TIME("time", "time(6)", "time"),
    UUID_TYPE("uuid", "char(36)", "uuid"),
    BINARY("bytea", "varbinary(100)", "blob"),
    JSON("jsonb", "json", "json");

    private final String postgres;
    private final String mySql;
    private final String duckDb;

    SqlType(String postgres, String mySql, String duckDb) {
        this.postgres = postgres;
        this.mySql = mySql;
        this.duckDb = duckDb;
    }

    public String on(TestEngine engine) {
        if (engine == TestEngine.H2 || engine.isRemote()) {
            return others(engine).split("; ", -1)[List.of(values()).indexOf(this)];
        }
        if (engine == TestEngine.CSV && this == BINARY) {
            return TEXT.duckDb;
        }
        return engine == TestEngine.POSTGRES ? postgres : engine.isMySqlLike() ? mySql : duckDb;
    }

    /** In the order of the constants. Text stands in for a type that the engine lacks. */
    private static String others(TestEngine engine) {
        return switch (engine) {
            case H2 ->
                "bigint; decimal(30, 6); double precision; varchar(100); boolean; date; timestamp(6); timestamp(6) with time zone; time(6); uuid; varbinary(100); varchar(100)";
            case TRINO ->
                "bigint; decimal(30, 6); double; varchar; boolean; date; timestamp(6); timestamp(6) with time zone; time(6); uuid; varbinary; varchar";
            case SQL_SERVER ->
                "bigint; decimal(30, 6); float; nvarchar(100); bit; date; datetime2; datetimeoffset; time; uniqueidentifier; varbinary(100); nvarchar(100)";
            case ORACLE ->
                "number(19); number; binary_double; varchar2(100); number(1); date; timestamp; timestamp with time zone; varchar2(20); varchar2(36); raw(100); varchar2(100)";
            case SNOWFLAKE ->
                "bigint; number(30, 6); double; varchar; boolean; date; timestamp_ntz; timestamp_tz; time; varchar; binary; varchar";
            case BIGQUERY ->
                "int64; numeric; float64; string; bool; date; datetime; timestamp; time; string; bytes; string";
            default ->
                "bigint; decimal(30, 6); double; string; boolean; date; timestamp_ntz; timestamp; string; string; binary; string";
        };
    }

    /** Whether the engine has it as a type of its own. */
    public boolean isNativeTo(TestEngine engine) {
        return this == TEXT || !on(engine).matches("n?varchar.*|string");
    }

    /** Bytes are given in hexadecimal, and booleans as 0 and 1. */
    public String literal(TestEngine engine, String value) {
        if (this == BOOLEAN && engine == TestEngine.BIGQUERY) {
            return value.equals("1") ? "TRUE" : "FALSE";
        }
        if (this != BINARY) {
            return engine.isRemote() ? "CAST(" + engine.text(value) + " AS " + on(engine) + ")" : engine.text(value);
        }
        return switch (engine) {
            case POSTGRES, CSV -> "'\\x" + value + "'";
            case DUCKDB, PARQUET -> "unhex('" + value + "')";
            case SQL_SERVER -> "0x" + value;
            case ORACLE -> "HEXTORAW('" + value + "')";
            case BIGQUERY -> "FROM_HEX('" + value + "')";
            default -> "X'" + value + "'";
        };
    }
}
