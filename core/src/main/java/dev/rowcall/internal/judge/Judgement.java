package dev.rowcall.internal.judge;

import dev.rowcall.internal.result.Counts;
import dev.rowcall.internal.result.ResultRow;
import dev.rowcall.internal.result.Verdict;
import java.util.List;

/**
 * What the judge found for a pair.
 *
 * @param setApartDiffer whether the rows with a NULL or repeated key are not the same on both sides
 * @param columns one for each compared column, the key's included
 * @param missing the ranges of keys and times in which all the rows that the target lacks lie
 */
public record Judgement(
        Verdict verdict,
        Counts counts,
        boolean setApartDiffer,
        List<ColumnTally> columns,
        List<ResultRow> samples,
        List<Extents.Range> missing) {}
