package dev.rowcall.internal.base;

import static java.util.Objects.requireNonNull;

import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.io.UncheckedIOException;
import java.net.SocketException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.sql.SQLException;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.jspecify.annotations.Nullable;

/** A failure that is no fault of Rowcall's. Its message names the cause and the way out, and holds no password. */
public class Problem extends RuntimeException {
    /** What a program can do about a failure. */
    public enum Code {
        /** Something that was asked for must change: an option, a name, an address or a login. */
        USAGE,
        /** The data, or a file's content, stands in the way. */
        DATA,
        /** The same job may succeed later. */
        TRANSIENT,
        CANCELLED,
        /** Rowcall cannot do this for this engine, type or format. */
        UNSUPPORTED,
        /** A fault in Rowcall. No problem has this code; other exceptions do. */
        INTERNAL
    }

    private final Code code;

    protected Problem(Code code, String message, @Nullable Throwable cause) {
        super(Secrets.maskWords(message), cause);
        this.code = code;
    }

    public static Problem usage(String message) {
        return usage(message, null);
    }

    public static Problem usage(String message, @Nullable Throwable cause) {
        return new Problem(Code.USAGE, message, cause);
    }

    public static Problem data(String message) {
        return data(message, null);
    }

    public static Problem data(String message, @Nullable Throwable cause) {
        return new Problem(Code.DATA, message, cause);
    }

    public static Problem temporary(String message) {
        return temporary(message, null);
    }

    public static Problem temporary(String message, @Nullable Throwable cause) {
        return new Problem(Code.TRANSIENT, message, cause);
    }

    public static Problem cancelled(String message) {
        return cancelled(message, null);
    }

    public static Problem cancelled(String message, @Nullable Throwable cause) {
        return new Problem(Code.CANCELLED, message, cause);
    }

    public static Problem unsupported(String message) {
        return unsupported(message, null);
    }

    public static Problem unsupported(String message, @Nullable Throwable cause) {
        return new Problem(Code.UNSUPPORTED, message, cause);
    }

    /** Other words for a failure, which keeps its code. */
    public static Problem restating(String message, Throwable cause) {
        return new Problem(codeOf(cause), message, cause);
    }

    /** The failure itself, or what it wraps, as the library's exception does. */
    public static Optional<Problem> within(Throwable failure) {
        return Stream.of(failure, failure.getCause())
                .filter(Problem.class::isInstance)
                .map(Problem.class::cast)
                .findFirst();
    }

    public static Code codeOf(Throwable failure) {
        Optional<Problem> problem = within(failure);
        if (problem.isPresent()) {
            return problem.get().code;
        }
        if (failure instanceof SQLException refusal) {
            return SqlStates.codeOf(refusal);
        }
        if (failure instanceof UncheckedIOException unchecked) {
            return codeOf(requireNonNull(unchecked.getCause()));
        }
        if (failure instanceof FileSystemException
                || failure instanceof FileNotFoundException
                || failure instanceof OutOfMemoryError) {
            return Code.USAGE;
        }
        if (failure instanceof SocketException || failure instanceof InterruptedIOException) {
            return Code.TRANSIENT;
        }
        return failure instanceof IOException ? Code.DATA : Code.INTERNAL;
    }

    /** Whether a server went away or ended the session, so that the same work is worth another try. */
    public static boolean isOutage(Throwable failure) {
        return codeOf(failure) == Code.TRANSIENT
                && ExceptionUtils.stream(failure)
                        .anyMatch(cause -> cause instanceof SQLException refusal && SqlStates.isOutage(refusal));
    }

    /** A failure of the file system, as in {@code Problem.of("Cannot read orders.csv", e)}. */
    public static Problem of(String attempt, IOException cause) {
        String reason;
        if (cause instanceof NoSuchFileException) {
            reason = "no such file or folder";
        } else if (cause instanceof AccessDeniedException) {
            reason = "permission denied";
        } else {
            reason = firstLine(cause);
        }
        return restating(attempt + ": " + reason, cause);
    }

    /** A failure that a database or its driver reported. Later lines of such messages may quote rows. */
    public static Problem of(String attempt, SQLException cause) {
        String state = cause.getSQLState() == null ? "" : " (SQL state " + cause.getSQLState() + ")";
        String network = ExceptionUtils.getThrowableList(cause).stream()
                .filter(deeper ->
                        deeper instanceof SocketException && !firstLine(cause).contains(firstLine(deeper)))
                .reduce((outer, inner) -> inner)
                .map(deepest -> ": " + firstLine(deepest))
                .orElse("");
        String hint = String.valueOf(cause.getMessage())
                .lines()
                .map(String::strip)
                .filter(line -> line.startsWith("Hint: "))
                .map(line -> ". " + StringUtils.stripEnd(line, "."))
                .findFirst()
                .orElse("");
        return restating(attempt + ": " + firstLine(cause) + state + network + hint, cause);
    }

    /** What to tell the user about any failure, expected or not. */
    public static String describe(Throwable failure) {
        Optional<Problem> problem = within(failure);
        if (problem.isPresent()) {
            return String.valueOf(problem.get().getMessage());
        }
        if (failure instanceof OutOfMemoryError) {
            return "Out of memory. Lower --memory or --threads, or give Java a larger heap.";
        }
        return "Unexpected " + failure.getClass().getSimpleName() + ": " + Secrets.maskWords(firstLine(failure))
                + ". This is a fault in Rowcall; --debug shows where.";
    }

    private static String firstLine(Throwable failure) {
        String message = failure.getMessage();
        return message == null
                ? failure.getClass().getSimpleName()
                : message.lines().findFirst().orElse("");
    }

    /** Whether a server refused one more connection. */
    public boolean isCrowded() {
        return ExceptionUtils.getThrowableList(this).stream()
                .anyMatch(cause -> cause instanceof SQLException refusal && SqlStates.isCrowded(refusal));
    }
}
