package dev.rowcall.internal.file;

import dev.rowcall.internal.catalog.Table;
import dev.rowcall.internal.file.parquet.Demand;
import dev.rowcall.internal.file.text.TextTable;
import dev.rowcall.internal.source.Catalog;
import dev.rowcall.internal.source.TablePart;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;

/** The rows of a table that is kept in files. */
sealed interface FileContents {
    /** Rows that Java reads. */
    record Text(TextTable table) implements FileContents {}

    /** Rows that DuckDB reads. Each query is one that any DuckDB can run. */
    sealed interface Columnar extends FileContents permits ParquetTable, LakeTable {
        /** A query that has the columns. It can be run only if the rows are {@link #isAtHand at hand}. */
        String outline(Connection connection, Catalog catalog) throws SQLException;

        boolean isAtHand();

        Table.Size size(Connection connection, Catalog catalog) throws SQLException;

        /** A query for the demanded rows and columns, and maybe more. What it needs is fetched first. */
        String query(Connection connection, Catalog catalog, Demand demand) throws SQLException;

        /** As {@link Source#parts}. */
        List<TablePart> split(Connection connection, Catalog catalog, Demand demand, long partBytes)
                throws SQLException;
    }
}
