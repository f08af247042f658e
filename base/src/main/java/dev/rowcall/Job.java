package dev.rowcall;

/**
 * Work that Rowcall can do, described in full and not yet started. A job is immutable: each of its other methods returns
 * a new one, and it can be run any number of times, from any thread.
 *
 * @param <R> what it finds
 */
public sealed interface Job<R> permits Comparison, Watch, Repair, ReferenceCheck, Project {
    /**
     * Does the work on this thread, and returns once every connection that it opened is closed.
     *
     * @throws RowcallException if it could not start or could not finish, or was cancelled
     */
    R run(Monitor monitor);

    default R run() {
        return run(new Monitor());
    }
}
