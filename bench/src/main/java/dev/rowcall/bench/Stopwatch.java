package dev.rowcall.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.rowcall.testkit.Folder;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/** Runs whole processes under GNU time, which reports what they cost besides wall time. */
final class Stopwatch implements AutoCloseable {
    private static final int BYTES_PER_BLOCK = 512;

    /** For commands that ran at once: the time until the last one ended, and the sum of the rest. */
    record Reading(double seconds, long peakBytes, long bytesWritten, String output) {}

    private final Path gnuTime;
    private final Folder scratch = Folder.temporary("rowcall-stopwatch-");
    private final List<Process> running = new CopyOnWriteArrayList<>();

    Stopwatch(Path gnuTime) {
        this.gnuTime = gnuTime;
    }

    /** Starts the commands at once, and fails unless each exits with {@code expectedStatus}. */
    Reading time(List<Command> commands, int expectedStatus) {
        try {
            long begun = System.nanoTime();
            for (Command command : commands) {
                running.add(start(command, running.size()));
            }
            for (Process process : running) {
                process.waitFor();
            }
            return read(commands, expectedStatus, (System.nanoTime() - begun) / 1e9);
        } catch (IOException e) {
            throw new BenchmarkFailure("Cannot time " + commands, e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new BenchmarkFailure("Interrupted", e);
        } finally {
            stopRunning();
        }
    }

    @Override
    public synchronized void close() {
        stopRunning();
        scratch.close();
    }

    private Process start(Command command, int index) throws IOException {
        List<String> words = new ArrayList<>(List.of(
                gnuTime.toString(),
                "-q",
                "-f",
                "%M\n%O",
                "-o",
                file("cost", index).toString()));
        words.addAll(command.words());
        Process process = new ProcessBuilder(words)
                .redirectOutput(
                        command.discardsOutput()
                                ? Redirect.DISCARD
                                : Redirect.to(file("out", index).toFile()))
                .redirectError(file("err", index).toFile())
                .start();
        process.getOutputStream().close();
        return process;
    }

    private Reading read(List<Command> commands, int expectedStatus, double seconds) throws IOException {
        long peakBytes = 0;
        long bytesWritten = 0;
        StringBuilder output = new StringBuilder();
        for (int index = 0; index < commands.size(); index++) {
            Command command = commands.get(index);
            String printed = command.discardsOutput() ? "" : text(file("out", index));
            int status = running.get(index).exitValue();
            if (status != expectedStatus) {
                throw new BenchmarkFailure("Exit status %d instead of %d from%n%s%n%.2000s%.2000s"
                        .formatted(status, expectedStatus, command, text(file("err", index)), printed));
            }
            List<String> cost = Files.readAllLines(file("cost", index));
            peakBytes += 1024 * Long.parseLong(cost.get(0));
            bytesWritten += BYTES_PER_BLOCK * Long.parseLong(cost.get(1));
            output.append(printed);
        }
        return new Reading(seconds, peakBytes, bytesWritten, output.toString());
    }

    // Not Files.readString: a stray byte in what a program printed must not hide the rest.
    private static String text(Path file) throws IOException {
        return new String(Files.readAllBytes(file), UTF_8);
    }

    private Path file(String kind, int index) {
        return scratch.resolve(kind + index);
    }

    private void stopRunning() {
        for (Process process : running) {
            if (process.isAlive()) {
                process.descendants().forEach(ProcessHandle::destroy);
                process.destroy();
            }
        }
        running.clear();
    }
}
