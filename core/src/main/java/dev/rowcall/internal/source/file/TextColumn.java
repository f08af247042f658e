package dev.rowcall.internal.source.file;

import dev.rowcall.internal.base.Sql;
import dev.rowcall.internal.source.Column;
import dev.rowcall.internal.source.ColumnType;
import dev.rowcall.internal.value.Family;

/** A column of a text file, by its position from 0. */
record TextColumn(int position) implements ColumnType {
    static int positionOf(Column column) {
        return ((TextColumn) column.type()).position();
    }

    @Override
    public Family family() {
        return Family.UNTYPED;
    }

    /** In SQL the column's own name is its typed value, for conditions. What is compared is its text. */
    @Override
    public String select(String column) {
        return Sql.name("rowcall text " + position);
    }
}
