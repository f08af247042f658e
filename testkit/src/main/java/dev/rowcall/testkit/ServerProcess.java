package dev.rowcall.testkit;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** The life of one server: its first set-up, its process, its log and its folder. */
final class ServerProcess implements AutoCloseable {
    private static final Duration PATIENCE = Duration.ofMinutes(2);

    /**
     * How to run one engine.
     *
     * @param initialize fills the {@link #data} folder; left out when a kept one exists
     * @param serve runs the server in the foreground
     * @param stopSignal the signal that ends the server without waiting for its clients
     */
    record Recipe(List<String> initialize, List<String> serve, String stopSignal) {}

    private final Folder home;
    private final Recipe recipe;
    private final Thread shutdownHook = new Thread(this::stop, "stop-scratch-server");
    private @Nullable Process server;

    private ServerProcess(Folder home, Recipe recipe) {
        this.home = home;
        this.recipe = recipe;
    }

    static Path data(Folder home) {
        return home.resolve("data");
    }

    /** Fails until the server is ready. */
    interface Probe {
        void run() throws SQLException;
    }

    static ServerProcess start(Folder home, Recipe recipe, Database database) {
        return start(home, recipe, () -> database.connect().close());
    }

    static ServerProcess start(Folder home, Recipe recipe, Probe probe) {
        ServerProcess process = new ServerProcess(home, recipe);
        Runtime.getRuntime().addShutdownHook(process.shutdownHook);
        try {
            process.awaitConnection(process.launch(), probe);
            return process;
        } catch (RuntimeException e) {
            process.close();
            throw e;
        }
    }

    // Synchronized so that a shutdown in the middle of the set-up waits, and then finds a server to stop.
    private synchronized Process launch() {
        if (Files.notExists(data(home))) {
            Process setUp = spawn(recipe.initialize());
            if (!endsWithin(setUp, PATIENCE) || setUp.exitValue() != 0) {
                setUp.destroyForcibly();
                throw failure("The server's data folder could not be made", null);
            }
        }
        server = spawn(recipe.serve());
        return server;
    }

    private void awaitConnection(Process starting, Probe probe) {
        long begun = System.nanoTime();
        while (true) {
            try {
                probe.run();
                return;
            } catch (SQLException notYet) {
                if (endsWithin(starting, Duration.ofMillis(50)) || System.nanoTime() - begun > PATIENCE.toNanos()) {
                    throw failure("The server did not start", notYet);
                }
            }
        }
    }

    @Override
    public void close() {
        stop();
        try {
            Runtime.getRuntime().removeShutdownHook(shutdownHook);
        } catch (IllegalStateException alreadyExiting) {
            // The hook runs anyway, and finds nothing left to do.
        }
    }

    private synchronized void stop() {
        if (server != null && server.isAlive()) {
            // Java can send only TERM and KILL; the shell's built-in kill needs no further package.
            endsWithin(spawn(List.of("sh", "-c", "kill -s " + recipe.stopSignal() + " " + server.pid())), PATIENCE);
            if (!endsWithin(server, PATIENCE)) {
                endsWithin(server.destroyForcibly(), PATIENCE);
            }
        }
        home.close();
    }

    private Process spawn(List<String> command) {
        try {
            return new ProcessBuilder(command)
                    .directory(home.path().toFile())
                    .redirectErrorStream(true)
                    .redirectOutput(Redirect.appendTo(log().toFile()))
                    .start();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static boolean endsWithin(Process process, Duration limit) {
        try {
            return process.waitFor(limit.toMillis(), TimeUnit.MILLISECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IllegalStateException("Interrupted while waiting for a server", e);
        }
    }

    private Path log() {
        return home.resolve("server.log");
    }

    // The log is quoted because a scratch folder is gone by the time anyone reads the failure.
    private IllegalStateException failure(String what, @Nullable Exception cause) {
        try {
            List<String> lines =
                    new String(Files.readAllBytes(log()), UTF_8).lines().toList();
            String tail = String.join("\n", lines.subList(Math.max(0, lines.size() - 20), lines.size()));
            return new IllegalStateException(what + ". Its log ends:\n" + tail, cause);
        } catch (IOException e) {
            return new IllegalStateException(what + ", and left no log", e);
        }
    }
}
