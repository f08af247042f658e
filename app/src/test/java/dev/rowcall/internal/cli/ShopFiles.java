package dev.rowcall.internal.cli;

import static java.util.stream.Collectors.joining;

import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Two small SQLite databases that differ in every way that a report must tell. */
final class ShopFiles {
    private ShopFiles() {}

    /** Writes {@code a.sqlite} and {@code b.sqlite}. */
    private static void write(Path folder) {
        String shared = """
                CREATE TABLE same (id INTEGER PRIMARY KEY); INSERT INTO same VALUES (1), (2);
                CREATE TABLE customer (id INTEGER PRIMARY KEY, city TEXT);
                """;
        sqlite(folder.resolve("a.sqlite"), shared + """
                INSERT INTO customer VALUES (1, 'Leeds'), (2, 'Oslo');
                CREATE TABLE orders (id INTEGER PRIMARY KEY, ship_city TEXT, total INTEGER, memo TEXT);
                INSERT INTO orders VALUES (1, 'Leeds', 10, ''), (2, 'Leeds', 20, ''), (10, 'Oslo', 30, ''), (11, 'Oslo', 40, '');
                CREATE TABLE lost (id INTEGER PRIMARY KEY);
                CREATE TABLE keyless (n INTEGER);
                CREATE TABLE broken (id DATE PRIMARY KEY)
                """);
        sqlite(folder.resolve("b.sqlite"), shared + """
                INSERT INTO customer VALUES (1, 'Leeds '), (2, 'Oslo');
                CREATE TABLE ORDERS (id INTEGER PRIMARY KEY, ShipCity TEXT, total INTEGER);
                INSERT INTO ORDERS VALUES (1, 'Leeds ', 10), (2, 'Leeds ', 20), (10, 'Oslo', -31), (12, 'Rome', 50);
                CREATE TABLE keyless (n INTEGER);
                CREATE TABLE broken (id BOOLEAN PRIMARY KEY)
                """);
    }

    /** Compares them, with one pair skipped and one failing. */
    static Cli.Outcome diff(Cli cli, String... more) {
        write(cli.folder());
        return cli.run(
                Stream.concat(Stream.of("diff", "a.sqlite", "b.sqlite", "--key-fallback", "none"), Stream.of(more))
                        .toArray(String[]::new));
    }

    static void sqlite(Path file, String script) {
        try (Connection connection = DriverManager.getConnection("jdbc:sqlite:" + file);
                Statement statement = connection.createStatement()) {
            statement.executeUpdate(script);
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
    }

    /** A CSV file with the ids from 1. */
    static String csv(String header, int rows, IntFunction<String> rest) {
        return IntStream.rangeClosed(1, rows)
                .mapToObj(id -> id + "," + rest.apply(id))
                .collect(joining("\n", header + "\n", "\n"));
    }
}
