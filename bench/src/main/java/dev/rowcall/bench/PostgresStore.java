package dev.rowcall.bench;

import dev.rowcall.testkit.Database;
import dev.rowcall.testkit.Server;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import org.postgresql.PGConnection;

/** Tables on one PostgreSQL server, each in a database of its own. */
record PostgresStore(Server server, FileStore csv) implements Store {
    private static final String CREATE = """
            CREATE TABLE loading (
                id %s, customer_id integer NOT NULL, quantity smallint NOT NULL, amount numeric(12, 2) NOT NULL,
                weight double precision, city varchar(40) NOT NULL, note varchar(200), due_on date,
                created_at timestamp(6) NOT NULL, paid boolean NOT NULL)
            """;

    @Override
    public String place(Table table) {
        return database(table).url();
    }

    @Override
    public boolean declaresKey(Table table) {
        return table.key() == Table.KeyType.BIGINT;
    }

    Database database(Table table) {
        Database database = server.database(table.label());
        if (!isLoaded(database)) {
            load(table, database);
        }
        // A scan of a large table bypasses the buffers, so a warm-up run would not fill them.
        database.execute("SELECT pg_prewarm('" + Table.NAME + "')");
        return database;
    }

    /** A database that is made anew, whatever an earlier run left. */
    Database scratch(String name, String... statements) {
        server.database("postgres").execute("DROP DATABASE IF EXISTS " + name, "CREATE DATABASE " + name);
        server.database(name).execute(statements);
        return server.database(name);
    }

    private boolean isLoaded(Database database) {
        String exists = "SELECT 1 FROM pg_database WHERE datname = '" + database.name() + "'";
        return !server.database("postgres").query(exists).isEmpty()
                && !database.query("SELECT 1 FROM pg_tables WHERE tablename = '" + Table.NAME + "'")
                        .isEmpty();
    }

    // The table gets its name last, so an interrupted load is done again.
    private void load(Table table, Database database) {
        scratch(database.name());
        try (InputStream rows = Files.newInputStream(csv.file(table));
                Connection connection = database.connect();
                Statement statement = connection.createStatement()) {
            System.err.println("Loading " + table.label() + " into PostgreSQL");
            connection.setAutoCommit(false);
            statement.execute(CREATE.formatted(table.key() == Table.KeyType.BIGINT ? "bigint" : "text"));
            connection
                    .unwrap(PGConnection.class)
                    .getCopyAPI()
                    .copyIn("COPY loading FROM STDIN (FORMAT csv, HEADER, FREEZE)", rows);
            if (declaresKey(table)) {
                statement.execute("ALTER TABLE loading ADD CONSTRAINT " + Table.NAME + "_pkey PRIMARY KEY (id)");
            }
            connection.commit();
        } catch (SQLException | IOException e) {
            throw new BenchmarkFailure("Cannot load " + database, e);
        }
        database.execute(
                "VACUUM ANALYZE loading",
                "CREATE EXTENSION pg_prewarm",
                "ALTER TABLE loading RENAME TO " + Table.NAME,
                "CHECKPOINT");
    }
}
