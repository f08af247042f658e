package dev.rowcall.internal.source.file;

import dev.rowcall.internal.base.Jdbc;
import dev.rowcall.internal.base.Problem;
import dev.rowcall.internal.base.Resources;
import dev.rowcall.internal.base.Sql;
import dev.rowcall.internal.embedded.Embedded;
import dev.rowcall.internal.source.Catalog;
import dev.rowcall.internal.source.Connections;
import dev.rowcall.internal.source.JdbcSource;
import dev.rowcall.internal.source.Origin;
import dev.rowcall.internal.source.Source;
import dev.rowcall.internal.source.Table;
import dev.rowcall.internal.source.duckdb.DuckDbDialect;
import dev.rowcall.internal.value.SpellingHints;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.duckdb.DuckDBConnection;

/** A place's files as tables of a private DuckDB, for Parquet and for whatever needs SQL. */
final class SqlView implements AutoCloseable {
    private final DuckDBConnection root;
    private final JdbcSource source;
    private final SqlNames names;
    private final SpellingHints hints;
    private final Map<FileTable, Contents> loaded = new HashMap<>();

    SqlView(Origin origin, SqlNames names, SpellingHints hints, Resources resources) {
        try {
            root = Embedded.open(resources.sharedBy(4));
        } catch (SQLException e) {
            throw Problem.of("Cannot start DuckDB to read " + origin.label(), e);
        }
        this.source =
                new JdbcSource(origin, new DuckDbDialect(), new Connections.Owned(root::duplicate, Optional.of(root)));
        this.names = names;
        this.hints = hints;
    }

    void confine(List<Path> files) {
        try {
            Embedded.confine(root, files);
        } catch (SQLException e) {
            throw Problem.of("Cannot limit DuckDB to " + source.origin().label(), e);
        }
    }

    Source source() {
        return source;
    }

    /** Describes a Parquet table by a relation that any DuckDB can read. */
    synchronized Table describe(FileTable table, List<String> notes) {
        ParquetTable parquet = (ParquetTable) table.contents();
        Catalog catalog = source.dialect().catalog();
        try {
            String relation = "(" + parquet.query(root, catalog) + ") AS "
                    + Sql.name(table.name().name());
            long rows = Jdbc.withResult(
                    root, "SELECT count(*) FROM " + relation, result -> result.next() ? result.getLong(1) : 0);
            return new Table(
                    table.name(),
                    Table.Form.FILE,
                    relation,
                    catalog.columns(root, relation, List.of()),
                    List.of(),
                    new Table.Size(rows, parquet.bytes()),
                    notes);
        } catch (SQLException e) {
            throw Problem.of("Cannot read " + table.label(), e);
        }
    }

    /** Makes a table known under its names, as it is now. */
    synchronized void load(FileTable table) {
        Contents contents = table.contents();
        if (contents.equals(loaded.get(table))) {
            return;
        }
        try {
            String query = contents instanceof Contents.Text text
                    ? new TextLoader(text.table(), hints).load(root, names.storage(table), names.withText(table))
                    : ((ParquetTable) contents).query(root, source.dialect().catalog());
            for (List<String> alias : names.of(table)) {
                String schema = "memory." + Sql.name(alias.size() == 1 ? "main" : alias.get(0));
                Jdbc.execute(root, "CREATE SCHEMA IF NOT EXISTS " + schema);
                Jdbc.execute(
                        root,
                        "CREATE OR REPLACE VIEW " + schema + "." + Sql.name(alias.get(alias.size() - 1)) + " AS "
                                + query);
            }
        } catch (SQLException e) {
            throw Problem.of("Cannot load " + table.label() + " for SQL", e);
        }
        loaded.put(table, contents);
    }

    @Override
    public void close() {
        source.close();
    }
}
