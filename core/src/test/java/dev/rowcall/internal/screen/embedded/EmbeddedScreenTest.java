package dev.rowcall.internal.screen.embedded;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowcall.internal.base.Jdbc;
import dev.rowcall.internal.base.Sql;
import dev.rowcall.internal.result.PairSummary;
import dev.rowcall.internal.testing.TestDiff;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The join never sees a key twice at once, so it has to find every kind of repeat by counting. */
class EmbeddedScreenTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            SELECT 1, 1 WHERE false            | SELECT 1, 1 WHERE false            | in_sync 5000
            VALUES (7, 7)                      | SELECT 1, 1 WHERE false            | in_sync 4999, duplicate 3
            SELECT 1, 1 WHERE false            | VALUES (7, 0)                      | in_sync 4999, duplicate 3
            VALUES (7, 7)                      | VALUES (7, 7)                      | in_sync 4999, duplicate 4
            VALUES (7, 7)                      | VALUES (8, 8)                      | in_sync 4998, duplicate 6
            VALUES (7, 7), (-1, 0)             | VALUES (-2, 0), (-2, 0)            | in_sync 4999, only_in_source 1, duplicate 5
            VALUES (NULL, 0)                   | VALUES (NULL, 0)                   | in_sync 5000, null_key 2
            SELECT 7, 7 FROM range(20000)      | SELECT 7, 7 FROM range(20000)      | in_sync 4999, duplicate 40002
            """)
    void findsRepeatedKeys(String sourceExtra, String targetExtra, String classes, @TempDir Path folder)
            throws SQLException {
        PairSummary pair = TestDiff.of(
                        write(folder.resolve("a.parquet"), sourceExtra),
                        write(folder.resolve("b.parquet"), targetExtra))
                .with("--key", "id")
                .eagerly()
                .pair();

        assertThat(pair.methodReason()).contains("inside DuckDB");
        assertThat(TestDiff.classes(pair)).isEqualTo(classes);
    }

    private static String write(Path file, String extra) throws SQLException {
        try (Connection duckDb = DriverManager.getConnection("jdbc:duckdb:")) {
            Jdbc.execute(
                    duckDb,
                    "COPY (SELECT range AS id, range AS amount FROM range(5000) UNION ALL (" + extra + ")) TO "
                            + Sql.text(file.toString()));
        }
        return file.toString();
    }
}
