package dev.rowcall.internal.source;

import java.io.Serializable;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One of a table's files, or some of its rows, as another process can open it.
 *
 * @param address an absolute path or a URL
 * @param partition the columns that its folders give it
 * @param partitionTypes their types in the whole table
 * @param detail for the code that described it. With none, the file must first be copied from its URL
 */
public record TablePart(
        String address,
        Map<String, @Nullable String> partition,
        Map<String, String> partitionTypes,
        @Nullable Serializable detail)
        implements Serializable {}
