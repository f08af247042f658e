package dev.rowcall.internal.diff.pace;

import dev.rowcall.internal.base.Cancellation;
import dev.rowcall.internal.catalog.Table;
import dev.rowcall.internal.row.RowBuilder;
import dev.rowcall.internal.source.HashQueries;
import dev.rowcall.internal.source.Hashing;
import dev.rowcall.internal.source.Scan;
import dev.rowcall.internal.source.Snapshot;
import dev.rowcall.internal.source.Visibility;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** Stands in for a snapshot that must not be held open: each read has a short transaction of its own. */
final class BriefSnapshot implements Snapshot {
    private final Scan scan;
    private final Throttle throttle;
    private final Visibility visibility;
    private final boolean hidesRows;
    private final Optional<Hashing> hashing;
    private final Cancellation aborted = new Cancellation();

    private BriefSnapshot(Snapshot first, Scan scan, Throttle throttle, Visibility visibility) {
        this.scan = scan.table().form() == Table.Form.LATEST ? scan : scan.on(first.current(scan.table()));
        this.throttle = throttle;
        this.visibility = visibility;
        this.hidesRows = first.hidesRows();
        this.hashing = first.hashQueries().map(HashQueries::hashing);
    }

    /** Learns what it can from a real snapshot, and closes that. */
    static Snapshot after(Snapshot first, Scan scan, Throttle throttle, Visibility visibility) {
        try (first) {
            return new BriefSnapshot(first, scan, throttle, visibility);
        }
    }

    private <T> T briefly(Function<Snapshot, T> work) {
        throttle.await();
        try (Snapshot snapshot = throttle.again(scan, visibility);
                Cancellation.Hook unused = aborted.onCancel(snapshot::abort)) {
            return work.apply(snapshot);
        }
    }

    @Override
    public Table current(Table table) {
        return scan.table().form() == Table.Form.LATEST ? briefly(snapshot -> snapshot.current(table)) : scan.table();
    }

    @Override
    public boolean hidesRows() {
        return hidesRows;
    }

    @Override
    public void read(Scan wanted, RowBuilder out) {
        briefly(snapshot -> {
            snapshot.read(wanted, out);
            return out;
        });
    }

    /** They serve to choose a method. Hashes of rows are taken in the snapshot of a range. */
    @Override
    public Optional<HashQueries> hashQueries() {
        return hashing.map(known -> new HashQueries() {
            @Override
            public Hashing hashing() {
                return known;
            }

            @Override
            public void readIntegers(String sql, int columns, RowBuilder out) {
                throw new IllegalStateException("Both passes of a hash screen need one snapshot");
            }

            @Override
            public Optional<List<List<Long>>> attempt(String sql, int columns) {
                return briefly(snapshot -> snapshot.hashQueries().orElseThrow().attempt(sql, columns));
            }

            @Override
            public Duration roundTrip() {
                return briefly(snapshot -> snapshot.hashQueries().orElseThrow().roundTrip());
            }
        });
    }

    @Override
    public void abort() {
        aborted.cancel();
    }

    @Override
    public void close() {}
}
