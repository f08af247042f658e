package dev.rowcall.internal.judge;

import dev.rowcall.internal.base.Side;
import dev.rowcall.internal.row.Cursor;
import dev.rowcall.internal.row.Row;
import dev.rowcall.internal.row.RowBuilder;
import dev.rowcall.internal.value.ColumnComparer;
import dev.rowcall.internal.value.Likeness;
import dev.rowcall.internal.value.Value;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Gives rows their keys, and compares two rows that share one. A row holds the key columns first, then the other
 * compared columns, then any that are only carried along.
 */
public final class RowComparer implements Serializable {
    private final ColumnComparer[] columns;
    private final int keyWidth;
    private final boolean equalWhenIdentical;
    private final @Nullable KeyForms keyForms;

    /** Gives a row another key than its first values. */
    public interface KeyForms extends Serializable {
        /** The cursor stands before the row's values. */
        List<Value> of(Side side, Cursor values);
    }

    /** With a key width of 0, the whole row is its own key and the sides are multisets. */
    public RowComparer(List<ColumnComparer> columns, int keyWidth) {
        this(columns, keyWidth, null);
    }

    private RowComparer(List<ColumnComparer> columns, int keyWidth, @Nullable KeyForms keyForms) {
        this.keyForms = keyForms;
        this.columns = columns.toArray(ColumnComparer[]::new);
        this.keyWidth = keyWidth;
        this.equalWhenIdentical = columns.stream().allMatch(ColumnComparer::equalWhenIdentical);
    }

    /** Told of each column whose two values are not simply the same. */
    interface Observer {
        void unlike(int column, Likeness likeness, Value source, Value target);
    }

    public List<ColumnComparer> columns() {
        return List.of(columns);
    }

    public boolean keyed() {
        return keyWidth > 0;
    }

    /** How many of the first columns identify a row: the key, or all of them. */
    public int identityWidth() {
        return keyed() ? keyWidth : columns.length;
    }

    /** Whether rows can be equal without being the {@link #same}. */
    boolean isLenient() {
        return Arrays.stream(columns)
                .anyMatch(column -> column.hasRules() || column.reading().betweenTextFiles());
    }

    /** One text for all rows that are the {@link #same}. */
    String exactForm(Row row) {
        StringBuilder form = new StringBuilder();
        Cursor cursor = row.values();
        for (ColumnComparer column : columns) {
            cursor.next();
            Value value =
                    column.reading().betweenTextFiles() ? cursor.value() : column.typed(row.side(), cursor.value());
            form.append(value.tag().letter()).append(value.text()).append('\0');
        }
        return form.toString();
    }

    public RowComparer keyedBy(KeyForms forms) {
        return new RowComparer(columns(), keyWidth, forms);
    }

    /** A row from values that were not read as one. */
    public Row row(Side side, List<Value> values) {
        List<Row> made = new ArrayList<>(1);
        RowBuilder builder = builder(side, made::add);
        values.forEach(builder::put);
        builder.endRow();
        return made.get(0);
    }

    RowComparer asMultiset() {
        return new RowComparer(columns(), 0);
    }

    /** Where a source writes one side's rows. Each builder is for one thread. */
    public RowBuilder builder(Side side, Consumer<Row> receiver) {
        return new RowBuilder(packed -> receiver.accept(withKey(side, packed)));
    }

    private Row withKey(Side side, RowBuilder packed) {
        int keyStart = packed.length();
        Cursor cursor = packed.cursor();
        if (keyForms != null) {
            List<Value> key = keyForms.of(side, cursor);
            key.forEach(packed::put);
            return Row.of(side, packed, keyStart, keyed() && key.contains(Value.NULL));
        }
        boolean anyNull = false;
        for (int i = 0, width = identityWidth(); i < width; i++) {
            cursor.next();
            if (columns[i].isKeyForm(cursor.tag()) && !cursor.isEmptyText()) {
                packed.copy(cursor);
            } else {
                Value form = columns[i].keyForm(side, cursor.value());
                anyNull |= form.isNull();
                packed.put(form);
            }
        }
        return Row.of(side, packed, keyStart, anyNull && keyed());
    }

    /** Whether two rows hold the same values once read as their kinds, so that the judge has nothing to say of them. */
    public boolean same(Row source, Row target) {
        if (equalWhenIdentical && source.isIdentical(target)) {
            return true;
        }
        Cursor first = source.values();
        Cursor second = target.values();
        for (ColumnComparer column : columns) {
            first.next();
            second.next();
            if (!isPlainlySame(column, first, second)
                    && column.compare(first.value(), second.value()) != Likeness.SAME) {
                return false;
            }
        }
        return true;
    }

    /** Whether the compared columns were read alike, byte for byte. */
    public boolean isIdentical(Row source, Row target) {
        Cursor first = source.values();
        Cursor second = target.values();
        for (int i = 0; i < columns.length; i++) {
            first.next();
            second.next();
            if (!first.isIdentical(second)) {
                return false;
            }
        }
        return true;
    }

    /** Whether two rows with the same key differ, with every rule applied. */
    public boolean differ(Row source, Row target) {
        return !differing(source, target, (column, likeness, first, second) -> {})
                .isEmpty();
    }

    /** The positions of the columns that differ. */
    List<Integer> differing(Row source, Row target, Observer observer) {
        return differing(source, target, 0, observer);
    }

    int keyWidth() {
        return keyWidth;
    }

    /** Among the columns from a position on. */
    List<Integer> differing(Row source, Row target, int from, Observer observer) {
        if (equalWhenIdentical && source.isIdentical(target)) {
            return List.of();
        }
        List<Integer> differing = new ArrayList<>(2);
        Cursor first = source.values();
        Cursor second = target.values();
        for (int i = 0; i < columns.length; i++) {
            first.next();
            second.next();
            if (i < from || isPlainlySame(columns[i], first, second)) {
                continue;
            }
            Value sourceValue = first.value();
            Value targetValue = second.value();
            Likeness likeness = columns[i].compare(sourceValue, targetValue);
            if (likeness != Likeness.SAME) {
                observer.unlike(i, likeness, sourceValue, targetValue);
            }
            if (likeness == Likeness.DIFFERENT) {
                differing.add(i);
            }
        }
        return differing;
    }

    private static boolean isPlainlySame(ColumnComparer column, Cursor first, Cursor second) {
        return (column.readsPlainly() && first.isPlainlySpelled(second))
                || (column.equalWhenIdentical() && first.isIdentical(second));
    }
}
