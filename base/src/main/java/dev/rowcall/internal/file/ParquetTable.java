package dev.rowcall.internal.file;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import dev.rowcall.internal.base.Jdbc;
import dev.rowcall.internal.base.Names;
import dev.rowcall.internal.base.Problem;
import dev.rowcall.internal.base.Sql;
import dev.rowcall.internal.catalog.Column;
import dev.rowcall.internal.catalog.Table;
import dev.rowcall.internal.embedded.Embedded;
import dev.rowcall.internal.file.parquet.Demand;
import dev.rowcall.internal.file.parquet.Footers;
import dev.rowcall.internal.file.parquet.RowSpan;
import dev.rowcall.internal.file.text.FileStamp;
import dev.rowcall.internal.file.text.Location;
import dev.rowcall.internal.source.Catalog;
import dev.rowcall.internal.source.TablePart;
import dev.rowcall.internal.value.Family;
import dev.rowcall.internal.value.Value;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One or more Parquet files, which DuckDB reads. Whatever it would round or convert in silence is settled here. */
final class ParquetTable implements FileContents.Columnar {
    /** DuckDB reads longer decimals as doubles. */
    private static final int MOST_DECIMAL_DIGITS = 38;

    private final List<FilePart> parts;
    private final Map<String, String> partitionTypes;
    private final RowSpan span;
    private final Footers footers = new Footers();
    private @Nullable Settled settled;

    /** How times are read, and the columns that only folders give. */
    private record Settled(String int96, Map<String, String> added) {}

    /** For files that are a whole table, and so settle the types of their folders' columns. */
    ParquetTable(List<FilePart> parts) {
        this(parts, FilePart.partitionTypes(parts), RowSpan.ALL);
    }

    ParquetTable(List<FilePart> parts, Map<String, String> partitionTypes, RowSpan span) {
        this.parts = parts;
        this.partitionTypes = partitionTypes;
        this.span = span;
    }

    Map<String, String> partitionTypes() {
        return partitionTypes;
    }

    private synchronized Settled settle(Connection connection, Catalog catalog) throws SQLException {
        if (settled == null) {
            Footers.fetch(locations(parts));
            checkDecimals(connection);
            Map<String, FilePart> stored = checkColumns(connection, catalog);
            Map<String, String> added = new LinkedHashMap<>(partitionTypes);
            added.keySet().removeIf(stored::containsKey);
            added.keySet().forEach(this::checkFolder);
            settled = new Settled(int96Reading(connection, catalog), added);
        }
        return settled;
    }

    /** The type of DuckDB's that keeps its INT96 times whole. */
    String int96(Connection connection, Catalog catalog) throws SQLException {
        return settle(connection, catalog).int96;
    }

    @Override
    public boolean isAtHand() {
        return parts.get(0).file().copy().isEmpty();
    }

    @Override
    public String outline(Connection connection, Catalog catalog) throws SQLException {
        return select(parts, settle(connection, catalog), span);
    }

    @Override
    public String query(Connection connection, Catalog catalog, Demand demand) throws SQLException {
        String outline = outline(connection, catalog);
        if (isAtHand()) {
            return outline;
        }
        List<FilePart> wanted = admitted(connection, catalog, demand);
        RowSpan rows = span;
        if (demand.limit().isPresent() && span.isAll()) {
            int count = 0;
            for (long found = 0; count < wanted.size() && found < demand.limit().getAsLong(); count++) {
                found += footers.rows(connection, wanted.get(count).file());
            }
            wanted = wanted.subList(0, count);
            rows = count == 1
                            && !footers.schemas(connection, locations(wanted))
                                    .get(0)
                                    .hides(RowSpan.NUMBER)
                    ? new RowSpan(0, demand.limit().getAsLong())
                    : span;
        }
        fetch(connection, wanted, demand.columns(), rows);
        if (wanted.size() == parts.size()) {
            return select(parts, settle(connection, catalog), rows);
        }
        // Some of the files may have narrower types than all of them.
        return "SELECT * FROM (" + outline + ") WHERE false"
                + (wanted.isEmpty()
                        ? ""
                        : " UNION ALL BY NAME (" + select(wanted, settle(connection, catalog), rows) + ")");
    }

