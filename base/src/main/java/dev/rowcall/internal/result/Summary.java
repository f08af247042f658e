package dev.rowcall.internal.result;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.rowcall.internal.base.Problem;
import dev.rowcall.internal.base.Side;
import dev.rowcall.internal.source.SourceRequest;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * All of a result but its rows.
 *
 * @param started in ISO 8601, in UTC
 * @param resumed whether some of the work is that of an earlier run, which began at {@code started}
 * @param options as the user gave them, by name
 * @param unmapped tables
 * @param leftOut phrases for the tables that the verdict does not cover
 * @param structure absent unless it was compared
 */
public record Summary(
        int format,
        DiffVerdict verdict,
        StoredOrigin source,
        StoredOrigin target,
        String started,
        double seconds,
        boolean resumed,
        Map<String, List<String>> options,
        List<PairSummary> pairs,
        Unmapped unmapped,
        List<String> leftOut,
        List<Remark> remarks,
        @Nullable List<StructureFinding> structure,
        @Nullable StructurePlan structurePlan) {
    /** The version of the summary's JSON. */
    public static final int FORMAT = 1;

    /** Older summaries lack the newer list. */
    public Summary {
        leftOut = Objects.requireNonNullElse(leftOut, List.of());
    }

    Summary withPairs(List<PairSummary> others) {
        return with(others, remarks);
    }

    private Summary with(List<PairSummary> otherPairs, List<Remark> otherRemarks) {
        return new Summary(
                format,
                verdict,
                source,
                target,
                started,
                seconds,
                resumed,
                options,
                otherPairs,
                unmapped,
                leftOut,
                otherRemarks,
                structure,
                structurePlan);
    }

    @JsonProperty(access = JsonProperty.Access.READ_ONLY)
    public List<String> warnings() {
        return Remark.messages(remarks, false);
    }

    /** For a reader who does not write options as flags. */
    public Summary reworded(UnaryOperator<String> wording) {
        return with(pairs.stream().map(pair -> pair.reworded(wording)).toList(), Remark.reworded(remarks, wording));
    }

    /** The counts of all pairs together. */
    public Counts total() {
        return pairs.stream().map(PairSummary::counts).reduce(Counts.NONE, Counts::plus);
    }

    /** The sides that are files, folders or globs. */
    public List<Path> files() {
        return Stream.of(source.address(), target.address())
                .filter(address -> !address.isEmpty() && !SourceRequest.isUrl(address))
                .map(Path::of)
                .toList();
    }

    public List<StructureFinding> structureFindings() {
        return requireNonNullElse(structure, List.of());
    }

    /** A pair's own verdict is of its rows. This one counts its structure too. */
    public DiffVerdict verdictOf(PairSummary pair) {
        return pair.verdict() == DiffVerdict.IN_SYNC
                        && structureFindings().stream()
                                .anyMatch(
                                        found -> found.spoils() && found.table().equals(pair.source()))
                ? DiffVerdict.OUT_OF_SYNC
                : pair.verdict();
    }

    public Summary with(Remark remark) {
        return with(pairs, Stream.concat(remarks.stream(), Stream.of(remark)).toList());
    }

    /** Whether a pair failed in a way that a later run may not. */
    public boolean wasInterrupted() {
        return pairs.stream().anyMatch(pair -> pair.errorCode() == Problem.Code.TRANSIENT && pair.details() == null);
    }

    public boolean comparedAnything() {
        return structure != null || comparedRows();
    }

    public boolean comparedRows() {
        return pairs.stream().anyMatch(pair -> pair.details() != null);
    }

    public StoredOrigin origin(Side side) {
        return side == Side.SOURCE ? source : target;
    }
}
