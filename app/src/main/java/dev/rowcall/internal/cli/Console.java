package dev.rowcall.internal.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.rowcall.internal.report.Terminal;
import dev.rowcall.internal.report.Visible;
import java.io.BufferedWriter;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/**
 * The command's surroundings. Results go to {@code out}; progress, warnings and errors to {@code err}.
 *
 * @param folder what relative paths start from
 * @param outTerminal how to show results to people
 * @param interactive whether somebody watches {@code err} on a terminal
 */
public record Console(
        Writer out,
        PrintWriter err,
        Map<String, String> environment,
        Path folder,
        Terminal outTerminal,
        Terminal errTerminal,
        boolean interactive) {
    private static final int LEAST_WIDTH = 40;

    /** Java 17 cannot tell which streams are terminals, or how wide, so the launcher says. */
    static Console ofProcess() {
        Map<String, String> environment = System.getenv();
        boolean color = environment.getOrDefault("NO_COLOR", "").isEmpty()
                && !environment.getOrDefault("TERM", "").equals("dumb");
        String columns = environment.getOrDefault("COLUMNS", System.getProperty("rowcall.columns", ""));
        int width = columns.matches("[1-9]\\d{0,3}")
                ? Math.max(LEAST_WIDTH, Integer.parseInt(columns))
                : Terminal.PLAIN.width();
        boolean errIsTerminal = Boolean.getBoolean("rowcall.terminal.err");
        return new Console(
                new BufferedWriter(new OutputStreamWriter(new FileOutputStream(FileDescriptor.out), UTF_8)),
                new PrintWriter(new FileOutputStream(FileDescriptor.err), true, UTF_8),
                environment,
                Path.of(""),
                new Terminal(width, color && Boolean.getBoolean("rowcall.terminal.out")),
                new Terminal(width, color && errIsTerminal),
                errIsTerminal);
    }

    public void print(List<String> lines) {
        try {
            for (String line : lines) {
                out.append(line).append('\n');
            }
            out.flush();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public void warn(String message) {
        tell(errTerminal.caution("warning:"), message);
    }

    public void error(String message) {
        tell(errTerminal.bad("error:"), message);
    }

    /** In a log, a message stays on one line. */
    private void tell(String label, String message) {
        String text = Visible.text(message);
        (interactive ? errTerminal.wrap(label + " ", text) : List.of(label + " " + text)).forEach(err::println);
    }
}
