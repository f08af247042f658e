package dev.rowcall.internal.cli;

import dev.rowcall.internal.base.Cancellation;
import dev.rowcall.internal.base.Problem;
import dev.rowcall.internal.base.Secrets;
import dev.rowcall.internal.base.Side;
import dev.rowcall.internal.base.Sides;
import dev.rowcall.internal.compare.Endpoint;
import dev.rowcall.internal.option.Option;
import dev.rowcall.internal.option.Options;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * One run of a command.
 *
 * @param words the whole command line after {@code rowcall}
 */
record Invocation(
        List<String> words, List<String> parameters, Options options, Console console, Cancellation cancellation) {
    static final Option DEBUG = Option.flag("debug", "Show the stack trace of an error.");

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
        try {
            return console.folder().resolve(name);
        } catch (InvalidPathException e) {
            throw new Problem("'" + name + "' is not a path", e);
        }
    }

    /** The given options that are among these. */
    Options only(List<Option> wanted) {
        Map<String, List<String>> kept = new LinkedHashMap<>(options.given());
        kept.keySet().retainAll(wanted.stream().map(Option::name).toList());
        return new Options(Collections.unmodifiableMap(kept), options.folder());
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
