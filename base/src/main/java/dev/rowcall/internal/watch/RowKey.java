package dev.rowcall.internal.watch;

import dev.rowcall.internal.row.Row;
import org.jspecify.annotations.Nullable;

/** A row that stands for its key, in a set or a map. */
record RowKey(Row row) {
    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof RowKey key && row.hasKeyOf(key.row);
    }

    @Override
    public int hashCode() {
        return Long.hashCode(row.hash());
    }
}
