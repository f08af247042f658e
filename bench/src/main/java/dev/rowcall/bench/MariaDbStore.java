package dev.rowcall.bench;

import dev.rowcall.testkit.Database;
import dev.rowcall.testkit.Server;

/** Tables on one MariaDB server, each in a database of its own. */
record MariaDbStore(Server server, FileStore csv) implements Store {
    private static final String CREATE = """
            CREATE TABLE loading (
                id %s, customer_id int NOT NULL, quantity smallint NOT NULL, amount decimal(12, 2) NOT NULL,
                weight double, city varchar(40) NOT NULL, note varchar(200), due_on date,
                created_at datetime(6) NOT NULL, paid boolean NOT NULL)
            """;
    private static final String LOAD = """
            LOAD DATA INFILE %s INTO TABLE loading CHARACTER SET utf8mb4
            FIELDS TERMINATED BY ',' OPTIONALLY ENCLOSED BY '"' ESCAPED BY '' IGNORE 1 LINES
            (id, customer_id, quantity, amount, @weight, city, @note, @due_on, created_at, @paid)
            SET weight = nullif(@weight, ''), note = nullif(@note, ''), due_on = nullif(@due_on, ''),
                paid = @paid = 'true'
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
        String loaded = "SELECT 1 FROM information_schema.tables WHERE table_schema = '%s' AND table_name = '%s'"
                .formatted(database.name(), Table.NAME);
        if (server.database("mysql").query(loaded).isEmpty()) {
            load(table, database);
        }
        return database;
    }

    // The table gets its name last, so an interrupted load is done again.
    private void load(Table table, Database database) {
        String file = FileStore.literal(csv.file(table));
        System.err.println("Loading " + table.label() + " into MariaDB");
        server.database("mysql").execute("CREATE OR REPLACE DATABASE " + database.name());
        database.execute(
                CREATE.formatted(declaresKey(table) ? "bigint PRIMARY KEY" : "varchar(20)"),
                "SET sql_mode = 'STRICT_ALL_TABLES,NO_BACKSLASH_ESCAPES'",
                LOAD.formatted(file),
                "ANALYZE TABLE loading",
                // Writes the new pages out now, and not in the middle of a measurement.
                "FLUSH TABLES loading FOR EXPORT",
                "UNLOCK TABLES",
                "RENAME TABLE loading TO " + Table.NAME);
    }
}
