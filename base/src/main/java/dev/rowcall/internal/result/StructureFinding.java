package dev.rowcall.internal.result;

import dev.rowcall.internal.catalog.shape.Blueprint;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One way in which the two structures differ, or one thing that could not be compared. The names of the components are the
 * JSON format.
 *
 * @param table by the source's name, as the columns are; empty for what belongs to no table
 * @param source how that side has it
 * @param rows how many it already touches, where rows were compared and that can be counted
 * @param message what it will cause
 */
public record StructureFinding(
        String table,
        Blueprint.Aspect object,
        List<String> columns,
        Finding finding,
        Severity severity,
        @Nullable String source,
        @Nullable String target,
        @Nullable Long rows,
        String message) {

    /** As seen from the source: what is missing, is missing from the target. */
    public enum Finding {
        MISSING,
        EXTRA,
        DIFFERENT,
        NARROWER,
        WIDER,
        BEHIND,
        NOT_COMPARED
    }

    /** Any error makes the verdict out of sync. */
    public enum Severity {
        ERROR,
        NOTE
    }

    public boolean spoils() {
        return severity == Severity.ERROR;
    }

    public static boolean anySpoils(Collection<StructureFinding> findings) {
        return findings.stream().anyMatch(StructureFinding::spoils);
    }
}