    /** DuckDB gives a column that has another's name, or none, a name that starts alike. */
    private void fetch(Connection connection, List<FilePart> files, Optional<Set<String>> columns, RowSpan rows)
            throws SQLException {
        Set<String> names = columns.orElse(Set.of()).stream()
                .flatMap(name ->
                        Stream.of(name, name.replaceFirst("(_\\d+)+$", ""), name.replaceFirst("_\\d+$", ""), ""))
                .collect(Collectors.toCollection(() -> new TreeSet<>(String.CASE_INSENSITIVE_ORDER)));
        footers.fetchValues(
                connection,
                locations(files),
                (schema, position) -> columns.isEmpty()
                        || names.contains(schema.children().get(position).name()),
                rows);
    }

    private List<FilePart> admitted(Connection connection, Catalog catalog, Demand demand) throws SQLException {
        Map<String, String> constants = new HashMap<>();
        settle(connection, catalog).added.forEach((name, type) -> {
            List<@Nullable String> texts = new ArrayList<>();
            parts.stream()
                    .map(part -> part.partition().getOrDefault(name, Value.NULL))
                    .forEach(value -> texts.add(value.isNull() ? null : value.text()));
            constants.put(name, Demand.perFile(texts, type));
        });
        return demand.admit(connection, parts.size(), constants).stream()
                .map(parts::get)
                .toList();
    }

    @Override
    public List<TablePart> split(Connection connection, Catalog catalog, Demand demand, long partBytes)
            throws SQLException {
        List<TablePart> found = new ArrayList<>();
        for (FilePart part : parts) {
            footers.split(connection, part.file(), partBytes)
                    .forEach(rows -> found.add(FileParts.of(part, partitionTypes, rows)));
        }
        return found;
    }

    @Override
    public Table.Size size(Connection connection, Catalog catalog) throws SQLException {
        return new Table.Size(
                Jdbc.withResult(
                        connection,
                        "SELECT sum(num_rows) FROM parquet_file_metadata(" + files(parts) + ")",
                        result -> result.next() ? result.getLong(1) : 0),
                parts.stream()
                        .mapToLong(part -> FileStamp.of(part.file()).size())
                        .sum());
    }

    private static String select(List<FilePart> parts, Settled settled, RowSpan rows) {
        Map<Map<String, Value>, List<FilePart>> partitions = parts.stream()
                .collect(Collectors.groupingBy(FilePart::partition, LinkedHashMap::new, Collectors.toList()));
        List<String> selects = new ArrayList<>();
        partitions.forEach((partition, files) -> selects.add("SELECT *"
                + settled.added.entrySet().stream()
                        .map(column -> ", CAST(" + constant(partition.get(column.getKey())) + " AS " + column.getValue()
                                + ") AS " + Sql.name(column.getKey()))
                        .collect(joining())
                + " FROM " + reader(files, settled.int96) + (rows.isAll() ? "" : " WHERE " + rows.condition())));
        return Sql.balanced(selects, "UNION ALL BY NAME");
    }

    private static List<Location> locations(List<FilePart> parts) {
        return parts.stream().map(FilePart::file).toList();
    }

    private static String constant(@Nullable Value value) {
        return value == null || value.isNull() ? "NULL" : Sql.text(value.text());
    }

    private void checkFolder(String name) {
        for (FilePart part : parts) {
            if (!part.partition().containsKey(name)) {
                throw part.lacks(
                        name,
                        parts.stream()
                                .filter(other -> other.partition().containsKey(name))
                                .findFirst()
                                .orElse(part));
            }
        }
    }

    private static String files(List<FilePart> parts) {
        return Footers.argument(locations(parts));
    }

    private static String reader(List<FilePart> parts, String int96) {
        return "read_parquet(" + files(parts) + ", hive_partitioning = false, union_by_name = " + (parts.size() > 1)
                + ", int96_as = " + Sql.text(int96) + ")";
    }

    private void checkDecimals(Connection connection) throws SQLException {
        List<String> tooLong = schemaNames(connection, "precision > " + MOST_DECIMAL_DIGITS);
        if (!tooLong.isEmpty()) {
            throw Problem.unsupported(parts.get(0).file() + " has decimals of more than " + MOST_DECIMAL_DIGITS
                    + " digits, which cannot be read exactly: " + Names.list(tooLong) + ". Export them as text");
        }
    }

