package dev.rowcall.internal.report;

import dev.rowcall.internal.catalog.shape.Blueprint;
import dev.rowcall.internal.result.ColumnSummary;
import dev.rowcall.internal.result.PairDetails;
import dev.rowcall.internal.result.PairSummary;
import dev.rowcall.internal.result.RowStatus;
import dev.rowcall.internal.result.StoredColumn;
import dev.rowcall.internal.result.StructureFinding;
import dev.rowcall.internal.result.Summary;
import dev.rowcall.internal.value.Kind;
import dev.rowcall.internal.value.Value;
import java.util.Comparator;
import java.util.List;

/** What every report shows of a pair. */
public final class Shown {
    private Shown() {}

    /** The key and the compared columns, which come first among those that are stored. The others tell the rows of a sum apart. */
    public static List<StoredColumn> columns(PairDetails pair) {
        return pair.columns().stream()
                .filter(column -> column.role() != StoredColumn.Role.CARRIED || pair.isSummed())
                .toList();
    }

    /** The columns that differ, the worst first. */
    public static List<ColumnSummary> differing(PairSummary pair) {
        return pair.columns().stream()
                .filter(column -> column.different() > 0)
                .sorted(Comparator.comparing(column -> -column.different()))
                .toList();
    }

    /** Whether the class leaves open which side a row is from. */
    public static boolean needsSide(RowStatus rowClass) {
        return rowClass == RowStatus.DUPLICATE || rowClass == RowStatus.NULL_KEY || rowClass == RowStatus.SUMMED;
    }

    /** A text file's numbers and dates are shown bare, as they are spelled. */
    static Value value(PairDetails pair, List<Value> values, int column) {
        Value value = values.get(column);
        boolean bare = value instanceof Value.Text
                && pair.columns().get(column).kind() != Kind.TEXT
                && pair.columns().get(column).kind() != Kind.MIXED
                && !value.text().isBlank()
                && value.text().equals(value.text().strip())
                && !value.text().equals("NULL");
        return bare ? new Value.Json(value.text()) : value;
    }

    /** A missing table is named with or without them, and so is not named again. */
    public static List<StructureFinding> structure(Summary summary) {
        return summary.structureFindings().stream()
                .filter(finding -> finding.object() != Blueprint.Aspect.TABLE
                        || finding.finding() != StructureFinding.Finding.MISSING)
                .toList();
    }
}
