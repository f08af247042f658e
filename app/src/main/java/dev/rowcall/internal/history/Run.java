package dev.rowcall.internal.history;

import dev.rowcall.internal.base.Labels;

/**
 * One run of a job. The names of the components are the API's JSON.
 *
 * @param job its name today
 * @param verdict empty until it has one
 * @param headline counts, or what went wrong
 */
public record Run(
        long id,
        long jobId,
        String job,
        Kind kind,
        boolean scheduled,
        State state,
        String verdict,
        String headline,
        String started,
        double seconds) {
    /** What a job does. */
    public enum Kind {
        VALIDATION,
        TESTS,
        REFERENCE_CHECK
    }

    /** Where a run stands. An interrupted one was going when the server stopped. */
    public enum State {
        RUNNING,
        FINISHED,
        CANCELLED,
        SKIPPED,
        INTERRUPTED
    }

    /** The verdict, or else the state. */
    public String status() {
        return state == State.FINISHED ? verdict : Labels.of(state);
    }

    public boolean wentWell() {
        return isGood(verdict);
    }

    public static boolean isGood(String verdict) {
        return verdict.equals("in_sync") || verdict.equals("passed") || verdict.equals("warned");
    }

    public Run ended(State how, String found, String words, double took) {
        return new Run(id, jobId, job, kind, scheduled, how, found, words, started, took);
    }
}
