package dev.rowcall.internal.addon;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowcall.internal.base.Cancellation;
import dev.rowcall.internal.base.Jdbc;
import dev.rowcall.internal.base.Sides;
import dev.rowcall.internal.base.Sql;
import dev.rowcall.internal.catalog.Table;
import dev.rowcall.internal.diff.DiffJob;
import dev.rowcall.internal.diff.spec.Tuning;
import dev.rowcall.internal.result.DiffVerdict;
import dev.rowcall.internal.result.PairSummary;
import dev.rowcall.internal.testing.TestDiff;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.List;
import java.util.UUID;

/** Writes the rows of queries as files below a folder. */
public record Exports(Path folder) {
    /** The name tells the format. */
    public Path write(String name, String query, String... options) {
        Path file = folder.resolve(name);
        try (Connection connection = DriverManager.getConnection("jdbc:duckdb:")) {
            Files.createDirectories(file.getParent());
            Jdbc.execute(
                    connection,
                    "SET TimeZone = 'UTC'; COPY (" + query + ") TO " + Sql.text(file.toString())
                            + (options.length == 0 ? "" : " (" + String.join(", ", options) + ")"));
        } catch (SQLException | IOException e) {
            throw new AssertionError(e);
        }
        return file;
    }

    /** A Parquet file of its own, with the rows that a table should have. */
    public String expected(String query) {
        return write("expected-" + UUID.randomUUID() + ".parquet", query).toString();
    }

    /** Joined in DuckDB however small it is, in slices of a few thousand rows. */
    static TestDiff joined(TestDiff diff) {
        return new TestDiff(diff.addresses(), diff.options(), new Tuning(0, 64 << 10, 5));
    }

    /** Whether it is read by Java or joined in DuckDB, the source has just the target's columns and rows. */
    public static void assertEqual(TestDiff diff, long rows) {
        for (TestDiff way : List.of(diff, joined(diff))) {
            PairSummary pair = way.pair();
            assertThat(TestDiff.classes(pair)).as("%s", diff.addresses()).isEqualTo(rows == 0 ? "" : "in_sync " + rows);
            assertThat(pair.verdict()).isEqualTo(DiffVerdict.IN_SYNC);
        }
        try (DiffJob job = diff.job(new Cancellation())) {
            Sides<Table> tables = job.firstTables();
            assertThat(tables.source().columnNames())
                    .containsExactlyInAnyOrderElementsOf(tables.target().columnNames());
        }
    }
}