    private List<String> schemaNames(Connection connection, String condition) throws SQLException {
        String sql =
                "SELECT DISTINCT name FROM parquet_schema(" + files(parts) + ") WHERE " + condition + " ORDER BY 1";
        try {
            return Jdbc.withResult(connection, sql, rows -> Jdbc.mapAll(rows, row -> row.getString(1)));
        } catch (SQLException e) {
            SQLException reason = Embedded.explained(connection, sql, e);
            throw String.valueOf(reason.getMessage()).contains("MAP_KEY_VALUE requires two children")
                    ? new SQLException(
                            "it has a column of the type MAP with keys and no values, and DuckDB then reads none of it. Export that column as a list",
                            reason)
                    : reason;
        }
    }

    /** DuckDB would fill a missing column with NULL, and round one of two unlike types. Gives a part for each column. */
    private Map<String, FilePart> checkColumns(Connection connection, Catalog catalog) throws SQLException {
        Map<String, FilePart> firstWith = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        Map<String, Column> typed = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        if (parts.size() == 1 && parts.get(0).partition().isEmpty()) {
            return firstWith;
        }
        for (FilePart part : parts) {
            Set<String> absent = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
            absent.addAll(firstWith.keySet());
            for (Column column : catalog.columns(connection, reader(List.of(part), "timestamp"), List.of())) {
                if (!absent.remove(column.name()) && !part.equals(parts.get(0))) {
                    throw parts.get(0).lacks(column.name(), part);
                }
                firstWith.putIfAbsent(column.name(), part);
                Column known =
                        column.declared().equals(FileParts.NO_TYPE) ? null : typed.putIfAbsent(column.name(), column);
                if (known != null
                        && !known.declared().equals(column.declared())
                        && !(known.family() == Family.INTEGER && column.family() == Family.INTEGER)) {
                    throw Problem.data("The column " + column.name() + " is " + column.declared() + " in " + part.file()
                            + " and " + known.declared()
                            + " in the files before it. The files of one table need the same types");
                }
            }
            if (!absent.isEmpty()) {
                throw part.lacks(absent.iterator().next(), parts.get(0));
            }
        }
        return firstWith;
    }

    /** INT96 holds nanoseconds in any year, and each of DuckDB's timestamps gives up one of the two. */
    private String int96Reading(Connection connection, Catalog catalog) throws SQLException {
        if (schemaNames(connection, "type = 'INT96'").isEmpty()) {
            return "timestamp";
        }
        List<Column> times = new ArrayList<>(catalog.columns(connection, reader(parts, "timestamp_ns"), List.of()));
        times.removeAll(catalog.columns(connection, reader(parts, "timestamp"), List.of()));
        fetch(connection, parts, Optional.of(times.stream().map(Column::name).collect(toSet())), span);
        // DuckDB misreads the days of such a time, and in the next step it would crash.
        if (anyMatches(connection, times, "timestamp", "\\d{5}-\\d\\d-")) {
            throw Problem.unsupported(
                    parts.get(0).file() + " has INT96 times past the year 9999, which cannot be read exactly: "
                            + Names.list(times.stream().map(Column::name).toList())
                            + ". Export them as text or with microseconds");
        }
        if (!anyMatches(connection, times, "struct", ":\\d\\d\\.\\d{7}")) {
            return "timestamp";
        }
        if (anyMatches(connection, times, "timestamp_ns", "infinity")) {
            throw Problem.unsupported(parts.get(0).file()
                    + " has INT96 times with nanoseconds, and others outside the years 1678 to 2261,"
                    + " which cannot be read exactly together. Export them as text or with microseconds");
        }
        return "timestamp_ns";
    }

    private boolean anyMatches(Connection connection, List<Column> columns, String int96, String pattern)
            throws SQLException {
        String condition = columns.stream()
                .map(column -> " OR regexp_matches(CAST(" + Sql.name(column.name()) + " AS VARCHAR), "
                        + Sql.text(pattern) + ")")
                .collect(joining());
        return Jdbc.withResult(
                connection,
                "SELECT 1 FROM " + reader(parts, int96) + " WHERE " + span.condition() + " AND (false" + condition
                        + ") LIMIT 1",
                ResultSet::next);
    }
}
