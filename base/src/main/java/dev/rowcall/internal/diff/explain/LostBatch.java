package dev.rowcall.internal.diff.explain;

import dev.rowcall.internal.base.Side;
import dev.rowcall.internal.base.Words;
import dev.rowcall.internal.catalog.Column;
import dev.rowcall.internal.diff.recheck.KeyLookup;
import dev.rowcall.internal.judge.Extents;
import dev.rowcall.internal.judge.Judgement;
import dev.rowcall.internal.row.RowBuilder;
import dev.rowcall.internal.screen.PairInput;
import dev.rowcall.internal.source.Dialect;
import dev.rowcall.internal.source.Scan;
import dev.rowcall.internal.value.ColumnComparer;
import dev.rowcall.internal.value.Family;
import dev.rowcall.internal.value.Kind;
import dev.rowcall.internal.value.Value;
import java.util.List;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/** Says when the rows that the target lacks are all the source's rows in one run of keys or one span of time. */
public record LostBatch(PairInput input, boolean mayScan) {
    /** Fewer rows lie next to one another by chance too often. */
    private static final int LEAST_ROWS = 3;

    /** Ends a read of a file, which has no other way to stop early. */
    private static final class Refuted extends RuntimeException {
        Refuted() {
            super(null, null, false, false);
        }
    }

    public List<String> describe(Judgement judgement) {
        long missing = judgement.counts().onlyInSource();
        if (missing < LEAST_ROWS || missing == judgement.counts().sourceRows()) {
            return List.of();
        }
        return judgement.missing().stream()
                .filter(range -> holdsOnly(range, missing))
                .map(range -> sentence(range, missing))
                .toList();
    }

    private String sentence(Extents.Range range, long missing) {
        ColumnComparer column = input.comparer().columns().get(range.column());
        UnaryOperator<Value> shown = value -> column.kind() == Kind.DATE && value instanceof Value.Timestamp time
                ? new Value.Date(time.local().toLocalDate().toEpochDay())
                : value;
        String span = range.least().equals(range.greatest())
                ? shown.apply(range.least()).text()
                : "from " + shown.apply(range.least()).text() + " to "
                        + shown.apply(range.greatest()).text();
        return "The " + Words.number(missing) + " missing rows are one "
                + (column.kind().isDate() ? "span of time" : "run of keys")
                + ", as when a batch is lost: every row with " + column.name() + " " + span;
    }

    private boolean holdsOnly(Extents.Range range, long missing) {
        Column column = input.column(Side.SOURCE, range.column());
        boolean isKey = input.comparer().keyed() && input.comparer().identityWidth() == 1 && range.column() == 0;
        if (isKey
                && range.least() instanceof Value.Int least
                && range.greatest() instanceof Value.Int greatest
                && greatest.value() - least.value() == missing - 1) {
            return true;
        }
        Scan scan = input.scans().source().only(List.of(column));
        if (!mayScan && !scan.table().provesUnique(List.of(column))) {
            return false;
        }
        if (column.family() == Family.UNTYPED
                || input.sources().source().dialect().isEmpty()) {
            return count(scan, range, missing) == missing;
        }
        // A collation orders text its own way, and reading all of it to be sure would cost too much.
        boolean testable = column.family() != Family.TEXT
                && column.family() != Family.UUID
                && KeyLookup.isTestable(column, range.least())
                && KeyLookup.isTestable(column, range.greatest());
        if (!testable && column.type().holdsOnlyItsFamily()) {
            return false;
        }
        Dialect dialect = input.sources().source().requireSql();
        Function<Value, String> constant =
                column.family().kind().isDate() ? dialect::momentConstant : dialect::constant;
        String subject = column.family().kind().isDate() ? dialect.moment(column) : dialect.quote(column.name());
        long[] rows = {0};
        input.snapshots()
                .source()
                .read(
                        scan.where(subject + " BETWEEN " + constant.apply(range.least()) + " AND "
                                        + constant.apply(range.greatest()))
                                .first(missing + 1),
                        new RowBuilder(row -> rows[0]++));
        return rows[0] == missing;
    }

    private long count(Scan scan, Extents.Range range, long most) {
        ColumnComparer comparer = input.comparer().columns().get(range.column());
        long[] rows = {0};
        try {
            input.snapshots().source().read(scan, RowBuilder.unpacking(values -> {
                if (range.contains(comparer.typed(Side.SOURCE, values.get(0))) && ++rows[0] > most) {
                    throw new Refuted();
                }
            }));
        } catch (Refuted tooMany) {
            return rows[0];
        }
        return rows[0];
    }
}
