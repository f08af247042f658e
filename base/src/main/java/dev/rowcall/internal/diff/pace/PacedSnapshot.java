package dev.rowcall.internal.diff.pace;

import dev.rowcall.internal.catalog.Table;
import dev.rowcall.internal.row.RowBuilder;
import dev.rowcall.internal.source.HashQueries;
import dev.rowcall.internal.source.Scan;
import dev.rowcall.internal.source.Snapshot;
import dev.rowcall.internal.value.TableReading;
import dev.rowcall.internal.value.TextProfile;
import java.util.List;
import java.util.Optional;

/** Takes a long read's rows no faster than the rate. A short one ends at full speed, and the next waits for it. */
record PacedSnapshot(Snapshot inner, Throttle throttle) implements Snapshot {
    private static final int STEPS_IN_A_BURST = 8;

    @Override
    public void read(Scan scan, RowBuilder out) {
        throttle.awaitRate();
        long step = Math.max(1, throttle.burst() / STEPS_IN_A_BURST);
        long[] rows = {0};
        long[] since = {System.nanoTime()};
        inner.read(scan, new RowBuilder(row -> {
            out.copyRow(row);
            if (++rows[0] % step == 0) {
                throttle.charge(step, since[0]);
                if (rows[0] > throttle.burst()) {
                    throttle.awaitRate();
                }
                since[0] = System.nanoTime();
            }
        }));
        throttle.charge(rows[0] % step, since[0]);
    }

    @Override
    public Table current(Table table) {
        return inner.current(table);
    }

    @Override
    public void readAs(Table table, TableReading reading) {
        inner.readAs(table, reading);
    }

    @Override
    public boolean hidesRows() {
        return inner.hidesRows();
    }

    @Override
    public List<String> leftOut(Table table) {
        return inner.leftOut(table);
    }

    @Override
    public void profile(Scan scan, List<TextProfile> profiles) {
        inner.profile(scan, profiles);
    }

    @Override
    public Optional<HashQueries> hashQueries() {
        return inner.hashQueries();
    }

    @Override
    public void checkStill() {
        inner.checkStill();
    }

    @Override
    public void abort() {
        inner.abort();
    }

    @Override
    public void close() {
        inner.close();
    }
}
