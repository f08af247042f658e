package dev.rowcall.internal.mapping;

import dev.rowcall.internal.base.Names;
import dev.rowcall.internal.base.Problem;
import dev.rowcall.internal.base.Side;
import dev.rowcall.internal.base.Sides;
import dev.rowcall.internal.catalog.Column;
import dev.rowcall.internal.catalog.Table;
import dev.rowcall.internal.source.Visibility;
import java.util.Arrays;
import java.util.List;

/** The columns that a login may not read, or cannot even list. No verdict passes over them unless the user says so. */
public record HiddenColumns(Sides<Table> tables, Visibility visibility) {
    private static final String WAY_OUT =
            "Use a login that may read the whole table, name the columns with --columns, or compare the visible part with --visible-only";

    /** With a side's unreadable columns go those whose partners the other side may be hiding. */
    List<Column> toLeaveOut(Side side, List<Column> unpaired) {
        return tables.get(side).columns().stream()
                .filter(column -> visibility == Visibility.VISIBLE_PART
                        && (column.is(Column.Trait.UNREADABLE) || (hides(side.other()) && unpaired.contains(column))))
                .toList();
    }

    /** With no column to read, there is no visible part either. */
    void checkAnyReadable() {
        for (Side side : Side.values()) {
            List<Column> columns = tables.get(side).columns();
            if (!columns.isEmpty() && columns.stream().allMatch(column -> column.is(Column.Trait.UNREADABLE))) {
                throw Problem.usage("The " + side.label() + "'s login has no permission to read "
                        + tables.get(side).name().label() + ". Grant it SELECT, or leave the table out");
            }
        }
    }

    List<String> leftOut() {
        return Arrays.stream(Side.values())
                .filter(this::hides)
                .map(side -> "any column that the " + side.label() + "'s login cannot list")
                .toList();
    }

    /** With {@code allNamed}, the user has said which columns count. */
    public void check(PairMapping mapping, boolean allNamed) {
        for (Side side : Side.values()) {
            String table = tables.get(side).name().label();
            List<String> unreadable = mapping.compared().stream()
                    .map(pair -> pair.get(side))
                    .filter(column -> column.is(Column.Trait.UNREADABLE))
                    .map(Column::name)
                    .toList();
            if (!unreadable.isEmpty()) {
                throw Problem.usage("The " + side.label() + "'s login has no permission to read "
                        + Names.the("column", unreadable) + " of " + table + ". " + WAY_OUT);
            }
            if (hides(side)
                    && visibility == Visibility.EVERYTHING
                    && !(allNamed && mapping.unmapped().on(side.other()).isEmpty())) {
                throw Problem.usage("The " + side.label() + "'s login has grants on only some columns of " + table
                        + ", and cannot see the others. " + WAY_OUT);
            }
        }
    }

    private boolean hides(Side side) {
        return tables.get(side).access().hidesColumns();
    }
}
