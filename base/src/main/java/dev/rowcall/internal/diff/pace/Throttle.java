package dev.rowcall.internal.diff.pace;

import dev.rowcall.internal.base.Cancellation;
import dev.rowcall.internal.base.LockWaits;
import dev.rowcall.internal.base.Problem;
import dev.rowcall.internal.base.Side;
import dev.rowcall.internal.base.Sides;
import dev.rowcall.internal.base.Words;
import dev.rowcall.internal.catalog.Table;
import dev.rowcall.internal.diff.spec.Pace;
import dev.rowcall.internal.option.Options;
import dev.rowcall.internal.source.Scan;
import dev.rowcall.internal.source.Snapshot;
import dev.rowcall.internal.source.Source;
import dev.rowcall.internal.source.Visibility;
import java.time.Duration;

/** Holds back the reading of one side. All pairs of a run share it. */
public final class Throttle {
    private static final Duration BETWEEN_LOAD_CHECKS = Duration.ofMillis(500);
    private static final long NANOS_PER_SECOND = 1_000_000_000L;

    /** For waking late and starting a transaction, which would otherwise come off the rate each time. */
    private static final long SLACK_NANOS = 50_000_000;

    private final Side side;
    private final Source source;
    private final Pace pace;
    private final Cancellation cancellation;

    /** When the rows that were read so far will have been due. */
    private long paidUntil = System.nanoTime();

    private Throttle(Side side, Source source, Pace pace, Cancellation cancellation) {
        this.side = side;
        this.source = source;
        this.pace = pace;
        this.cancellation = cancellation;
    }

    public static Sides<Throttle> of(Sides<Source> sources, Pace pace, Cancellation cancellation) {
        return Sides.of(side -> new Throttle(side, sources.get(side), pace, cancellation));
    }

    public static Sides<Throttle> none(Sides<Source> sources, Cancellation cancellation) {
        return of(sources, Pace.of(Options.NONE), cancellation);
    }

    public Source source() {
        return source;
    }

    public Pace pace() {
        return pace;
    }

    /** Whether the side's transactions are kept short, so that no two of its reads need share a snapshot. */
    public boolean isBrief() {
        return pace.isGentle() && source.holdsTransactions();
    }

    /** The rows of half a second, which may be read at full speed. */
    public long burst() {
        return pace.rate().map(rate -> Math.max(1L, rate / 2)).orElse(Long.MAX_VALUE);
    }

    /** For all reading but that of a range. */
    public Snapshot snapshot(Scan scan, Visibility visibility) {
        Snapshot first = source.snapshot(scan, visibility);
        return paced(isBrief() ? BriefSnapshot.after(first, scan, this, visibility) : first);
    }

    public Snapshot paced(Snapshot snapshot) {
        return pace.rate().isPresent() ? new PacedSnapshot(snapshot, this) : snapshot;
    }

    /** A further snapshot of a table whose rows were read before, and which must still be as it was described. */
    public Snapshot again(Scan scan, Visibility visibility) {
        return new LockWaits(cancellation).await(() -> {
            Snapshot snapshot = source.snapshot(scan, visibility);
            try {
                if (scan.table().form() != Table.Form.LATEST
                        && !snapshot.current(scan.table())
                                .definition()
                                .equals(scan.table().definition())) {
                    throw Problem.data("The columns or keys of the " + side.label() + "'s "
                            + scan.table().name().label() + " changed while it was being read. Compare again");
                }
                return snapshot;
            } catch (RuntimeException e) {
                snapshot.close();
                throw e;
            }
        });
    }

    /** Returns once more may be read. No transaction should be open meanwhile. */
    public void await() {
        awaitRate();
        while (pace.load().isPresent() && load() > pace.load().get()) {
            cancellation.tellWait("Pausing while " + source.origin().label() + " has more than "
                    + Words.count(pace.load().get(), "other active session"));
            cancellation.sleep(BETWEEN_LOAD_CHECKS);
        }
    }

    private int load() {
        return !source.holdsTransactions() || source.origin().file().isPresent()
                ? 0
                : source.load()
                        .orElseThrow(() -> Problem.unsupported(
                                "--max-load works on PostgreSQL, MySQL and MariaDB, and the " + side.label() + " is "
                                        + source.origin().engine() + ". Use --max-rate"));
    }

    void awaitRate() {
        for (long early; (early = paidUntil() - System.nanoTime()) > 0; ) {
            cancellation.sleep(Duration.ofNanos(early));
        }
    }

    private synchronized long paidUntil() {
        return paidUntil;
    }

    /** Counts rows whose reading began at this {@link System#nanoTime}. A pause before that earns no credit. */
    public synchronized void charge(long rows, long since) {
        long start = since - SLACK_NANOS;
        pace.rate()
                .ifPresent(rate -> paidUntil =
                        (start - paidUntil > 0 ? start : paidUntil) + (long) ((double) rows / rate * NANOS_PER_SECOND));
    }
}
