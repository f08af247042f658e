package dev.rowcall.bench;

/** A figure cannot be trusted or cannot be had: a wrong answer, a failed command or a missing tool. */
final class BenchmarkFailure extends RuntimeException {
    BenchmarkFailure(String message) {
        super(message);
    }

    BenchmarkFailure(String message, Exception cause) {
        super(message + ": " + cause, cause);
    }
}
