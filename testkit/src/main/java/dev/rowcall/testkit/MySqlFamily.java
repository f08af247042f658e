package dev.rowcall.testkit;

import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import javax.sql.DataSource;
import org.mariadb.jdbc.MariaDbDataSource;

/** What MariaDB and MySQL servers have in common. */
final class MySqlFamily {
    private MySqlFamily() {}

    /** Options for both the set-up and the server. */
    static List<String> command(String program, Folder home) {
        List<String> command = new ArrayList<>(List.of(
                program,
                "--no-defaults",
                "--datadir=" + ServerProcess.data(home),
                // A starting server deletes the temporary tables it finds, another server's too.
                "--tmpdir=" + home.path()));
        if (Programs.runAsRoot()) {
            command.add("--user=root");
        }
        return command;
    }

    static List<String> serveCommand(String program, Folder home, int port) {
        List<String> command = command(program, home);
        command.addAll(List.of(
                "--bind-address=" + Loopback.HOST,
                "--port=" + port,
                "--socket=",
                "--max-connections=200",
                "--character-set-server=utf8mb4",
                // Unlike UTC and unlike PostgreSQL's, so that code that leans on the server's zone fails.
                "--default-time-zone=+05:45",
                "--innodb-flush-log-at-trx-commit=0",
                "--innodb-doublewrite=OFF"));
        return command;
    }

    static DataSource asRoot(int port, String database) {
        try {
            return new MariaDbDataSource(
                    "jdbc:mariadb://" + Loopback.HOST + ":" + port + "/" + database + "?user=root");
        } catch (SQLException e) {
            throw new IllegalArgumentException("Not a database name: " + database, e);
        }
    }

    static Database createDatabase(Server server, String... statements) {
        Database created = server.database(Database.uniqueName());
        server.database("mysql").execute("CREATE DATABASE " + created.name() + " CHARACTER SET utf8mb4");
        created.execute(statements);
        return created;
    }
}
