package dev.rowcall.internal.cli;

import dev.rowcall.Internals;
import dev.rowcall.Job;
import dev.rowcall.Monitor;
import dev.rowcall.internal.base.Cancellation;
import dev.rowcall.internal.base.Secrets;
import dev.rowcall.internal.base.Side;
import dev.rowcall.internal.base.Sides;
import dev.rowcall.internal.diff.spec.Endpoint;
import dev.rowcall.internal.option.Option;
import dev.rowcall.internal.option.Options;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/**
 * One run of a command.
 *
 * @param words the whole command line after {@code rowcall}
 */
record Invocation(
        List<String> words, List<String> parameters, Options options, Console console, Cancellation cancellation) {
    static final Option DEBUG = Option.flag("debug", "Show the stack trace of an error.");

    static final Option VERBOSE =
            Option.flag("verbose", "Log each SQL statement with its time, and without its values.");

    Monitor monitor() {
        return Internals.monitor(cancellation).onFailure(this::trace);
    }

    <R> R run(Job<R> job) {
        return run(line -> job);
    }

    /** The job is given the line of progress, to put it aside when it has something to say. */
    <R> R run(Function<ProgressLine, Job<R>> job) {
        try (ProgressLine line = new ProgressLine(console)) {
            Monitor monitor = monitor();
            return job.apply(line)
                    .run(monitor.onProgress(
                            ProgressLine.TICK, steps -> line.show(steps, monitor.rowsPerSecond(), monitor.timeLeft())));
        }
    }

    /** With {@code --debug}, prints where a failure came from. */
    void trace(Throwable failure) {
        if (options.has(DEBUG)) {
            trace(failure, console);
        }
    }

    static void trace(Throwable failure, Console console) {
        StringWriter trace = new StringWriter();
        failure.printStackTrace(new PrintWriter(trace));
        console.err().println(Secrets.maskWords(trace.toString()));
    }

    Path path(String name) {
        return options.path(name);
    }

    /** The first two parameters, as they were typed. */
    Sides<String> places() {
        return new Sides<>(parameters.get(0), parameters.get(1));
    }

    Sides<Endpoint> endpoints() {
        return Sides.of(side -> Endpoint.of(places().get(side), password(side)));
    }

    Optional<String> password(Side side) {
        return Optional.ofNullable(console.environment().get("ROWCALL_" + side.name() + "_PASSWORD"));
    }
}
