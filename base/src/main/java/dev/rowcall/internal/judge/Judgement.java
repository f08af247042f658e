package dev.rowcall.internal.judge;

import dev.rowcall.internal.base.Side;
import dev.rowcall.internal.result.ColumnSummary;
import dev.rowcall.internal.result.Counts;
import dev.rowcall.internal.result.DiffVerdict;
import dev.rowcall.internal.result.ResultRow;
import dev.rowcall.internal.result.StoredColumn;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * What the judge found for a pair.
 *
 * @param setApartSurplus the sides that have a row with a NULL or repeated key that the other lacks
 * @param columns one for each compared column, the key's included
 * @param missing the ranges of keys and times in which all the rows that the target lacks lie
 */
public record Judgement(
        DiffVerdict verdict,
        Counts counts,
        Set<Side> setApartSurplus,
        List<ColumnTally> columns,
        List<ResultRow> samples,
        List<Extents.Range> missing) {
    /** A key's column has something to say only where a rule made its values one. */
    public List<ColumnSummary> columnSummaries(List<StoredColumn> stored) {
        return IntStream.range(0, columns.size())
                .filter(i -> stored.get(i).role() != StoredColumn.Role.KEY
                        || columns.get(i).byRule() > 0)
                .mapToObj(i ->
                        columns.get(i).summary(stored.get(i).declared().target().name()))
                .toList();
    }
}
