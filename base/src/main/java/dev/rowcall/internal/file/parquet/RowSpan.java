package dev.rowcall.internal.file.parquet;

import java.io.Serializable;

/** The rows of a file from {@code first} up to {@code end}, counted from 0. */
public record RowSpan(long first, long end) implements Serializable {
    public static final RowSpan ALL = new RowSpan(0, Long.MAX_VALUE);
    /** DuckDB's column for a row's number. */
    public static final String NUMBER = "file_row_number";

    public boolean isAll() {
        return equals(ALL);
    }

    boolean meets(RowSpan other) {
        return first < other.end && other.first < end;
    }

    /** DuckDB reads only the row groups that reach into it. */
    public String condition() {
        return isAll() ? "true" : NUMBER + " >= " + first + " AND " + NUMBER + " < " + end;
    }
}
