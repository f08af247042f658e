package dev.rowcall.internal.result;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.rowcall.internal.base.Problem;
import dev.rowcall.internal.base.Sides;
import dev.rowcall.internal.catalog.Table;
import java.util.List;
import java.util.Objects;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * How one pair of tables compared.
 *
 * @param key the source's names; empty where whole rows were compared
 * @param partial whether the counts cover only the rows that were read before a halt
 * @param unmapped columns
 * @param leftOut phrases for the rows and columns that the verdict does not cover
 * @param rules those under which unlike values or rows were accepted
 * @param remarks findings and warnings
 * @param totals present in a reconciliation by sums or by pairing
 * @param details absent if no row was read
 */
public record PairSummary(
        String source,
        String target,
        DiffVerdict verdict,
        @Nullable String error,
        Problem.@Nullable Code errorCode,
        @Nullable String method,
        @Nullable String methodReason,
        List<String> key,
        @Nullable String keyReason,
        Counts counts,
        boolean partial,
        List<ColumnSummary> columns,
        Unmapped unmapped,
        List<String> leftOut,
        List<String> rules,
        List<Remark> remarks,
        @Nullable Recheck recheck,
        @Nullable String suggestedKey,
        @Nullable List<Total> totals,
        Work work,
        @Nullable PairDetails details) {
    /** Format 1 lacks the newer lists. */
    public PairSummary {
        leftOut = Objects.requireNonNullElse(leftOut, List.of());
        rules = Objects.requireNonNullElse(rules, List.of());
    }

    public PairSummary withColumns(List<ColumnSummary> others) {
        return with(others, details);
    }

    /** The same pair with what has been found since. Of its remarks, those stay that are not about single rows. */
    public PairSummary since(
            DiffVerdict now,
            @Nullable String doubt,
            Counts found,
            boolean inPart,
            List<ColumnSummary> tallies,
            @Nullable PairDetails rows) {
        return new PairSummary(
                source,
                target,
                now,
                doubt,
                doubt == null ? null : Problem.Code.TRANSIENT,
                method,
                methodReason,
                key,
                keyReason,
                found,
                inPart,
                tallies,
                unmapped,
                leftOut,
                rules,
                remarks.stream()
                        .filter(remark -> !remark.code().isFinding() && remark.code() != Remark.Code.SEVERAL_SNAPSHOTS)
                        .toList(),
                null,
                suggestedKey,
                totals,
                work,
                rows);
    }

    /** With other words in its messages and its advice, and the same values. */
    PairSummary reworded(UnaryOperator<String> wording) {
        List<ColumnSummary> advised =
                columns.stream().map(column -> column.withAdvice(wording)).toList();
        return new PairSummary(
                source,
                target,
                verdict,
                error == null ? null : wording.apply(error),
                errorCode,
                method,
                methodReason,
                key,
                keyReason,
                counts,
                partial,
                advised,
                unmapped,
                leftOut.stream().map(wording).toList(),
                rules,
                Remark.reworded(remarks, wording),
                recheck,
                suggestedKey,
                totals,
                work,
                details);
    }

    PairSummary with(List<ColumnSummary> otherColumns, @Nullable PairDetails otherDetails) {
        return new PairSummary(
                source,
                target,
                verdict,
                error,
                errorCode,
                method,
                methodReason,
                key,
                keyReason,
                counts,
                partial,
                otherColumns,
                unmapped,
                leftOut,
                rules,
                remarks,
                recheck,
                suggestedKey,
                totals,
                work,
                otherDetails);
    }

    @JsonProperty(access = JsonProperty.Access.READ_ONLY)
    public List<String> findings() {
        return Remark.messages(remarks, true);
    }

    @JsonProperty(access = JsonProperty.Access.READ_ONLY)
    public List<String> warnings() {
        return Remark.messages(remarks, false);
    }

    public static PairSummary skipped(Sides<String> names, String reason) {
        return notCompared(names, DiffVerdict.SKIPPED, null, List.of(Remark.Code.SKIPPED.saying(reason)));
    }

    public static PairSummary failed(Sides<String> names, Throwable failure) {
        return notCompared(names, DiffVerdict.ERROR, failure, List.of());
    }

    private static PairSummary notCompared(
            Sides<String> names, DiffVerdict verdict, @Nullable Throwable failure, List<Remark> remarks) {
        return new PairSummary(
                names.source(),
                names.target(),
                verdict,
                failure == null ? null : Problem.describe(failure),
                failure == null ? null : Problem.codeOf(failure),
                null,
                null,
                List.of(),
                null,
                Counts.NONE,
                false,
                List.of(),
                Unmapped.NONE,
                List.of(),
                List.of(),
                remarks,
                null,
                null,
                null,
                Work.NONE,
                null);
    }

    /** All by which a user may mean it. */
    public Stream<String> names() {
        return details == null
                ? Stream.of(source, target)
                : Stream.of(
                        source,
                        target,
                        details.tables().source().qualified(),
                        details.tables().target().qualified());
    }

    /** As in "orders", or "orders → ORDERS" where the names differ. */
    public String title() {
        return source.equals(target) ? source : source + " → " + target;
    }

    /** Whether the target lacks the table, whose rows are kept for a repair that makes it. */
    public boolean fillsNewTable() {
        return details != null && details.forms().target() == Table.Form.PLANNED;
    }
}
