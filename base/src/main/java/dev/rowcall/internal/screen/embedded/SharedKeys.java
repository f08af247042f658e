package dev.rowcall.internal.screen.embedded;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.HashMap;
import java.util.Map;

/**
 * Looks for keys of shared files that are NULL, or that another row has too.
 *
 * @param common a query for the {@code file} of each shared row, a {@code code} that equal keys share, and {@code has_null}
 * @param others a query for the distinct codes of all other rows, of both sides
 * @param wholeNumbers whether the codes are the keys themselves
 */
record SharedKeys(Statement statement, String common, String others, boolean wholeNumbers) {
    /** DuckDB's limit for a bitmap is a billion bits, and each thread has its own. */
    private static final long MOST_BITS = 1L << 29;

    /** A count of rows, for each file that has no such key. A file with no row has none. */
    Map<Integer, Long> soundFiles(boolean keyed) throws SQLException {
        if (!keyed || (wholeNumbers && areAllDistinct())) {
            return count("true");
        }
        statement.execute("CREATE TABLE repeats AS SELECT code FROM (SELECT code FROM (" + common + ") UNION ALL ("
                + others + ")) GROUP BY code HAVING count(*) > 1");
        return count("NOT bool_or(has_null OR code IN (FROM repeats))");
    }

    private Map<Integer, Long> count(String condition) throws SQLException {
        Map<Integer, Long> counts = new HashMap<>();
        try (ResultSet rows = statement.executeQuery(
                "SELECT file, count(*) FROM (" + common + ") GROUP BY file HAVING " + condition)) {
            while (rows.next()) {
                counts.put(rows.getInt(1), rows.getLong(2));
            }
        }
        return counts;
    }

    /** A bitmap shows it several times more quickly than grouping. False also where the keys lie too far apart for one. */
    private boolean areAllDistinct() throws SQLException {
        long low;
        long high;
        try (ResultSet ends =
                statement.executeQuery("SELECT min(code), max(code), CAST(max(code) AS HUGEINT) - min(code) < "
                        + MOST_BITS + " FROM (" + common + ")")) {
            if (!ends.next() || !ends.getBoolean(3)) {
                return false;
            }
            low = ends.getLong(1);
            high = ends.getLong(2);
        }
        // A NULL is counted, and sets no bit.
        try (ResultSet all = statement.executeQuery("""
            SELECT bit_count(bitstring_agg(code, CAST(%3$s AS BIGINT), CAST(%4$s AS BIGINT))) = count(*)
            FROM (SELECT code FROM (%1$s) UNION ALL SELECT code FROM (%2$s) WHERE code BETWEEN %3$s AND %4$s)
            """.formatted(common, others, low, high))) {
            return all.next() && all.getBoolean(1);
        }
    }
}
