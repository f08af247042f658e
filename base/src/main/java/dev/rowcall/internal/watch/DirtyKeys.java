package dev.rowcall.internal.watch;

import dev.rowcall.internal.base.Scratch;
import dev.rowcall.internal.row.RowLog;
import dev.rowcall.internal.row.Spill;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.function.Consumer;

/** The keys of one table that have changed since they were last read. Any thread adds them. Past a number, they go to disk. */
final class DirtyKeys implements AutoCloseable {
    private static final int MOST_IN_MEMORY = 20_000;

    private final Scratch scratch;
    private final long most;
    private Batch filling;

    /** Keys that were taken together. Those on disk may repeat. */
    final class Batch implements AutoCloseable {
        private final Set<RowKey> held = new LinkedHashSet<>();
        private final Spill spill = new Spill(scratch, 0);
        private final RowLog spilled = new RowLog(spill);

        long size() {
            return held.size() + spilled.rows();
        }

        boolean holds(RowKey key) {
            return held.contains(key);
        }

        void forEach(Consumer<RowKey> receiver) {
            spilled.forEach(row -> receiver.accept(new RowKey(row)));
            held.forEach(receiver);
        }

        @Override
        public void close() {
            spill.close();
        }
    }

    /** With more than {@code most}, reading the whole table is cheaper. */
    DirtyKeys(Scratch scratch, long most) {
        this.scratch = scratch;
        this.most = most;
        this.filling = new Batch();
    }

    /** False if there are too many, and this one was not taken. */
    synchronized boolean add(RowKey key) {
        if (filling.size() >= most) {
            return false;
        }
        if (filling.held.add(key) && filling.held.size() > MOST_IN_MEMORY) {
            filling.held.forEach(each -> filling.spilled.add(each.row()));
            filling.held.clear();
        }
        return true;
    }

    synchronized Batch take() {
        Batch taken = filling;
        filling = new Batch();
        return taken;
    }

    @Override
    public synchronized void close() {
        filling.close();
    }
}
