package dev.rowcall.internal.embedded;

import static java.util.stream.Collectors.joining;

import dev.rowcall.internal.base.Jdbc;
import dev.rowcall.internal.base.Resources;
import dev.rowcall.internal.base.Sql;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Optional;
import java.util.Properties;
import org.duckdb.DuckDBConnection;
import org.duckdb.DuckDBDriver;

/** Opens the DuckDB that runs inside this process. */
public final class Embedded {
    private static final long LEAST_MEMORY = 128L << 20;

    private Embedded() {}

    /** Does the slow part of loading the driver, short of its native library. */
    public static void warmUp() {
        new DuckDBDriver().getMajorVersion();
    }

    /** A private, empty database that spills to the scratch folder and never downloads anything. */
    public static DuckDBConnection open(Resources resources) throws SQLException {
        Properties settings = new Properties();
        settings.setProperty("autoinstall_known_extensions", "false");
        settings.setProperty("autoload_known_extensions", "false");
        settings.setProperty(
                "temp_directory", resources.scratch().newPath(".duckdb").toString());
        settings.setProperty("memory_limit", Math.max(LEAST_MEMORY, resources.memory()) + "B");
        settings.setProperty("threads", Integer.toString(resources.threads()));
        settings.setProperty(DuckDBDriver.JDBC_STREAM_RESULTS, "true");
        DuckDBConnection connection = (DuckDBConnection) new DuckDBDriver().connect("jdbc:duckdb:", settings);
        Jdbc.execute(connection, "SET GLOBAL TimeZone = 'UTC'; SET GLOBAL Calendar = 'gregorian'");
        return connection;
    }

    /** From now on, no SQL in this database can reach any file but these. */
    public static void confine(Connection connection, List<Path> files) throws SQLException {
        confine(connection, files, List.of());
    }

    /** Nor any outside these folders. */
    public static void confine(Connection connection, List<Path> files, List<Path> folders) throws SQLException {
        if (!folders.isEmpty()) {
            Jdbc.execute(
                    connection,
                    folders.stream()
                            .map(folder -> Sql.text(folder.toAbsolutePath().toString()) + ", " + fileArgument(folder))
                            .collect(joining(", ", "SET allowed_directories = [", "]")));
        }
        String paths = files.stream()
                .map(file -> Sql.text(file.toAbsolutePath().toString()) + ", " + fileArgument(file))
                .collect(joining(", "));
        Jdbc.execute(connection, "SET allowed_paths = [" + paths + "]; SET enable_external_access = false");
    }

    /** Where a streamed query fails as it runs, the driver does not say why. Run again for its plan alone, it does. */
    public static SQLException explained(Connection connection, String query, SQLException failure) {
        return explained(connection, "", query, failure);
    }

    /** With statements that give a new connection the same setting as this one. */
    public static SQLException explained(Connection connection, String setUp, String query, SQLException failure) {
        return String.valueOf(failure.getMessage()).contains("Invalid result set")
                ? failureOf(connection, setUp, query).orElse(failure)
                : failure;
    }

    /** On another connection, since a failure has ended this one's transaction. */
    public static Optional<SQLException> failureOf(Connection connection, String setUp, String query) {
        try (Connection other = connection.unwrap(DuckDBConnection.class).duplicate()) {
            Jdbc.execute(other, setUp + "EXPLAIN ANALYZE " + query);
            return Optional.empty();
        } catch (SQLException reason) {
            return Optional.of(reason);
        }
    }

    /** From any thread, interrupts a statement if it is still running. */
    public static void cancel(Statement statement) {
        try {
            statement.cancel();
        } catch (SQLException ignored) {
            // It has been closed, so it is not running.
        }
    }

    /** A file's name as an argument of DuckDB's readers, which would take brackets and stars in it for a pattern. */
    public static String fileArgument(Path file) {
        return Sql.text(file.toAbsolutePath().toString().replaceAll("[\\[*?]", "[$0]"));
    }

    /** The statement that makes a database file known under a name. */
    public static String attach(Path file, String name, String options) {
        return "ATTACH IF NOT EXISTS " + Sql.text(file.toAbsolutePath().toString()) + " AS " + Sql.name(name) + " ("
                + options + ")";
    }
}
