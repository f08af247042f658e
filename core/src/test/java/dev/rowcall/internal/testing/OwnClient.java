package dev.rowcall.internal.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.rowcall.internal.base.Jdbc;
import dev.rowcall.internal.source.ServerAddress;
import dev.rowcall.testkit.Programs;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;

/** Runs a script in an engine's own client, whose session is set up as awkwardly as a user's might be. */
public final class OwnClient {
    private OwnClient() {}

    /** What the client printed, and whether it exited with 0. */
    public record Outcome(boolean succeeded, String output) {}

    /** With {@code carryOn}, as a client that does not stop at an error. */
    public static Outcome run(TestEngine engine, TestPlace place, Path script, boolean carryOn) {
        try {
            String text = Files.readString(script);
            Path file = carryOn
                    ? Files.writeString(
                            script.resolveSibling("careless.sql"), text.replaceAll("(?m)^(\\\\set|\\.bail) .*$", ""))
                    : script;
            if (engine == TestEngine.DUCKDB) {
                return throughDriver(place, text);
            }
            ProcessBuilder client = new ProcessBuilder(command(engine, place, carryOn))
                    .redirectInput(file.toFile())
                    .redirectErrorStream(true);
            client.environment()
                    .putAll(Map.of(
                            "PGTZ",
                            "Asia/Kolkata",
                            "PGDATESTYLE",
                            "German",
                            "PGOPTIONS",
                            "-c standard_conforming_strings=off",
                            "PGCLIENTENCODING",
                            "LATIN1"));
            Process process = client.start();
            String output = new String(process.getInputStream().readAllBytes(), UTF_8);
            return new Outcome(process.onExit().join().exitValue() == 0, output);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static List<String> command(TestEngine engine, TestPlace place, boolean carryOn) {
        if (engine == TestEngine.SQLITE) {
            return List.of(Programs.find("sqlite3").orElseThrow().toString(), place.address());
        }
        String client = engine.server().client().toString();
        URI url = URI.create(place.address());
        ServerAddress login = ServerAddress.of(place.address()).orElseThrow();
        return engine == TestEngine.POSTGRES
                ? List.of(client, "-X", "-q", place.address())
                : List.of(
                        client,
                        "--no-defaults",
                        "--host=" + url.getHost(),
                        "--port=" + url.getPort(),
                        "--user=" + login.user(),
                        "--password=" + login.password(),
                        "--default-character-set=latin1",
                        "--init-command=SET time_zone = '+05:30', sql_mode = 'NO_BACKSLASH_ESCAPES,ANSI_QUOTES'",
                        carryOn ? "--force" : "--batch",
                        url.getPath().substring(1));
    }

    /** DuckDB's shell is no Debian package. */
    private static Outcome throughDriver(TestPlace place, String script) {
        try (Connection connection = place.opener().open()) {
            Jdbc.execute(connection, "SET TimeZone = 'Asia/Kolkata';" + script.replaceAll("(?m)^\\.bail .*$", ""));
            return new Outcome(true, "");
        } catch (SQLException e) {
            return new Outcome(false, e.getMessage());
        }
    }
}
