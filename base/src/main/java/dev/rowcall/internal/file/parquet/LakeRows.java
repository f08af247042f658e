package dev.rowcall.internal.file.parquet;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import dev.rowcall.internal.base.Digests;
import dev.rowcall.internal.base.Parallel;
import dev.rowcall.internal.base.Problem;
import dev.rowcall.internal.base.Sql;
import dev.rowcall.internal.catalog.Table;
import dev.rowcall.internal.file.text.Location;
import dev.rowcall.internal.lake.Deletion;
import dev.rowcall.internal.lake.LakeField;
import dev.rowcall.internal.lake.LakeFile;
import dev.rowcall.internal.lake.LakeVersion;
import dev.rowcall.internal.source.ImmutableFiles;
import dev.rowcall.internal.storage.Storage;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The rows of a version of a Delta or Iceberg table, as SQL over its Parquet files that any DuckDB can run. */
public final class LakeRows {

    private static final String FILE_INDEX = "file_index";

    private final LakeVersion version;
    private final Storage storage;
    private final Footers footers = new Footers();
    private final Map<String, Location> located = new ConcurrentHashMap<>();
    private final RemovedRows removed;

    /** Files that one reader can take together. */
    private record Layout(SchemaNode schema, Set<Integer> constants, Set<Deletion.Matching> matching) {}

    public LakeRows(LakeVersion version, Storage own) {
        this.version = version;
        this.storage = own.with(version.access());
        this.removed = new RemovedRows(storage);
    }

    public LakeVersion version() {
        return version;
    }

    public List<Integer> allFiles() {
        return IntStream.range(0, version.files().size()).boxed().toList();
    }

    private List<LakeFile> files(List<Integer> positions) {
        return positions.stream().map(version.files()::get).toList();
    }

    private List<Location> locate(List<String> addresses) {
        return Parallel.map(
                addresses,
                Storage.isInBucket(addresses.isEmpty() ? "" : addresses.get(0)) ? Storage.REQUESTS_AT_ONCE : 1,
                address -> {
                    if (!located.containsKey(address)) {
                        located.put(address, Location.of(storage.require(address), storage));
                    }
                    return requireNonNull(located.get(address));
                },
                () -> {});
    }

    private List<Location> locateFiles(List<Integer> positions) {
        return locate(files(positions).stream().map(LakeFile::address).toList());
    }

    /** A query that has the columns, and no row. */
    public String empty() {
        return version.columns().stream()
                .map(field -> "CAST(NULL AS " + field.type().sql() + ") AS " + Sql.name(field.name()))
                .collect(joining(", ", "SELECT ", " WHERE false"));
    }

    /** The rows are guessed from the largest file. */
    public Table.Size size(Connection connection, List<Integer> positions) throws SQLException {
        long bytes = files(positions).stream().mapToLong(LakeFile::bytes).sum();
        Optional<LakeFile> largest = files(positions).stream().max(Comparator.comparingLong(LakeFile::bytes));
        return bytes == 0
                ? Table.Size.UNKNOWN
                : new Table.Size(
                        (long) ((double) bytes
                                / largest.orElseThrow().bytes()
                                * footers.rows(
                                        connection,
                                        locate(List.of(largest.get().address())).get(0))),
                        bytes);
    }

    /** Two files with the same text give the same rows in these columns, whatever the columns are called. */
    public List<String> fingerprints(List<String> columns) {
        Map<String, LakeField> byName =
                version.columns().stream().collect(toMap(LakeField::name, field -> field.named("")));
        List<LakeField> fields = columns.stream().map(byName::get).toList();
        String reading =
                Digests.of(version.access().getOrDefault("s3.endpoint", "") + " " + version.byId() + " " + fields);
        return version.files().stream()
                .map(file -> String.join(
                        "\0",
                        reading,
                        file.address(),
                        Long.toString(file.bytes()),
                        file.deletions().stream()
                                .map(Deletion::identity)
                                .sorted()
                                .collect(joining("\0")),
                        fields.stream()
                                .map(field -> file.constants().containsKey(field.id())
                                        ? Demand.perFile(
                                                Collections.singletonList(
                                                        file.constants().get(field.id())),
                                                "")
                                        : "")
                                .collect(joining("\0"))))
                .toList();
    }

