package dev.rowcall;

import dev.rowcall.internal.base.Problem;
import java.util.function.Supplier;

/** A comparison could not be made. The message names the cause and the way out, and holds no password. */
public final class RowcallException extends RuntimeException {
    private RowcallException(Problem cause) {
        super(cause.getMessage(), cause);
    }

    static <T> T translating(Supplier<T> work) {
        try {
            return work.get();
        } catch (Problem e) {
            throw new RowcallException(e);
        }
    }
}
