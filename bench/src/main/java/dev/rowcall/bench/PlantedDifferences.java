package dev.rowcall.bench;

/**
 * Where a target differs from a source of so many rows. Row numbers are cut into blocks of 2,000, and one random row of
 * each block differs: 0.05%. In every ten blocks, eight have a changed value, one lacks a row and one has an extra row.
 */
record PlantedDifferences(long rows) {
    private static final long BLOCK_ROWS = 2_000;

    /** Worked out without the SQL below, so that each checks the other. */
    Counts counts() {
        long missing = (blocks() + 1) / 10;
        long extra = blocks() / 10;
        long changed = blocks() - missing - extra;
        return new Counts(rows - changed - missing, changed, missing, extra);
    }

    /** A DuckDB query for the number {@code n} and the {@code fate} of every row on either side. */
    String fatesSql() {
        return """
                SELECT n, CASE WHEN block >= $blocks OR (n - 1) % $size <> hash(block) % $size THEN 'same'
                               WHEN block % 10 = 8 THEN 'missing'
                               WHEN block % 10 = 9 THEN 'extra'
                               ELSE 'changed' END AS fate
                FROM (SELECT n, (n - 1) // $size AS block FROM generate_series(1, $last) numbers(n))
                """.replace("$blocks", Long.toString(blocks()))
                .replace("$size", Long.toString(Math.min(rows, BLOCK_ROWS)))
                .replace("$last", Long.toString(rows + counts().onlyInTarget()));
    }

    // Even a tiny table gets one difference.
    private long blocks() {
        return Math.max(1, rows / BLOCK_ROWS);
    }
}
