package dev.rowcall.internal.cli;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.rowcall.internal.base.Cancellation;
import dev.rowcall.internal.report.Terminal;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringReader;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Runs the command inside the test's process, in a folder of the test's own. */
public record Cli(Path folder, Map<String, String> environment) {
    public Cli(Path folder) {
        this(folder, Map.of());
    }

    /** What one run printed, and its exit status. */
    public record Outcome(int status, String out, String err) {
        public JsonNode json() {
            try {
                return new ObjectMapper().readTree(out);
            } catch (IOException e) {
                throw new AssertionError("Not JSON: " + out + err, e);
            }
        }
    }

    public Outcome run(String... words) {
        return run(Terminal.PLAIN, new Cancellation(), words);
    }

    public Outcome run(Terminal terminal, Cancellation cancellation, String... words) {
        return run(terminal, cancellation, Optional.empty(), words);
    }

    /** As on a terminal where somebody types the given text. */
    public Outcome runTyping(String typed, String... words) {
        return run(Terminal.PLAIN, new Cancellation(), Optional.of(typed), words);
    }

    private Outcome run(Terminal terminal, Cancellation cancellation, Optional<String> typed, String... words) {
        StringWriter out = new StringWriter();
        StringWriter err = new StringWriter();
        Console console = new Console(
                out,
                new PrintWriter(err),
                environment,
                folder,
                terminal,
                terminal,
                typed.isPresent(),
                typed.map(text -> new BufferedReader(new StringReader(text))));
        int status = new Rowcall(console, cancellation).run(List.of(words));
        return new Outcome(status, out.toString(), err.toString());
    }

    public Path write(String name, String text) {
        try {
            return Files.writeString(folder.resolve(name), text);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
