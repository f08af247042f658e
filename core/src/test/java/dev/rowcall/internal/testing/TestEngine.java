package dev.rowcall.internal.testing;

import dev.rowcall.internal.base.Labels;
import dev.rowcall.internal.base.Sql;
import dev.rowcall.testkit.Server;
import dev.rowcall.testkit.Servers;
import java.nio.file.Path;
import java.sql.DriverManager;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;

/** Every sort of place that tests can fill with tables. */
public enum TestEngine {
    POSTGRES,
    MARIADB,
    MYSQL_8_4,
    MYSQL_9_6,
    SQLITE,
    DUCKDB,
    CSV,
    PARQUET;

    public boolean isMySqlLike() {
        return this == MARIADB || this == MYSQL_8_4 || this == MYSQL_9_6;
    }

    public boolean isFile() {
        return this == CSV || this == PARQUET;
    }

    public boolean canHash() {
        return !isFile() && this != SQLITE;
    }

    public String quote(String name) {
        return isMySqlLike() ? "`" + name.replace("`", "``") + "`" : Sql.name(name);
    }

    public String text(String value) {
        return Sql.text(isMySqlLike() ? value.replace("\\", "\\\\") : value);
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
        };
        List<String> all = new ArrayList<>(
                switch (this) {
                    case SQLITE -> List.of("PRAGMA journal_mode = WAL", "PRAGMA synchronous = OFF");
                    case POSTGRES, DUCKDB, CSV, PARQUET -> List.of("SET TimeZone = 'UTC'");
                    case MARIADB, MYSQL_8_4, MYSQL_9_6 ->
                        List.of("SET time_zone = '+00:00', sql_mode = 'ALLOW_INVALID_DATES'");
                });
        all.addAll(List.of(statements));
        if (isFile()) {
            all.add("COPY t TO " + Sql.text(file.toString()));
        }
        place.execute(all.toArray(String[]::new));
        return place;
    }
}
