package dev.rowcall.testkit;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/**
 * A scratch MySQL from conda-forge.
 *
 * <p>{@link Database#url()} logs in with a password under the default plugin, {@code caching_sha2_password}. That
 * plugin needs TLS or the server's public key only until it has cached the user. So {@link Database#connect()} uses
 * another account, and each new database empties the cache: the next login through the URL takes the hard path.
 */
public final class MySqlServer implements Server {
    public static final String USER = "rowcall";
    public static final String PASSWORD = "scratch-password";

    private final int port = Loopback.freePort();
    private final Path programs;
    private final ServerProcess process;

    /** Starts a version that {@code ./test --all} installs: "8.4" or "9.6". Each extra option overrides a default. */
    public static MySqlServer start(String version, String... extraOptions) {
        Path programs = Programs.condaEnvironment("mysql-" + version).resolve("bin");
        if (!Files.isExecutable(programs.resolve("mysqld"))) {
            throw new IllegalStateException("MySQL " + version + " is not in " + programs + ". Run ./test --all.");
        }
        MySqlServer server = new MySqlServer(programs, Folder.temporary("rowcall-mysql-"), extraOptions);
        server.database("mysql")
                .execute(
                        "CREATE USER " + USER + " IDENTIFIED BY '" + PASSWORD + "'",
                        "GRANT ALL ON *.* TO " + USER + " WITH GRANT OPTION");
        return server;
    }

    private MySqlServer(Path programs, Folder home, String... extraOptions) {
        this.programs = programs;
        String mysqld = programs.resolve("mysqld").toString();
        List<String> initialize = MySqlFamily.command(mysqld, home);
        initialize.add("--initialize-insecure");
        List<String> serve = MySqlFamily.serveCommand(mysqld, home, port);
        serve.addAll(List.of("--mysqlx=OFF", "--skip-log-bin"));
        serve.addAll(List.of(extraOptions));
        process = ServerProcess.start(home, new ServerProcess.Recipe(initialize, serve, "KILL"), database("mysql"));
    }

    @Override
    public Database createDatabase(String... statements) {
        Database created = MySqlFamily.createDatabase(this, statements);
        created.execute("FLUSH PRIVILEGES");
        return created;
    }

    @Override
    public Database database(String name) {
        return new Database("mysql://" + USER + ":" + PASSWORD, port, name, MySqlFamily.asRoot(port, name));
    }

    @Override
    public int port() {
        return port;
    }

    @Override
    public Path client() {
        return programs.resolve("mysql");
    }

    @Override
    public void close() {
        process.close();
    }
}
