package dev.rowcall.internal.sync;

import dev.rowcall.internal.source.repair.StagedRepairs;
import java.util.List;

/** Takes a repair's statements in order, to write them down or to run them. */
interface Sink {
    /** Words for a reader. They hold no line break. */
    default void comment(List<String> lines) {}

    /** A line for the engine's own client. */
    default void clientSetting(String line) {}

    void run(String statement);

    default Loading loading(StagedRepairs sql) {
        return new Loading.Inserts(this);
    }

    /** Statements that fail if the query gives a message. */
    default void stopIf(String problemQuery, List<String> statements) {
        statements.forEach(this::run);
    }

    /** As {@link #stopIf}, for statements that do nothing else and so need not run where the query can be read. */
    default void check(String problemQuery, List<String> statements) {
        stopIf(problemQuery, statements);
    }

    default void commit(List<String> statements) {
        statements.forEach(this::run);
    }
}
