package dev.rowcall.testkit;

import java.time.Duration;

/** One direction of a simulated network link: bytes leave one after another at a fixed rate, then travel. */
final class Link {
    private static final int SEND_BUFFER_BYTES = 128 * 1024;

    private final double nanosPerByte;
    private final long travelNanos;
    private long idleAt = System.nanoTime();

    Link(long bitsPerSecond, Duration travelTime) {
        this.nanosPerByte = Byte.SIZE * 1e9 / bitsPerSecond;
        this.travelNanos = travelTime.toNanos();
    }

    /** Queues the bytes behind all earlier ones, and returns the {@link System#nanoTime()} at which they arrive. */
    synchronized long send(int bytes) {
        long now = System.nanoTime();
        idleAt = now + Math.max(0, idleAt - now) + (long) (bytes * nanosPerByte);
        return idleAt + travelNanos;
    }

    /** How many bytes one sender must be allowed to have under way, for the delay not to cap its throughput. */
    int window() {
        return (int) Math.min(Integer.MAX_VALUE, SEND_BUFFER_BYTES + 2 * travelNanos / nanosPerByte);
    }
}
