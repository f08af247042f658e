package dev.rowcall.internal.testing;

import dev.rowcall.internal.base.Labels;
import dev.rowcall.internal.base.Sql;
import dev.rowcall.internal.source.repair.Literals;
import dev.rowcall.testkit.Server;
import dev.rowcall.testkit.Servers;
import java.nio.file.Path;
import java.sql.DriverManager;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;

/** Every sort of place that tests can fill with tables. */
public enum TestEngine {
    POSTGRES,
    MARIADB,
    MYSQL_8_4,
    MYSQL_9_6,
    SQLITE,
    DUCKDB,
    CSV,
    PARQUET,
    H2,
    SPARK_SQL,
    /** From here on, the server may be one of the user's own. */
    TRINO,
    SQL_SERVER,
    ORACLE,
    SNOWFLAKE,
    BIGQUERY,
    DATABRICKS;

    public boolean isRemote() {
        return compareTo(SPARK_SQL) >= 0;
    }

    public boolean isSpark() {
        return this == SPARK_SQL || this == DATABRICKS;
    }

    public boolean enforcesKeys() {
        return !isRemote() || this == SQL_SERVER || this == ORACLE;
    }

    public boolean hasSnapshots() {
        return this != H2 && this != TRINO && !isSpark();
    }

    /** A statement in common SQL, as this engine takes it. */
    public String adapt(String sql) {
        String keyed = enforcesKeys()
                ? sql
                : sql.replaceAll(", (?:PRIMARY KEY|UNIQUE) \\([^)]*\\)| PRIMARY KEY| UNIQUE| NOT NULL", "");
        return this == BIGQUERY
                ? keyed.replace("varchar(", "STRING(")
                : this == SQL_SERVER ? keyed.replace(" varchar(", " nvarchar(") : keyed;
    }

    public boolean isMySqlLike() {
        return this == MARIADB || this == MYSQL_8_4 || this == MYSQL_9_6;
    }

    public boolean isFile() {
        return this == CSV || this == PARQUET;
    }

    public boolean canHash() {
        return !isFile() && this != SQLITE && this != H2;
    }

    public String quote(String name) {
        if (this == BIGQUERY) {
            return "`" + name.replace("\\", "\\\\").replace("`", "\\`") + "`";
        }
        return isMySqlLike() || isSpark() ? "`" + name.replace("`", "``") + "`" : Sql.name(name);
    }

    public String text(String value) {
        if (isSpark() || this == SNOWFLAKE || this == BIGQUERY) {
            return Literals.backslashed(value);
        }
        return (this == SQL_SERVER ? "N" : "") + Sql.text(isMySqlLike() ? value.replace("\\", "\\\\") : value);
    }

    public Server server() {
        return switch (this) {
            case POSTGRES -> Servers.postgres();
            case MARIADB -> Servers.mariaDb();
            case MYSQL_8_4 -> Servers.mySql("8.4");
            case MYSQL_9_6 -> Servers.mySql("9.6");
            default -> throw new AssertionError(this + " has no server");
        };
    }

    /** A new database. A CSV or Parquet file is what DuckDB exports of the table {@code t}. */
    public TestPlace create(Path folder, String... statements) {
        Path file = folder.resolve(UUID.randomUUID() + "." + Labels.of(this));
        TestPlace place = switch (this) {
            case POSTGRES, MARIADB, MYSQL_8_4, MYSQL_9_6 -> TestPlace.of(server().createDatabase());
            case SQLITE -> new TestPlace(file.toString(), () -> DriverManager.getConnection("jdbc:sqlite:" + file));
            case DUCKDB -> new TestPlace(file.toString(), () -> DriverManager.getConnection("jdbc:duckdb:" + file));
            case CSV, PARQUET -> new TestPlace(file.toString(), () -> DriverManager.getConnection("jdbc:duckdb:"));
            case H2 -> {
                String url = "jdbc:h2:mem:" + UUID.randomUUID() + ";DB_CLOSE_DELAY=-1";
                yield new TestPlace(url, () -> DriverManager.getConnection(url));
            }
            default -> RemoteEngines.create(this);
        };
        List<String> all = new ArrayList<>(
                switch (this) {
                    case SQLITE -> List.of("PRAGMA journal_mode = WAL", "PRAGMA synchronous = OFF");
                    case POSTGRES, DUCKDB, CSV, PARQUET -> List.of("SET TimeZone = 'UTC'");
                    case MARIADB, MYSQL_8_4, MYSQL_9_6 ->
                        List.of("SET time_zone = '+00:00', sql_mode = 'ALLOW_INVALID_DATES'");
                    case H2, SPARK_SQL, DATABRICKS, TRINO -> List.of("SET TIME ZONE 'UTC'");
                    case SNOWFLAKE -> List.of("ALTER SESSION SET TIMEZONE = 'UTC'");
                    case ORACLE ->
                        List.of(
                                "ALTER SESSION SET TIME_ZONE = 'UTC'",
                                "ALTER SESSION SET NLS_DATE_FORMAT = 'YYYY-MM-DD' NLS_TIMESTAMP_FORMAT = 'YYYY-MM-DD HH24:MI:SS.FF' NLS_TIMESTAMP_TZ_FORMAT = 'YYYY-MM-DD HH24:MI:SS.FF'");
                    case SQL_SERVER, BIGQUERY -> List.<String>of();
                });
        Stream.of(statements).map(this::adapt).forEach(all::add);
        if (isFile()) {
            all.add("COPY t TO " + Sql.text(file.toString()));
        }
        place.execute(all.toArray(String[]::new));
        return place;
    }
}
