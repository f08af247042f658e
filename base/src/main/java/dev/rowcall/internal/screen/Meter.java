package dev.rowcall.internal.screen;

import dev.rowcall.internal.result.Work;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.LongAdder;

/** Counts what a pair reads, and times its phases. Other threads may watch it. */
public final class Meter {
    private final LongAdder rows = new LongAdder();
    private final LongAdder bytes = new LongAdder();
    private final LongAdder spilled = new LongAdder();
    private final Map<String, Double> seconds = new LinkedHashMap<>();
    private volatile String phase = "";
    private long phaseStart;
    private int passes;
    private final Set<Meter> parts = ConcurrentHashMap.newKeySet();
    private volatile long rowsDoneEarlier;
    private volatile long partsDone;

    public void read(long rowCount, long byteCount) {
        rows.add(rowCount);
        bytes.add(byteCount);
    }

    public void spilled(long byteCount) {
        spilled.add(byteCount);
    }

    /** Ends the running phase and starts another. */
    public void enter(String next) {
        long now = System.nanoTime();
        if (!phase.isEmpty()) {
            seconds.merge(phase, (now - phaseStart) / 1e9, Double::sum);
        }
        rows.reset();
        parts.clear();
        passes++;
        phase = next;
        phaseStart = now;
    }

    public String phase() {
        return phase;
    }

    /** Of both sides, in the running phase. */
    public long rows() {
        return rows.sum() + parts.stream().mapToLong(Meter::rows).sum();
    }

    /** How many phases it has had. */
    public int passes() {
        return passes;
    }

    /** For a range of the pair, which has phases of its own. */
    public Meter part() {
        Meter part = new Meter();
        parts.add(part);
        return part;
    }

    /** Ends a part that held so many rows. */
    public void add(Meter part, long rowCount) {
        parts.remove(part);
        read(rowCount, part.bytes.sum());
        spilled(part.spilled.sum());
    }

    /** Notes that some work is done for good. */
    public synchronized void advance() {
        partsDone++;
    }

    public long headway() {
        return partsDone;
    }

    /** Counts rows that were read before this phase began, of which the first such are an earlier run's. */
    public void skip(long rowCount) {
        rows.add(rowCount);
        rowsDoneEarlier = partsDone == 0 ? rowCount : rowsDoneEarlier;
    }

    public long rowsDoneEarlier() {
        return rowsDoneEarlier;
    }

    public Work finish() {
        enter("");
        seconds.replaceAll((name, time) -> Math.round(time * 1000) / 1000.0);
        return new Work(bytes.sum(), spilled.sum(), Collections.unmodifiableMap(seconds));
    }
}
