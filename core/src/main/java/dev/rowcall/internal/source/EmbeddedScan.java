package dev.rowcall.internal.source;

import dev.rowcall.internal.row.RowBuilder;
import java.util.List;
import java.util.function.BiConsumer;

/** A scan as embedded DuckDB can run it, without the rows passing through Java. */
public sealed interface EmbeddedScan {
    /**
     * Typed columns.
     *
     * @param setUp statements to run first
     * @param relation for a FROM clause; it has the scan's columns under their names
     */
    record Typed(List<String> setUp, String relation) implements EmbeddedScan {}

    /**
     * The lines of a delimited file, not yet split into fields.
     *
     * @param relation for a FROM clause; its one column is {@code line}
     * @param width the number of fields in a line
     * @param positions where in a line each of the scan's columns is, from 0
     * @param parser writes the scan's columns of one line, and ends the row
     */
    record Lines(
            String relation, char delimiter, int width, List<Integer> positions, BiConsumer<String, RowBuilder> parser)
            implements EmbeddedScan {}
}
