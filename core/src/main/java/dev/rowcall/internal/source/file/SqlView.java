package dev.rowcall.internal.source.file;

import dev.rowcall.internal.base.Jdbc;
import dev.rowcall.internal.base.Problem;
import dev.rowcall.internal.base.Resources;
import dev.rowcall.internal.base.Sql;
import dev.rowcall.internal.embedded.Embedded;
import dev.rowcall.internal.source.Connections;
import dev.rowcall.internal.source.JdbcSource;
import dev.rowcall.internal.source.Origin;
import dev.rowcall.internal.source.Source;
import dev.rowcall.internal.source.Table;
import dev.rowcall.internal.source.duckdb.DuckDbDialect;
import java.sql.SQLException;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import org.duckdb.DuckDBConnection;

/** A place's files as tables of a private DuckDB, for Parquet and for whatever needs SQL. */
final class SqlView implements AutoCloseable {
    private final DuckDBConnection root;
    private final JdbcSource source;
    private final Set<DataFile> loaded = new HashSet<>();

    SqlView(Origin origin, Resources resources) {
        try {
            root = Embedded.open(resources.sharedBy(4));
        } catch (SQLException e) {
            throw Problem.of("Cannot start DuckDB to read " + origin.label(), e);
        }
        source = new JdbcSource(origin, new DuckDbDialect(), new Connections.Owned(root::duplicate, Optional.of(root)));
    }

    Source source() {
        return source;
    }

    synchronized Table describe(ParquetFile file) {
        try {
            return file.describe(root, source.dialect().catalog());
        } catch (SQLException e) {
            throw Problem.of("Cannot read " + file.path(), e);
        }
    }

    /** Makes a file known under its names. */
    synchronized void load(DataFile file) {
        if (loaded.contains(file)) {
            return;
        }
        try {
            String query = file instanceof TextTable text
                    ? new TextLoader(text).load(root, "text_" + loaded.size())
                    : "SELECT * FROM " + ((ParquetFile) file).reader();
            for (String alias : file.aliases()) {
                Jdbc.execute(root, "CREATE VIEW IF NOT EXISTS " + Sql.name(alias) + " AS " + query);
            }
        } catch (SQLException e) {
            throw Problem.of("Cannot load " + file.path() + " for SQL", e);
        }
        loaded.add(file);
    }

    @Override
    public void close() {
        source.close();
    }
}
