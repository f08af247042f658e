package dev.rowcall;

import dev.rowcall.internal.watch.WatchNews;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/** Where a watch stands. */
public final class WatchStatus {
    private final WatchNews.Status status;

    WatchStatus(WatchNews.Status status) {
        this.status = status;
    }

    /** {@code OUT_OF_SYNC} while drift is open, else {@code ERROR} while a key is pending or it is not current. */
    public Verdict verdict() {
        return Verdict.valueOf(status.verdict().name());
    }

    /** How often a key has been read again. */
    public long checked() {
        return status.checked();
    }

    /** Keys that differ, and may only lag. */
    public long pending() {
        return status.pending();
    }

    public long drifted() {
        return status.drifted();
    }

    /** Every change before it has been looked at. Empty until each table has a baseline. */
    public Optional<Instant> currentAsOf() {
        return Optional.ofNullable(status.currentAsOf()).map(Instant::parse);
    }

    /** Why it is not current, or what the target lacks. */
    public List<String> troubles() {
        return status.troubles();
    }

    WatchNews.Status news() {
        return status;
    }

    @Override
    public String toString() {
        return status.counts();
    }
}
