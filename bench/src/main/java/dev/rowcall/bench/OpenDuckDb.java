package dev.rowcall.bench;

import java.sql.DriverManager;
import java.sql.SQLException;

/** The start-up baseline: the least that any Java program pays for using DuckDB straight from its jar. */
public final class OpenDuckDb {
    private OpenDuckDb() {}

    public static void main(String[] arguments) throws SQLException {
        DriverManager.getConnection("jdbc:duckdb:").close();
    }
}
