package dev.rowcall.internal.diff.recheck;

import dev.rowcall.internal.base.Resources;
import dev.rowcall.internal.base.Sides;
import dev.rowcall.internal.row.Row;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;

/** Collects keys with their rows until there are enough to be worth a read. */
final class KeyBatch {
    private final long capacity;
    private final int mostKeys;
    private final Consumer<List<Sides<List<Row>>>> receiver;
    private List<Sides<List<Row>>> groups = new ArrayList<>();
    private long footprint;

    KeyBatch(Resources resources, Consumer<List<Sides<List<Row>>>> receiver) {
        this(resources, KeyLookup.BATCH_KEYS, receiver);
    }

    KeyBatch(Resources resources, int mostKeys, Consumer<List<Sides<List<Row>>>> receiver) {
        this.mostKeys = mostKeys;
        this.capacity = resources.heap() / 8;
        this.receiver = receiver;
    }

    /** Any one row of each group, which stands for its key. */
    static List<Row> keys(List<Sides<List<Row>>> groups) {
        return groups.stream()
                .map(rows -> (rows.source().isEmpty() ? rows.target() : rows.source()).get(0))
                .toList();
    }

    /** Takes the rows of one key. */
    public void add(Row... rows) {
        groups.add(Sides.of(
                side -> Arrays.stream(rows).filter(row -> row.side() == side).toList()));
        footprint += (long) rows[0].footprint() * rows.length;
        if (footprint > capacity || groups.size() == mostKeys) {
            flush();
        }
    }

    void flush() {
        if (!groups.isEmpty()) {
            receiver.accept(groups);
            groups = new ArrayList<>();
            footprint = 0;
        }
    }
}