    /** The positions of the files that may hold rows that meet the conditions. */
    public List<Integer> admitted(Connection connection, Demand demand, List<Integer> positions) {
        if (demand.conditions().isEmpty() || positions.isEmpty()) {
            return positions;
        }
        List<LakeFile> files = files(positions);
        Map<String, String> constants = new HashMap<>();
        version.columns().stream()
                .filter(field ->
                        files.stream().allMatch(file -> file.constants().containsKey(field.id())))
                .forEach(field -> constants.put(field.name(), constant(field, files)));
        return demand.admit(connection, files.size(), constants).stream()
                .map(positions::get)
                .toList();
    }

    private static String constant(LakeField field, List<LakeFile> files) {
        List<@Nullable String> texts = new ArrayList<>();
        files.forEach(file -> texts.add(file.constants().get(field.id())));
        return Demand.perFile(texts, field.type().sql());
    }

    /** A query for the demanded rows of these files, once all that it needs is on this machine. */
    public String query(Connection connection, Demand demand, List<Integer> positions, RowSpan rows)
            throws SQLException {
        List<Integer> admitted = admitted(connection, demand, positions);
        if (demand.limit().isPresent() && rows.isAll()) {
            long limit = demand.limit().getAsLong();
            long found = 0;
            for (int i = 0; i < admitted.size(); i++) {
                Location file = locateFiles(admitted.subList(i, i + 1)).get(0);
                boolean whole = version.files().get(admitted.get(i)).deletions().isEmpty();
                found += whole ? footers.rows(connection, file) : 0;
                if (found >= limit) {
                    boolean cut = i == 0
                            && !footers.schemas(connection, List.of(file))
                                    .get(0)
                                    .hides(RowSpan.NUMBER);
                    return select(
                            connection, demand, admitted.subList(0, i + 1), cut ? new RowSpan(0, limit) : rows, false);
                }
            }
        }
        return select(connection, demand, admitted, rows, false);
    }

    /** The same with the column {@link ImmutableFiles#FILE}. */
    public String numbered(Connection connection, Demand demand, List<Integer> positions) throws SQLException {
        List<Integer> admitted = admitted(connection, demand, positions);
        return admitted.isEmpty()
                ? "SELECT *, 0 AS " + ImmutableFiles.FILE + " FROM (" + empty() + ")"
                : select(connection, demand, admitted, RowSpan.ALL, true);
    }

    private String select(Connection connection, Demand demand, List<Integer> positions, RowSpan rows, boolean numbered)
            throws SQLException {
        List<SchemaNode> schemas = footers.schemas(connection, locateFiles(positions));
        Map<Layout, List<Integer>> groups = new LinkedHashMap<>();
        for (int i = 0; i < positions.size(); i++) {
            LakeFile file = version.files().get(positions.get(i));
            Set<Deletion.Matching> matching = file.deletions().stream()
                    .filter(Deletion.Matching.class::isInstance)
                    .map(Deletion.Matching.class::cast)
                    .collect(toSet());
            groups.computeIfAbsent(
                            new Layout(schemas.get(i), file.constants().keySet(), matching),
                            unused -> new ArrayList<>())
                    .add(positions.get(i));
        }
        List<String> selects = new ArrayList<>();
        for (Map.Entry<Layout, List<Integer>> group : groups.entrySet()) {
            selects.add(selectAlike(connection, demand, group.getKey(), group.getValue(), rows, numbered));
        }
        return selects.isEmpty() ? empty() : Sql.balanced(selects, "UNION ALL");
    }

