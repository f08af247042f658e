package dev.rowcall.internal.sync;

/** Is told how far a repair has come, often and on the thread that runs it. */
public interface SyncProgress {
    SyncProgress NONE = (phase, done, total) -> {};

    /** The phases are load, check, change, verify and commit. Each counts from 0 to its own total. */
    void update(String phase, long done, long total);
}
