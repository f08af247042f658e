package dev.rowcall.internal.diff;

import dev.rowcall.internal.base.Problem;
import dev.rowcall.internal.base.Sides;
import dev.rowcall.internal.source.Source;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import java.util.function.Supplier;

/**
 * Lets pairs work side by side until a server refuses a connection, and then one at a time. Otherwise the pairs could hold
 * all that are allowed on one side, and none could reach the other.
 */
final class ConnectionTurns {
    private final Sides<Source> places;
    private final ReadWriteLock turns = new ReentrantReadWriteLock();
    private volatile boolean crowded;

    ConnectionTurns(Sides<Source> places) {
        this.places = places;
    }

    <T> T take(Supplier<T> work) {
        Lock turn = crowded ? turns.writeLock() : turns.readLock();
        turn.lock();
        try {
            return work.get();
        } catch (Problem failure) {
            if (failure.isCrowded()) {
                crowded = true;
                places.forEach(Source::closeIdle);
            }
            throw failure;
        } finally {
            turn.unlock();
        }
    }
}
