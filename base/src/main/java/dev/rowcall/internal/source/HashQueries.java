package dev.rowcall.internal.source;

import dev.rowcall.internal.row.RowBuilder;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** What the hashing screens need of a snapshot. */
public interface HashQueries {
    Hashing hashing();

    /** Runs a query whose columns are all whole numbers of 64 bits or fewer. */
    void readIntegers(String sql, int columns, RowBuilder out);

    /** The same, for a query that hashes every row of the scan. */
    default void readHashes(Scan scan, String sql, int columns, RowBuilder out) {
        readIntegers(sql, columns, out);
    }

    /** As {@link #readIntegers}, for a few rows. Empty if the server refuses the query. */
    Optional<List<List<Long>>> attempt(String sql, int columns);

    /** The time that the server takes to answer the simplest query. */
    Duration roundTrip();
}
