package dev.rowcall.internal.cli;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.rowcall.internal.base.Cancellation;
import dev.rowcall.internal.report.Terminal;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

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
        StringWriter out = new StringWriter();
        StringWriter err = new StringWriter();
        Console console = new Console(out, new PrintWriter(err), environment, folder, terminal, terminal, false);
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
