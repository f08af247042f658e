package dev.rowcall.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;

/** Tables as files that DuckDB writes, in the format "csv" or "parquet". */
record FileStore(Path folder, String format) implements Store {
    @Override
    public String place(Table table) {
        return file(table).toString();
    }

    @Override
    public boolean declaresKey(Table table) {
        return false;
    }

    Path file(Table table) {
        Path file = folder.resolve(table.label() + "." + format);
        if (Files.notExists(file)) {
            write(table, file);
        }
        return file;
    }

    // Renamed once complete, so that an interrupted run leaves no short file for the next one to use.
    private void write(Table table, Path file) {
        System.err.println("Writing " + file.getFileName());
        Path partial = Path.of(file + ".partial");
        try (Connection duckDb = DriverManager.getConnection("jdbc:duckdb:");
                Statement statement = duckDb.createStatement()) {
            statement.execute("SET temp_directory = " + literal(folder.resolve("spill")));
            statement.execute(
                    "COPY (" + TableQuery.of(table) + ") TO " + literal(partial) + " (FORMAT " + format + ")");
            Files.move(partial, file);
        } catch (SQLException | IOException e) {
            throw new BenchmarkFailure("Cannot write " + file, e);
        }
    }

    /** The path as a standard SQL string. */
    static String literal(Object path) {
        return "'" + path.toString().replace("'", "''") + "'";
    }
}
