package dev.rowcall.internal.result;

import dev.rowcall.internal.base.Sides;
import dev.rowcall.internal.source.Column;
import dev.rowcall.internal.value.Family;
import dev.rowcall.internal.value.Kind;
import java.util.Set;

/** A pair of columns whose values the result holds. */
public record StoredColumn(Role role, Kind kind, Sides<Declared> declared) {
    /** Why it was read. */
    public enum Role {
        KEY,
        COMPARED,
        /** Left out of the comparison, but needed to insert a row. */
        CARRIED
    }

    /** One side's column. */
    public record Declared(String name, String type, Family family, Set<Column.Trait> traits) {
        public static Declared of(Column column) {
            return new Declared(column.name(), column.declared(), column.family(), column.traits());
        }
    }

    /** The source's name for it. */
    public String name() {
        return declared.source().name();
    }
}
