package dev.rowcall.internal.diff.setup;

import dev.rowcall.internal.base.Cancellation;
import dev.rowcall.internal.base.Side;
import dev.rowcall.internal.base.Sides;
import dev.rowcall.internal.diff.pace.Throttle;
import dev.rowcall.internal.source.Scan;
import dev.rowcall.internal.source.Snapshot;
import dev.rowcall.internal.source.Visibility;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Function;

/** A snapshot of each side, which a cancellation aborts. */
public final class OpenSnapshots implements AutoCloseable {
    private final Sides<Snapshot> snapshots;
    private final Cancellation.Hook hook;
    private boolean closed;

    public OpenSnapshots(Sides<Throttle> sources, Sides<Scan> scans, Visibility visibility, Cancellation cancellation) {
        this(side -> sources.get(side).snapshot(scans.get(side), visibility), cancellation);
    }

    public OpenSnapshots(Function<Side, Snapshot> opener, Cancellation cancellation) {
        List<Snapshot> opened = new CopyOnWriteArrayList<>();
        try {
            opened.add(opener.apply(Side.SOURCE));
            opened.add(opener.apply(Side.TARGET));
            this.hook = cancellation.onCancel(() -> opened.forEach(Snapshot::abort));
        } catch (RuntimeException e) {
            opened.forEach(Snapshot::close);
            throw e;
        }
        this.snapshots = new Sides<>(opened.get(0), opened.get(1));
    }

    public Sides<Snapshot> get() {
        return snapshots;
    }

    @Override
    public void close() {
        if (!closed) {
            closed = true;
            hook.close();
            snapshots.forEach(Snapshot::close);
        }
    }
}
