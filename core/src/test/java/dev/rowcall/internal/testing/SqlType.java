package dev.rowcall.internal.testing;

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
        if (engine == TestEngine.CSV && this == BINARY) {
            return TEXT.duckDb;
        }
        return engine == TestEngine.POSTGRES ? postgres : engine.isMySqlLike() ? mySql : duckDb;
    }

    /** Bytes are given in hexadecimal, and booleans as 0 and 1. */
    public String literal(TestEngine engine, String value) {
        if (this != BINARY) {
            return engine.text(value);
        }
        return switch (engine) {
            case POSTGRES, CSV -> "'\\x" + value + "'";
            case DUCKDB, PARQUET -> "unhex('" + value + "')";
            default -> "X'" + value + "'";
        };
    }
}
