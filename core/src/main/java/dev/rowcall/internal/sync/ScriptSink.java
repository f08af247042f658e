package dev.rowcall.internal.sync;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.util.List;

/** Writes statements as a script. */
record ScriptSink(Writer out) implements Sink {
    @Override
    public void comment(List<String> lines) {
        lines.forEach(line -> write(("-- " + line).stripTrailing() + "\n"));
        write("\n");
    }

    @Override
    public void clientSetting(String line) {
        write(line + "\n");
    }

    @Override
    public void run(String statement) {
        write(statement);
        write(statement.contains("\n") ? ";\n\n" : ";\n");
    }

    private void write(String text) {
        try {
            out.write(text);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
