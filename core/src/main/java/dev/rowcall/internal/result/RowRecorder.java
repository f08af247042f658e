package dev.rowcall.internal.result;

/** Takes one pair's rows as they are judged. */
public interface RowRecorder extends AutoCloseable {
    void record(ResultRow row);

    @Override
    void close();
}
