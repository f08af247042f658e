package dev.rowcall.testkit;

import java.util.HashMap;
import java.util.Map;
import java.util.function.Supplier;

/**
 * One server of each kind for the whole JVM, started on first use and stopped at exit. Do not close these. A test that
 * changes a server as a whole starts its own.
 */
public final class Servers {
    private static final Map<String, Server> STARTED = new HashMap<>();

    private Servers() {}

    public static PostgresServer postgres() {
        return shared("postgres", PostgresServer.class, PostgresServer::start);
    }

    public static MariaDbServer mariaDb() {
        return shared("mariadb", MariaDbServer.class, MariaDbServer::start);
    }

    public static MySqlServer mySql(String version) {
        return shared("mysql-" + version, MySqlServer.class, () -> MySqlServer.start(version));
    }

    private static synchronized <S extends Server> S shared(String name, Class<S> type, Supplier<S> starter) {
        return type.cast(STARTED.computeIfAbsent(name, unused -> starter.get()));
    }
}
