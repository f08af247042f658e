package dev.rowcall.internal.file.text;

import dev.rowcall.internal.base.Sql;
import dev.rowcall.internal.catalog.Column;
import dev.rowcall.internal.catalog.FileColumnType;
import dev.rowcall.internal.value.Family;
import dev.rowcall.internal.value.Medium;
import java.util.List;

/** A column of a text file or sheet, by its position from 0. */
public record TextColumn(
        int position, String file, Medium medium, boolean startsWithCaption, String unit, String numberFormat)
        implements FileColumnType {
    public TextColumn(int position, String file, Medium medium, boolean startsWithCaption, String unit) {
        this(position, file, medium, startsWithCaption, unit, "");
    }

    public TextColumn(int position, String file, Medium medium) {
        this(position, file, medium, false, "");
    }

    public static TextColumn of(Column column) {
        return (TextColumn) column.type();
    }

    public static int[] positions(List<Column> columns) {
        return columns.stream().mapToInt(column -> of(column).position()).toArray();
    }

    public TextColumn shownAs(String format) {
        return new TextColumn(position, file, medium, startsWithCaption, unit, format);
    }

    public Column named(String name) {
        return new Column(name, medium.hasTypedValues() ? "any" : "text", this);
    }

    @Override
    public Family family() {
        return Family.UNTYPED;
    }

    /** In SQL the column's own name is its typed value, for conditions. What is compared is what the file holds. */
    @Override
    public String select(String column) {
        return Sql.name("rowcall text " + position);
    }
}
