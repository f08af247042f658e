package dev.rowcall.internal.base;

import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import org.apache.commons.lang3.StringUtils;

/** How far a job has come, in steps: its pairs of tables, its checks, or the job as a whole. Any thread may ask. */
public final class Progress {
    private final Queue<Slot> slots = new ConcurrentLinkedQueue<>();
    private final Queue<Slot> reading = new ConcurrentLinkedQueue<>();
    private volatile long readingSince;

    /** In the order in which people are shown them. */
    public enum Stage {
        RUNNING,
        WAITING,
        ENDED
    }

    /**
     * Where one step is.
     *
     * @param state the phase that it is in, or how it ended
     * @param total 0 if unknown
     */
    public record Position(String name, Stage stage, String state, long done, long total) {}

    /** Is told how far a step has come, often and on the thread that does it. Each phase counts from 0 to its own total. */
    public interface Phases {
        void update(String phase, long done, long total);
    }

    /** One step, which its worker keeps up to date. */
    public static final class Slot implements Phases {
        private final String name;
        private volatile Supplier<Position> position;

        private final long expectedRows;
        private volatile LongSupplier doneEarlier = () -> 0;
        private long furthest;

        private Slot(String name, long expectedRows) {
            this.name = name;
            this.expectedRows = expectedRows;
            this.position = () -> new Position(name, Stage.WAITING, "waiting", 0, 0);
        }

        /** Those of its rows that an earlier run read. */
        public void doneEarlier(LongSupplier rows) {
            doneEarlier = rows;
        }

        /** A later phase counts from 0 again, but reads no further rows. */
        private synchronized long furthest(Position at) {
            furthest = at.stage == Stage.ENDED ? at.done : Math.max(furthest, at.done);
            return furthest;
        }

        public void await() {
            position = () -> new Position(name, Stage.WAITING, "waiting", 0, 0);
        }

        public void follow(Supplier<String> phase, LongSupplier done) {
            position = () -> new Position(
                    name,
                    Stage.RUNNING,
                    StringUtils.defaultIfEmpty(phase.get(), "starting"),
                    done.getAsLong(),
                    expectedRows);
        }

        @Override
        public void update(String phase, long done, long total) {
            position = () -> new Position(name, Stage.RUNNING, phase, done, total);
        }

        public void end(String outcome, long done) {
            position = () -> new Position(name, Stage.ENDED, outcome, done, 0);
        }
    }

    public Slot add(String name) {
        Slot slot = new Slot(name, 0);
        slots.add(slot);
        return slot;
    }

    /** A step that counts towards the job's speed. It expects 0 rows if their number is unknown. */
    public Slot add(String name, long expectedRows) {
        Slot slot = new Slot(name, expectedRows);
        if (reading.isEmpty()) {
            readingSince = System.nanoTime();
        }
        slots.add(slot);
        reading.add(slot);
        return slot;
    }

    /** Of this run as a whole, since it began to read. */
    public record Speed(long rowsPerSecond, Optional<Duration> timeLeft) {}

    public Speed speed() {
        long done = 0;
        long left = 0;
        for (Slot slot : reading) {
            Position at = slot.position.get();
            long rows = slot.furthest(at);
            done += Math.max(0, rows - slot.doneEarlier.getAsLong());
            left += at.stage == Stage.ENDED ? 0 : Math.max(0, slot.expectedRows - rows);
        }
        double perSecond = done * 1e9 / Math.max(1, System.nanoTime() - readingSince);
        return new Speed(
                Math.round(perSecond),
                done == 0 || left == 0
                        ? Optional.empty()
                        : Optional.of(Duration.ofSeconds((long) Math.ceil(left / perSecond))));
    }

    public List<Position> positions() {
        return slots.stream()
                .map(slot -> slot.position.get())
                .sorted(Comparator.comparing(Position::stage))
                .toList();
    }
}
