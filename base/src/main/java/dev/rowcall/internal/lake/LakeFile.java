package dev.rowcall.internal.lake;

import java.io.Serializable;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A Parquet file of a table.
 *
 * @param constants by a column's id, the value that all its rows have there, as text that DuckDB casts
 */
public record LakeFile(String address, long bytes, Map<Integer, @Nullable String> constants, List<Deletion> deletions)
        implements Serializable {}
