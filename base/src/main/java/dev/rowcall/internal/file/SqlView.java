package dev.rowcall.internal.file;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.rowcall.internal.base.Jdbc;
import dev.rowcall.internal.base.Problem;
import dev.rowcall.internal.base.Resources;
import dev.rowcall.internal.base.Sql;
import dev.rowcall.internal.catalog.Column;
import dev.rowcall.internal.catalog.Table;
import dev.rowcall.internal.duckdb.DuckDbDialect;
import dev.rowcall.internal.embedded.Embedded;
import dev.rowcall.internal.file.parquet.Demand;
import dev.rowcall.internal.jdbc.Connections;
import dev.rowcall.internal.jdbc.JdbcSource;
import dev.rowcall.internal.source.Catalog;
import dev.rowcall.internal.source.Origin;
import dev.rowcall.internal.source.Source;
import dev.rowcall.internal.value.Kind;
import dev.rowcall.internal.value.Reading;
import dev.rowcall.internal.value.RuleList;
import dev.rowcall.internal.value.SideReading;
import dev.rowcall.internal.value.SpellingHints;
import dev.rowcall.internal.value.TableReading;
import dev.rowcall.internal.value.Value;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.duckdb.DuckDBConnection;

/** A place's files as tables of a private DuckDB, for Parquet and for whatever needs SQL. */
final class SqlView implements AutoCloseable {
    private final DuckDBConnection root;
    private final JdbcSource source;
    private final SqlNames names;
    private final SpellingHints hints;
    private final RuleList rules;
    private final Map<FileTable, FileContents> loaded = new HashMap<>();
    private final Map<FileTable, TextLoader> loaders = new HashMap<>();
    private final Map<List<Object>, String> paired = new HashMap<>();
    private int tablesMade;

    SqlView(Origin origin, SqlNames names, SpellingHints hints, RuleList rules, Resources resources) {
        try {
            root = Embedded.open(resources.sharedBy(4));
            // The copy of an object gains bytes between two reads, and a cache would keep its holes.
            Jdbc.execute(root, "SET GLOBAL enable_external_file_cache = false");
        } catch (SQLException e) {
            throw Problem.of("Cannot start DuckDB to read " + origin.label(), e);
        }
        this.source =
                new JdbcSource(origin, new DuckDbDialect(), new Connections.Owned(root::duplicate, Optional.of(root)));
        this.names = names;
        this.hints = hints;
        this.rules = rules;
    }

    void confine(List<Path> files, List<Path> folders) {
        try {
            Embedded.confine(root, files, folders);
        } catch (SQLException e) {
            throw Problem.of("Cannot limit DuckDB to " + source.origin().label(), e);
        }
    }

    Source source() {
        return source;
    }

    /** Unless its rows are at hand, its relation has a name in their place. */
    synchronized Table describe(FileTable table) {
        FileContents.Columnar contents = (FileContents.Columnar) table.contents();
        return ask(table, (connection, catalog) -> {
            String outline = "(" + contents.outline(connection, catalog) + ")";
            return new Table(
                    table.name(),
                    Table.Form.FILE,
                    (contents.isAtHand() ? outline : names.withText(table)) + " AS "
                            + Sql.name(table.name().name()),
                    catalog.columns(connection, outline, List.of()),
                    List.of(),
                    contents.size(connection, catalog),
                    List.of());
        });
    }

    /** Work on a table's files that needs DuckDB. */
    interface Question<T> {
        T answer(Connection connection, Catalog catalog) throws SQLException;
    }

    /** On a connection of its own, since it may take as long as a download. */
    <T> T ask(FileTable table, Question<T> question) {
        try (Connection connection = root.duplicate()) {
            return question.answer(connection, source.requireSql().catalog());
        } catch (SQLException e) {
            throw Problem.of("Cannot read " + table.label(), e);
        }
    }

