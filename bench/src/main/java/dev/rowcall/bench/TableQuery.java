package dev.rowcall.bench;

/** The DuckDB query that generates a {@link Table}. Every value follows from the row's number, so runs repeat. */
final class TableQuery {
    // A CSV row is about 120 bytes. "change" picks the column that differs from the source, or is 0.
    private static final String TEMPLATE = """
            WITH chosen AS (
                SELECT n, CASE WHEN $changed THEN 1 + hash(-n) % 9 ELSE 0 END AS change
                FROM ($fates)
                WHERE fate <> '$absent'
            ), random AS (
                SELECT *, (hash(n * 4) >> 1)::BIGINT AS a, (hash(n * 4 + 1) >> 1)::BIGINT AS b,
                          (hash(n * 4 + 2) >> 1)::BIGINT AS c, (hash(n * 4 + 3) >> 1)::BIGINT AS d
                FROM chosen
            ), original AS (
                SELECT n, change,
                    (1 + a % 900000)::INTEGER AS customer_id,
                    (1 + (a >> 20) % 200)::SMALLINT AS quantity,
                    (((a >> 30) % 10000000 - 500000)::DECIMAL(12, 0) * 0.01)::DECIMAL(12, 2) AS amount,
                    CASE WHEN b % 50 > 0 THEN (b >> 8) % 1000000000 / 1e6 END AS weight,
                    ['London', 'New York', 'Zürich', 'Nairobi', 'São Paulo', 'Toronto', 'Mumbai', '東京',
                     'Sydney', 'Lagos', 'Madrid', 'Portland, OR', 'Oslo', 'Chicago', 'Lima', 'Berlin'
                    ][1 + (b >> 40) % 16] AS city,
                    CASE WHEN c % 10 > 0 THEN
                        ['Leave at the door', 'Call first, then ring twice', 'Gift wrap', 'Marked "fragile"',
                         'Customer''s second attempt', 'Deliver to the café next door', 'Standard delivery',
                         'Hold at the depot until the invoice has been paid in full'
                        ][1 + (c >> 8) % 8] || ' ref ' || hex((c >> 16) % 4294967296) END AS note,
                    CASE WHEN d % 20 > 0 THEN DATE '2020-01-01' + ((d >> 8) % 2000)::INTEGER END AS due_on,
                    TIMESTAMP '2020-01-01' + to_microseconds(n * 7000000 + (d >> 20) % 7000000) AS created_at,
                    (d >> 50) % 4 > 0 AS paid
                FROM random
            )
            SELECT $key AS id,
                if(change = 1, customer_id + 1, customer_id) AS customer_id,
                if(change = 2, quantity + 1, quantity)::SMALLINT AS quantity,
                if(change = 3, amount + 0.01, amount)::DECIMAL(12, 2) AS amount,
                if(change = 4, coalesce(weight, 0) + 0.5, weight) AS weight,
                if(change = 5, city || ' East', city) AS city,
                if(change = 6, coalesce(note[:-2], 'Added later'), note) AS note,
                if(change = 7, if(due_on IS NULL, DATE '2020-01-01', NULL), due_on) AS due_on,
                if(change = 8, created_at + INTERVAL 1 MICROSECOND, created_at) AS created_at,
                if(change = 9, NOT paid, paid) AS paid
            FROM original
            $order
            """;

    private TableQuery() {}

    static String of(Table table) {
        String changed = switch (table.contents()) {
            case SOURCE, EQUAL -> "false";
            case PLAIN, SHUFFLED -> "fate = 'changed'";
            case ALL_DIFFERENT -> "true";
        };
        String absent = switch (table.contents()) {
            case SOURCE, EQUAL, ALL_DIFFERENT -> "extra";
            case PLAIN, SHUFFLED -> "missing";
        };
        String key = switch (table.key()) {
            case BIGINT -> "n";
            // An odd factor modulo a power of two never maps two numbers to one.
            case TEXT -> "printf('ord-%010x', (n::HUGEINT * 679535556991 % 1099511627776)::BIGINT)";
        };
        return TEMPLATE.replace("$fates", new PlantedDifferences(table.rows()).fatesSql())
                .replace("$changed", changed)
                .replace("$absent", absent)
                .replace("$key", key)
                .replace("$order", table.contents() == Table.Contents.SHUFFLED ? "ORDER BY hash(n, 'shuffle')" : "");
    }
}
