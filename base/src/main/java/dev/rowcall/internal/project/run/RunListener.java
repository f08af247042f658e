package dev.rowcall.internal.project.run;

import dev.rowcall.internal.base.Progress;
import dev.rowcall.internal.match.MatchReport;
import dev.rowcall.internal.result.Summary;
import java.nio.file.Path;
import java.util.Optional;

/** Is told of a project's run as it goes. */
public interface RunListener {
    /** By one thread at a time. */
    void ended(CheckResult result);

    /** A validation or a reference check has steps of its own. */
    default void started(Progress steps) {}

    /** With the file that has its rows for the moment, if they were kept. */
    default void compared(Summary summary, Optional<Path> rows) {}

    default void matched(MatchReport report) {}

    /** Whether other runs in this process write the project's outputs too, so that none may hold them while it works. */
    default boolean sharesOutputs() {
        return false;
    }
}
