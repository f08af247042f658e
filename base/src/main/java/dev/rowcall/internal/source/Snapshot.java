package dev.rowcall.internal.source;

import dev.rowcall.internal.catalog.Column;
import dev.rowcall.internal.catalog.Table;
import dev.rowcall.internal.row.RowBuilder;
import dev.rowcall.internal.value.TableReading;
import dev.rowcall.internal.value.TextProfile;
import dev.rowcall.internal.value.Value;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/** A view of a place that stays the same from one read to the next, where the engine can give one. */
public interface Snapshot extends AutoCloseable {
    /** The table as this snapshot has it, which may differ from how it was described a moment ago. */
    default Table current(Table table) {
        return table;
    }

    /** Has conditions on a text file see its values as they are compared. */
    default void readAs(Table table, TableReading reading) {}

    /** Whether a policy may keep rows from this login. */
    default boolean hidesRows() {
        return false;
    }

    /** What the place holds beside the table's rows, and was not read as such. It is complete once they have been read. */
    default List<String> leftOut(Table table) {
        return hidesRows()
                ? List.of("the rows of " + table.name().label() + " that row-level security hides from the login")
                : List.of();
    }

    /** Streams every row. Anything that keeps it from reaching the last one is thrown. */
    void read(Scan scan, RowBuilder out);

    default long count(Scan scan) {
        long[] rows = {0};
        read(scan.only(scan.columns().subList(0, 1)), new RowBuilder(row -> rows[0]++));
        return rows[0];
    }

    /** The row that follows so many others, in the order of the scan's columns. For a dialect that has ranges. */
    default Optional<List<Value>> rowAfter(Scan scan, long skipped) {
        throw new UnsupportedOperationException("It has no order");
    }

    /** As {@link Catalog#isStoredInOrder}. */
    default boolean isStoredInOrder(Table table, Column column) {
        return false;
    }

    /** Reads that can run at once and together give the scan's rows: up to {@code parts}, in the table's order. */
    default List<Consumer<RowBuilder>> split(Scan scan, int parts) {
        return List.of(out -> read(scan, out));
    }

    /** Whether {@link #split} can give more than one part. */
    default boolean canSplit(Scan scan) {
        return false;
    }

    /** Present where another process can read a part of the scan in this very snapshot. */
    default Optional<Session.Splitting> splitting(Scan scan) {
        return Optional.empty();
    }

    /** Feeds each of the scan's columns to its profile, which is still empty. */
    default void profile(Scan scan, List<TextProfile> profiles) {
        TextProfiles.feed(profiles, out -> read(scan, out));
    }

    /** Present where the engine can hash rows itself. */
    default Optional<HashQueries> hashQueries() {
        return Optional.empty();
    }

    /** Fails if the data has moved on, where nothing can hold it still. For reads that were made past this snapshot. */
    default void checkStill() {}

    /** From any thread, makes running reads fail soon, and ends their queries on the server. */
    void abort();

    @Override
    void close();
}
