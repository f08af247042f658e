package dev.rowcall.bench;

import java.util.Locale;

/**
 * One generated table, the same wherever it is stored.
 *
 * @param rows how many rows the source has that this table is compared with
 */
record Table(long rows, Contents contents, KeyType key) {
    /** What every database calls it. */
    static final String NAME = "orders";

    enum Contents {
        SOURCE,
        /** A copy of the source. */
        EQUAL,
        /** The source with {@link PlantedDifferences}. */
        PLAIN,
        /** The rows of {@link #PLAIN} in random order. */
        SHUFFLED,
        /** The source with one value changed in every row. */
        ALL_DIFFERENT
    }

    enum KeyType {
        /** A bigint, and the primary key in a database. */
        BIGINT,
        /** Unique text in no order, with no constraint or index. */
        TEXT
    }

    Table source() {
        return new Table(rows, Contents.SOURCE, key);
    }

    /** What comparing the {@link #source()} with this table must find. */
    Counts expectedCounts() {
        return switch (contents) {
            case SOURCE, EQUAL -> new Counts(rows, 0, 0, 0);
            case PLAIN, SHUFFLED -> new PlantedDifferences(rows).counts();
            case ALL_DIFFERENT -> new Counts(0, rows, 0, 0);
        };
    }

    /** The name of the file or database that holds it. */
    String label() {
        return (contents + "_" + key + "_" + rows).toLowerCase(Locale.ROOT);
    }
}
