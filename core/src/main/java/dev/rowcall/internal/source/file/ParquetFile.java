package dev.rowcall.internal.source.file;

import dev.rowcall.internal.base.Jdbc;
import dev.rowcall.internal.base.Names;
import dev.rowcall.internal.base.Problem;
import dev.rowcall.internal.base.Sql;
import dev.rowcall.internal.embedded.Embedded;
import dev.rowcall.internal.source.Catalog;
import dev.rowcall.internal.source.Table;
import dev.rowcall.internal.source.TableName;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;

/** A Parquet file, which DuckDB reads. */
record ParquetFile(Path path) implements DataFile {
    /** DuckDB reads longer decimals as doubles. */
    private static final int MOST_DECIMAL_DIGITS = 38;

    /** A folder named like {@code year=2024} must not add a column. */
    String reader() {
        return "read_parquet(" + Embedded.fileArgument(path) + ", hive_partitioning = false)";
    }

    Table describe(Connection connection, Catalog catalog) throws SQLException {
        String file = Embedded.fileArgument(path);
        List<String> tooLong = Jdbc.withResult(
                connection,
                "SELECT name FROM parquet_schema(" + file + ") WHERE precision > " + MOST_DECIMAL_DIGITS,
                rows -> Jdbc.mapAll(rows, row -> row.getString(1)));
        if (!tooLong.isEmpty()) {
            throw new Problem(path + " has decimals of more than " + MOST_DECIMAL_DIGITS
                    + " digits, which cannot be read exactly: " + Names.list(tooLong) + ". Export them as text");
        }
        long rows = Jdbc.withResult(
                connection, "SELECT count(*) FROM " + reader(), result -> result.next() ? result.getLong(1) : 0);
        String relation = reader() + " AS " + Sql.name(name());
        Table.Size size = new Table.Size(rows, FileStamp.of(path).size());
        return new Table(
                TableName.bare(name()),
                Table.Form.FILE,
                relation,
                catalog.columns(connection, relation, List.of()),
                List.of(),
                size,
                List.of());
    }
}
