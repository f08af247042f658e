package dev.rowcall.testkit;

import java.nio.file.Path;
import java.util.List;

/** A scratch MariaDB. The user {@code root} needs no password. */
public final class MariaDbServer implements Server {
    private final int port = Loopback.freePort();
    private final ServerProcess process;

    /** Each extra option is one for {@code mariadbd}, such as {@code --log-bin}, and overrides a default. */
    public static MariaDbServer start(String... extraOptions) {
        return new MariaDbServer(program("mariadbd"), Folder.temporary("rowcall-mariadb-"), extraOptions);
    }

    /** Like {@link #start}, but the data in {@code folder} outlives the server and is used again. */
    public static MariaDbServer startIn(Path folder, String... extraOptions) {
        return new MariaDbServer(program("mariadbd"), Folder.kept(folder), extraOptions);
    }

    private MariaDbServer(Path mariadbd, Folder home, String... extraOptions) {
        List<String> initialize =
                MySqlFamily.command(program("mariadb-install-db").toString(), home);
        initialize.addAll(List.of("--auth-root-authentication-method=normal", "--skip-test-db"));
        List<String> serve = MySqlFamily.serveCommand(mariadbd.toString(), home, port);
        serve.addAll(List.of(extraOptions));
        String stopSignal = home.keep() ? "TERM" : "KILL";
        process = ServerProcess.start(home, new ServerProcess.Recipe(initialize, serve, stopSignal), database("mysql"));
    }

    @Override
    public Database createDatabase(String... statements) {
        return MySqlFamily.createDatabase(this, statements);
    }

    @Override
    public Database database(String name) {
        return new Database("mariadb://root", port, name, MySqlFamily.asRoot(port, name));
    }

    @Override
    public int port() {
        return port;
    }

    @Override
    public Path client() {
        return program("mariadb");
    }

    @Override
    public void close() {
        process.close();
    }

    private static Path program(String name) {
        return Programs.require(name, "mariadb-server");
    }
}
