package dev.rowcall.internal.source;

import dev.rowcall.internal.row.RowBuilder;
import java.time.Duration;

/** What the hashing screens need of a snapshot. */
public interface HashQueries {
    Hashing hashing();

    /** Runs a query whose columns are all whole numbers of 64 bits or fewer. */
    void readIntegers(String sql, int columns, RowBuilder out);

    /** The time that the server takes to answer the simplest query. */
    Duration roundTrip();
}