    private String selectAlike(
            Connection connection,
            Demand demand,
            Layout layout,
            List<Integer> positions,
            RowSpan rows,
            boolean numbered)
            throws SQLException {
        List<LakeFile> files = files(positions);
        List<Location> locations = locateFiles(positions);
        Projection projection =
                new Projection(layout.schema, version.byId(), locations.get(0).label());
        projection.checkFindable(version.columns());
        Function<LakeField, String> value =
                field -> layout.constants.contains(field.id()) ? constant(field, files) : projection.column(field);

        Set<Integer> read = Stream.concat(
                        version.columns().stream().filter(field -> demand.needs(field.name())),
                        layout.matching.stream().flatMap(deletion -> deletion.fields().stream()))
                .filter(field -> !layout.constants.contains(field.id()))
                .flatMap(field -> projection.position(field).stream().boxed())
                .collect(toSet());
        footers.fetchValues(connection, locations, (schema, position) -> read.contains(position), rows);

        StringBuilder joins = new StringBuilder();
        Optional<Path> positional = removed.write(connection, files, this::locate);
        positional.ifPresent(list -> joins.append(" ANTI JOIN ")
                .append(RemovedRows.reader(list))
                .append(" removed ON removed.file = stored.file_index AND removed.number = stored." + RowSpan.NUMBER));
        int count = 0;
        for (Map.Entry<List<LakeField>, List<Deletion.Matching>> alike : layout.matching.stream()
                .collect(groupingBy(Deletion.Matching::fields))
                .entrySet()) {
            List<LakeField> fields = alike.getKey();
            String name = "matching" + count++;
            joins.append(" ANTI JOIN (")
                    .append(keysOf(connection, fields, alike.getValue()))
                    .append(") ")
                    .append(name)
                    .append(" ON ")
                    .append(IntStream.range(0, fields.size())
                            .mapToObj(i ->
                                    "(" + value.apply(fields.get(i)) + ") IS NOT DISTINCT FROM " + name + ".key" + i)
                            .collect(joining(" AND ")));
        }
        for (String added : List.of(FILE_INDEX, RowSpan.NUMBER)) {
            if (layout.schema.hides(added)
                    && (positional.isPresent()
                            || (added.equals(FILE_INDEX) && (numbered || !layout.constants.isEmpty())))) {
                throw Problem.unsupported(locations.get(0) + " has a column named " + added
                        + ", a name that Rowcall needs to read this table. Rewrite the table with another");
            }
        }
        List<@Nullable String> numbers = new ArrayList<>();
        positions.forEach(position -> numbers.add(position.toString()));
        // Inside, the table's own names would hide those that the expressions use.
        List<String> values =
                new ArrayList<>(version.columns().stream().map(value).toList());
        List<String> names = new ArrayList<>(
                version.columns().stream().map(field -> Sql.name(field.name())).toList());
        if (numbered) {
            values.add(Demand.perFile(numbers, "INTEGER"));
            names.add(ImmutableFiles.FILE);
        }
        return "SELECT * FROM (SELECT " + String.join(", ", values) + " FROM " + projection.reader(locations) + joins
                + " WHERE " + rows.condition() + ") own(" + String.join(", ", names) + ")";
    }

    /** A query for what equality deletes hold. */
    private String keysOf(Connection connection, List<LakeField> fields, List<Deletion.Matching> deletions)
            throws SQLException {
        List<Location> files = locate(
                deletions.stream().map(Deletion.Matching::address).sorted().toList());
        List<SchemaNode> schemas = footers.schemas(connection, files);
        footers.fetchValues(connection, files, (schema, position) -> true, RowSpan.ALL);
        List<String> selects = new ArrayList<>();
        IntStream.range(0, files.size())
                .boxed()
                .collect(groupingBy(schemas::get, Collectors.mapping(files::get, Collectors.toList())))
                .forEach((schema, alike) -> {
                    Projection projection =
                            new Projection(schema, version.byId(), alike.get(0).label());
                    if (fields.stream()
                            .anyMatch(field -> projection.position(field).isEmpty())) {
                        throw Problem.data(
                                alike.get(0) + " lacks a column by which it should delete rows. Compact the table");
                    }
                    selects.add(IntStream.range(0, fields.size())
                            .mapToObj(i -> projection.column(fields.get(i)) + " AS key" + i)
                            .collect(joining(", ", "SELECT ", " FROM " + projection.reader(alike))));
                });
        return Sql.balanced(selects, "UNION ALL");
    }

    /** The version with one file, in a form that another process can read without the table's library. */
    public LakeVersion alone(int position) {
        LakeFile file = version.files().get(position);
        return version.with(List.of(new LakeFile(
                file.address(),
                file.bytes(),
                file.constants(),
                file.deletions().stream().map(LakeRows::loaded).toList())));
    }

    private static Deletion loaded(Deletion deletion) {
        if (!(deletion instanceof Deletion.Marked marked)) {
            return deletion;
        }
        BitSet rows = new BitSet();
        LongStream.of(marked.positions().read()).forEach(number -> rows.set(Math.toIntExact(number)));
        return new Deletion.Marked(
                marked.identity(), () -> rows.stream().asLongStream().toArray());
    }

    public List<RowSpan> split(Connection connection, int position, long partBytes) throws SQLException {
        return version.files().get(position).bytes() / 2 < partBytes
                ? List.of(RowSpan.ALL)
                : footers.split(connection, locateFiles(List.of(position)).get(0), partBytes);
    }
}