    /** Makes a table known under its names, as it is now. */
    synchronized void load(FileTable table) {
        FileContents contents = table.contents();
        if (contents.equals(loaded.get(table))) {
            return;
        }
        try {
            String query;
            if (contents instanceof FileContents.Text text) {
                TextLoader loader = fill(table, text, new TableReading(Map.of(), rules));
                loaders.put(table, loader);
                query = loader.understood();
            } else {
                query = ((FileContents.Columnar) contents)
                        .query(root, source.requireSql().catalog(), Demand.EVERYTHING);
            }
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

    /** A relation for a text table's columns both as they are read in one pair and as the file holds them. */
    synchronized String withText(FileTable table, FileContents.Text text, TableReading readings) {
        return paired.computeIfAbsent(List.of(text, readings), unused -> {
            try {
                return "(" + fill(table, text, readings).withText() + ")";
            } catch (SQLException e) {
                throw Problem.of("Cannot load " + table.label() + " for SQL", e);
            }
        });
    }

    private TextLoader fill(FileTable table, FileContents.Text text, TableReading given) throws SQLException {
        List<SideReading> readings =
                new LoneReadings(table.name().name(), text.table(), given.rules(), hints).completing(given.known());
        TextLoader loader = new TextLoader(text.table(), readings, "rowcall_" + tablesMade++);
        loader.load(root);
        return loader;
    }

    /** For each column of a query whose tables are loaded, its type if it is a file's column. */
    synchronized List<Optional<QueriedColumn>> passedOn(String query, int width) {
        try {
            return QueryOrigins.of(root, query, width, names).stream()
                    .map(this::passedOn)
                    .toList();
        } catch (SQLException e) {
            throw Problem.of("Cannot run the query on " + source.origin().label(), e);
        }
    }

    /** Columns of several files count only if they are all read alike. */
    private Optional<QueriedColumn> passedOn(Set<QueryOrigins.FileColumn> origins) {
        Function<QueryOrigins.FileColumn, TextLoader> loader = origin -> requireNonNull(loaders.get(origin.table()));
        List<Reading> readings = origins.stream()
                .map(origin -> loader.apply(origin).reading(origin.column()))
                .toList();
        long ways = readings.stream()
                .map(reading -> List.of(
                        reading.kind(),
                        reading.spellings().source(),
                        reading.provenance().media()))
                .distinct()
                .count();
        if (ways != 1) {
            return Optional.empty();
        }
        boolean asItIs = readings.get(0).kind() == Kind.TEXT
                && !readings.get(0).provenance().media().source().hasTypedValues();
        String spellings = origins.stream()
                .filter(origin -> !asItIs
                        && !loader.apply(origin)
                                .reading(origin.column())
                                .evidence()
                                .noValues())
                .map(origin -> loader.apply(origin).spellings(origin.column()))
                .collect(joining(" UNION ALL "));
        return Optional.of(new QueriedColumn(List.copyOf(origins), spellings));
    }

    /** A query cannot say which spelling a value came from, so all of a value's spellings must count as one. */
    synchronized void checkOneSpelling(Column column, QueriedColumn type, SideReading reading) {
        String sql = "SELECT min(rowcall_text), unnest(list(DISTINCT rowcall_text)) FROM (" + type.spellings()
                + ") GROUP BY rowcall_value HAVING min(rowcall_text) <> max(rowcall_text)";
        try {
            Jdbc.withResult(root, sql, rows -> {
                while (rows.next()) {
                    Value first = TextLoader.restored(column, new Value.Text(rows.getString(1)));
                    if (reading.tellsApart(first, TextLoader.restored(column, new Value.Text(rows.getString(2))))) {
                        String name = type.origins().get(0).column().name();
                        throw Problem.data("The column " + name + " of " + type.file()
                                + " spells one value in two ways, which a query takes for the same. Give --type " + name
                                + "=text");
                    }
                }
                return true;
            });
        } catch (SQLException e) {
            throw Problem.of("Cannot run the query on " + source.origin().label(), e);
        }
    }

    @Override
    public void close() {
        source.close();
    }
}
