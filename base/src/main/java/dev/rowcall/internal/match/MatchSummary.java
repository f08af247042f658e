package dev.rowcall.internal.match;

import dev.rowcall.internal.base.Sides;
import dev.rowcall.internal.mapping.Subject;
import dev.rowcall.internal.report.Coverage;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;

/** What a check found in one column. Another strength gives a new summary, with nothing read or scored again.
 *
 * @param tables the data's and the reference's, for people
 * @param context the data's context columns
 * @param reference the name that the reference's column has in a mappings file
 * @param values those with most rows first
 * @param approvals all approved mappings, also of values that the data does not hold now
 */
public record MatchSummary(
        Sides<String> tables,
        Sides<String> columns,
        List<String> context,
        String reference,
        long rows,
        List<InvalidValue> values,
        Map<Subject, String> approvals,
        Policy policy,
        Coverage coverage,
        List<String> warnings) {
    /** How a check ended. */
    public enum Verdict {
        PASSED,
        /** It would have failed, but for {@code --severity warn}. */
        WARNED,
        FAILED
    }

    public long invalid() {
        return values.stream().mapToLong(InvalidValue::rows).sum();
    }

    public long valid() {
        return rows - invalid();
    }

    public long corrected() {
        return values.stream()
                .filter(value -> value.match(policy).isPresent())
                .mapToLong(InvalidValue::rows)
                .sum();
    }

    /** Rows that are invalid and were not corrected. */
    public long remaining() {
        return invalid() - corrected();
    }

    public Verdict verdict() {
        // The slack is for the rounding of a share such as 0.7%, and is far less than one row.
        if (remaining() <= policy.maxInvalid() * rows * (1 + 1e-14)) {
            return Verdict.PASSED;
        }
        return policy.severity() == Policy.Severity.WARN ? Verdict.WARNED : Verdict.FAILED;
    }

    public MatchSummary correctingAt(double strength) {
        return new MatchSummary(
                tables,
                columns,
                context,
                reference,
                rows,
                values,
                approvals,
                policy.correctingAt(strength),
                coverage,
                warnings);
    }

    /** As it would be under the decisions that have been made, changed or taken back since. */
    public MatchSummary under(Map<Subject, String> decisions) {
        List<InvalidValue> now = values.stream()
                .map(value -> {
                    Optional<String> decided = value.subject().decidedIn(decisions);
                    boolean unchanged = decided.equals(value.subject().decidedIn(approvals))
                            || (decided.isPresent() && decided.equals(value.lapsed()));
                    return unchanged
                            ? value
                            : new InvalidValue(
                                    value.subject(), value.rows(), decided, Optional.empty(), value.guesses());
                })
                .toList();
        return new MatchSummary(tables, columns, context, reference, rows, now, decisions, policy, coverage, warnings);
    }

    MatchSummary reworded(UnaryOperator<String> wording) {
        return new MatchSummary(
                tables,
                columns,
                context,
                reference,
                rows,
                values,
                approvals,
                policy,
                new Coverage(coverage.leftOut().stream().map(wording).toList(), coverage.rules()),
                warnings.stream().map(wording).toList());
    }
}
