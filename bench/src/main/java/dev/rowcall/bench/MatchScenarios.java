package dev.rowcall.bench;

import com.fasterxml.jackson.databind.JsonNode;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Correction of misspelled company names. */
final class MatchScenarios {
    private static final int SAMPLE = 100;
    private static final double LEAST_RIGHT = 0.95;
    private static final String DATA = """
            CREATE MACRO word(n) AS list_reduce([
                ['b','c','d','f','g','h','k','l','m','n','p','r','s','t','v','w','br','st','gr','ch'][1 + (hash(n * 8 + i) %% 20)::INT]
                || ['a','e','i','o','u','an','el','or','is','en'][1 + (hash(-n * 8 - i) %% 10)::INT] FOR i IN range(3)], lambda a, b: a || b);
            CREATE TABLE reference AS SELECT n, word(n + 1) || ' ' || word(1000000 + n %% 5000) || ' '
                || ['Trading', 'Holdings', 'Ltd', 'and Sons', 'Logistics', 'Foods', 'Partners', 'Group'][1 + n %% 8] AS name FROM range(%1$d) t(n);
            CREATE TABLE invalid AS SELECT n, name, CASE n %% 4
                WHEN 0 THEN name[:3] || name[5:] WHEN 1 THEN upper(name) WHEN 2 THEN name[:2] || name[4] || 'x' || name[5:]
                ELSE split_part(name, ' ', 2) || ', ' || split_part(name, ' ', 1) END AS value FROM reference WHERE n < %2$d;
            COPY (SELECT name FROM reference) TO %4$s;
            COPY (SELECT value, name FROM invalid) TO %5$s;
            COPY (SELECT id, coalesce(value, reference.name) AS name, id %% 997 AS amount FROM range(%3$d) t(id)
                JOIN reference ON reference.n = id %% %1$d LEFT JOIN invalid ON invalid.n = id %% %1$d AND id // %1$d %% 2 = 0) TO %6$s;
            """;

    private MatchScenarios() {}

    static List<Scenario> all(long rows) {
        long invalid = Math.max(1, rows / 250);
        String sizes = String.format(
                Locale.ROOT, "%,d rows with %,d invalid values, corrected from %,d", rows, invalid, rows / 50);
        return List.of(
                new Scenario(
                        Scenario.Group.SPEED,
                        "match",
                        sizes + ", against the edit distance of every pair",
                        bench -> new Race(rowcall(bench, rows, invalid), everyPair(bench, invalid), 0.05)),
                new Scenario(
                        Scenario.Group.MEMORY,
                        "memory-match",
                        sizes + ": resident memory",
                        bench -> new MemoryCeiling(rowcall(bench, rows, invalid), 1_500_000_000)));
    }

    private static Contender rowcall(Workbench bench, long rows, long invalid) {
        Map<String, String> truths = new HashMap<>();
        try (Connection duckDb = DriverManager.getConnection("jdbc:duckdb:");
                Statement statement = duckDb.createStatement()) {
            statement.execute(DATA.formatted(
                    rows / 50,
                    invalid,
                    rows,
                    literal(bench, "reference.csv"),
                    literal(bench, "invalid.csv"),
                    literal(bench, "companies.csv")));
            try (ResultSet planted = statement.executeQuery("SELECT value, name FROM invalid")) {
                while (planted.next()) {
                    truths.put(planted.getString(1), planted.getString(2));
                }
            }
        } catch (SQLException e) {
            throw new BenchmarkFailure("Cannot write the data to match", e);
        }
        Command command = Command.of(
                bench.tools().rowcall(),
                "match",
                bench.file("companies.csv"),
                bench.file("reference.csv"),
                "--column",
                "name",
                "--correct",
                "--severity",
                "warn",
                "--format",
                "json",
                "-o",
                bench.file("corrected.csv"));
        return new Baseline("Rowcall", List.of(command), 0, output -> {
            JsonNode summary = Diff.parse(output);
            long right = summary.path("mappings")
                    .valueStream()
                    .filter(mapping -> mapping.path("match")
                            .asText()
                            .equals(truths.get(mapping.path("value").asText())))
                    .count();
            return summary.path("rows").asLong() == rows
                    && summary.path("mappings").size() == truths.size()
                    && right >= LEAST_RIGHT * truths.size();
        });
    }

    private static Contender everyPair(Workbench bench, long invalid) {
        String sql =
                "SELECT arg_min(name, levenshtein(value, name)) FROM (SELECT value FROM %s LIMIT %d), %s GROUP BY value"
                        .formatted(literal(bench, "invalid.csv"), SAMPLE, literal(bench, "reference.csv"));
        return new Extrapolated(
                Baseline.running(
                        "every pair in the DuckDB shell, from a sample",
                        Command.of(bench.tools().duckDbShell(), "-init", "/dev/null", "-c", sql)),
                Math.max(1, (double) invalid / SAMPLE));
    }

    private static String literal(Workbench bench, String name) {
        return FileStore.literal(bench.file(name));
    }

    private record Extrapolated(Contender sample, double factor) implements Contender {
        @Override
        public String name() {
            return sample.name();
        }

        @Override
        public List<Command> commands() {
            return sample.commands();
        }

        @Override
        public Run run(Stopwatch stopwatch) {
            Stopwatch.Reading reading = sample.run(stopwatch).reading();
            return new Run(
                    name(),
                    new Stopwatch.Reading(
                            reading.seconds() * factor, reading.peakBytes(), reading.bytesWritten(), reading.output()));
        }
    }
}
