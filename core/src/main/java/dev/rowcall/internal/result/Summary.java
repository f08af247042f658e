package dev.rowcall.internal.result;

import dev.rowcall.internal.base.Side;
import dev.rowcall.internal.source.Origin;
import java.util.List;
import java.util.Map;

/**
 * All of a result but its rows.
 *
 * @param started in ISO 8601, in UTC
 * @param options as the user gave them, by name
 * @param unmapped tables
 */
public record Summary(
        int format,
        Verdict verdict,
        Origin source,
        Origin target,
        String started,
        double seconds,
        Map<String, List<String>> options,
        List<PairSummary> pairs,
        Unmapped unmapped,
        List<String> warnings) {
    /** The version of the summary's JSON and of the result file's tables. */
    public static final int FORMAT = 1;

    /** The counts of all pairs together. */
    public Counts total() {
        return pairs.stream().map(PairSummary::counts).reduce(Counts.NONE, Counts::plus);
    }

    public boolean comparedAnything() {
        return pairs.stream().anyMatch(pair -> pair.details() != null);
    }

    public Origin origin(Side side) {
        return side == Side.SOURCE ? source : target;
    }
}
