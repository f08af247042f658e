package dev.rowcall.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowcall.internal.base.Jdbc;
import dev.rowcall.testkit.Database;
import dev.rowcall.testkit.Patience;
import dev.rowcall.testkit.Servers;
import java.nio.file.Path;
import java.sql.Connection;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The five expectations, against a real server. */
class ExpectationsTest {
    private static final Database DATABASE = Servers.postgres().createDatabase();

    @TempDir
    Path folder;

    private String result(String keys) {
        return new ProjectFiles(new Cli(folder))
                .results("Data sources: [{Name: db, Url: '" + DATABASE.url()
                        + "'}]\nTests:\n- {Name: t, Data source: db, " + keys + "}")
                .get("t");
    }

    private String sets(String expectation, String first, String second, String more) {
        return result("Expectation: " + expectation + ", First query: \"VALUES " + first + "\", Second query: \"VALUES "
                + second + "\"" + (more.isEmpty() ? "" : ", " + more));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '`',
            value = {
                "sets match | (1, 'a'), (2, 'B') | (2, 'b'), (1.0, 'A') | Ignore case: true | passed",
                "sets match | (1, 'a') | (1, 'A') | `` | failed: 1 row missing in the first set, 1 row missing in the second set",
                "sets match | (1), (1) | (1) | `` | failed: 1 row missing in the second set",
                "contains | (1), (1), (2) | (1), (1) | `` | passed",
                "contains | (1), (2) | (1), (1) | `` | failed: 1 row missing in the first set.",
                "second contains first | (1) | (1), (2) | `` | passed",
                "second contains first | (1, 'a') | (1, 'b'), (2, 'c') | Key: 1 | failed: 1 row different.",
                "contains | (1, 'a'), (1, 'b') | (1, 'b') | Key: 1 | passed",
                "contains | (1, 'b') | (1, 'a'), (1, 'b') | Key: 1 | failed: The rows with a repeated key",
                "sets match | (1, 100) | (1, 101) | Key: column1, Tolerance: 1, Tolerance mode: percent | passed",
                "sets match | (1, 100) | (1, 101.01) | Key: column1, Tolerance: 1, Tolerance mode: percent | failed",
                "sets match | (1), (2) | (3), (2) | Tolerance: 1 | passed",
                "sets match | (1.0, 'b'), (1.1, 'a') | (1.0, 'a'), (1.1, 'b') | Tolerance: 0.1 | passed",
                "sets match | (21, 1000), (22, 1500) | (21, 1500), (22, 1000) | Tolerance: 1.5% | failed",
                "sets match | (2021, 1000), (2022, 1500) | (2021, 1500), (2022, 1000) | Tolerance: 1.5% | passed",
                "sets match | (NULL::int, 1) | (NULL::int, 1) | Key: 1 | error: The key is NULL in 1 row",
                "sets match | (DATE '2024-01-01') | (true) | Key: 1 | error: The key column column1 is date",
                "sets match | (1) | (1) | Key: id | error: Key names id, but there is no such column. The first has: column1. The second has: column1",
                "sets match | (1, 2) | (1) | `` | error: Columns pair by position"
            })
    void twoSets(String expectation, String first, String second, String more, String expected) {
        assertThat(sets(expectation, first, second, more)).startsWith(expected);
    }

    @Test
    void aRepeatedKeyIsAWarning() {
        assertThat(sets("sets match", "(1, 'a'), (1, 'b')", "(1, 'b'), (1, 'a')", "Key: 1"))
                .startsWith("passed")
                .contains("Warning: the key is not unique");
    }

    @Test
    void aFailureShowsAFewRowsOfEachKindAndCountsThemAll() {
        String keys =
                "Expectation: sets match, Key: n, First query: \"SELECT n, 'cat' AS v FROM generate_series(1, 5000) n\", Second query: \"SELECT n, 'cut' FROM generate_series(3001, 9000) n\", Maximum errors logged: ";
        assertThat(result(keys + 3)).isEqualTo("""
                failed: 4,000 rows missing in the first set, 3,000 rows missing in the second set, 2,000 rows different. The first set has 5,000 rows and the second 6,000.
                                     n     v
                  different, first   3001  'c«a»t'
                  different, second  3001  'c«u»t'
                  missing in second  1     'cat'
                  missing in first   5001  'cut'""");
        assertThat(result(keys + 0).lines()).hasSize(1);
        assertThat(result(keys + 45).lines()).hasSize(2 + 45 + 15);
    }

    @Test
    void emptinessIsSettledWithoutReadingOn() {
        String failsLate = "Query: 'SELECT 1 / (100 - n) AS v FROM generate_series(1, 200) n', Expectation: ";
        assertThat(result(failsLate + "set is not empty")).startsWith("passed");
        assertThat(result(failsLate + "set is empty, Log number of errors: false"))
                .startsWith("failed: Expected no rows, but the set has at least 10 rows.");
        assertThat(result("Query: 'SELECT generate_series(1, 200)', Expectation: set is empty"))
                .contains("has 200 rows");
        assertThat(result("Query: 'SELECT 1 WHERE false;', Expectation: SetIsEmpty"))
                .startsWith("passed");
        assertThat(result("Query: 'SELECT 1 WHERE false', Expectation: set is not empty"))
                .startsWith("failed");
        assertThat(
                        result(
                                "Query: 'SELECT generate_series(1, 1200)', Expectation: set row count, Expected row count: '1,200'"))
                .startsWith("passed");
    }

    @Test
    void aTimeoutEndsTheQueryOnTheServerAndTheNextTestRuns() throws Exception {
        Database database = Servers.postgres().createDatabase("CREATE TABLE locked (id int)");
        try (Connection holder = database.connect()) {
            Jdbc.execute(holder, "BEGIN; LOCK locked");
            Map<String, String> results = new ProjectFiles(new Cli(folder)).results("""
                    Data sources: [{Name: db, Url: '%s'}]
                    Tests:
                    - {Name: slow, Data source: db, Query: SELECT pg_sleep(600), Expectation: set is empty, Timeout: 300ms}
                    - {Name: waiting, Data source: db, Query: SELECT * FROM locked, Expectation: set is empty, Timeout: 0.3}
                    - {Name: next, Data source: db, Query: SELECT 1, Expectation: set is not empty, Timeout: 600}
                    """.formatted(database.url()));
            assertThat(results.values())
                    .satisfiesExactly(
                            slow -> assertThat(slow).startsWith("error: Timed out"),
                            waiting -> assertThat(waiting).startsWith("error: Timed out"),
                            next -> assertThat(next).startsWith("passed"));
            Patience.until(() -> database.query(
                            "SELECT 1 FROM pg_stat_activity WHERE datname = current_database() AND application_name = 'rowcall'")
                    .isEmpty());
        }
    }
}
