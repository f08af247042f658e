package dev.rowcall.internal.file;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.rowcall.internal.base.Digests;
import dev.rowcall.internal.base.Problem;
import dev.rowcall.internal.base.Resources;
import dev.rowcall.internal.base.Sql;
import dev.rowcall.internal.catalog.Table;
import dev.rowcall.internal.catalog.TableName;
import dev.rowcall.internal.duckdb.DuckDbDialect;
import dev.rowcall.internal.file.parquet.Demand;
import dev.rowcall.internal.file.parquet.RowSpan;
import dev.rowcall.internal.file.text.Location;
import dev.rowcall.internal.file.text.TextTable;
import dev.rowcall.internal.option.DiffOptions;
import dev.rowcall.internal.source.Dialect;
import dev.rowcall.internal.source.EmbeddedScan;
import dev.rowcall.internal.source.FileEditor;
import dev.rowcall.internal.source.ImmutableFiles;
import dev.rowcall.internal.source.LineScan;
import dev.rowcall.internal.source.Origin;
import dev.rowcall.internal.source.Scan;
import dev.rowcall.internal.source.Snapshot;
import dev.rowcall.internal.source.Source;
import dev.rowcall.internal.source.SourceRequest;
import dev.rowcall.internal.source.TablePart;
import dev.rowcall.internal.source.Visibility;
import dev.rowcall.internal.storage.Storage;
import dev.rowcall.internal.value.Medium;
import dev.rowcall.internal.value.RuleList;
import dev.rowcall.internal.value.SpellingHints;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/** A place made of files. Text is read by Java; DuckDB starts only for Parquet, or when SQL is needed. */
final class FileSource implements Source {
    private final Origin origin;
    private final FileListing listing;
    private final Map<TableName, FileTable> tables = new LinkedHashMap<>();
    private final SqlNames names;
    private final Resources resources;
    private final boolean confined;

    /** Those that a screen reads past any snapshot. */
    private final Set<FileTable> handedOver = ConcurrentHashMap.newKeySet();

    private final RuleList rules;

    private final FileQueries queries;

    /** Some files of a lake table, by the name that stands for them in a relation. */
    private final Map<String, LakeTable> narrowed = new ConcurrentHashMap<>();

    private final Storage storage;

    FileSource(Origin origin, FileListing found, SpellingHints hints, SourceRequest place, Storage storage) {
        this.storage = storage;
        this.confined = place.options().has(DiffOptions.OWN_FILES_ONLY);
        this.origin = origin;
        this.listing = found.versioned(place, origin.label());
        this.names = new SqlNames(listing.tables());
        this.rules = RuleList.of(place.options()).forReading();
        this.resources = place.resources();
        this.queries = new FileQueries(origin, names, this::confine, hints, resources);
        for (FileTable table : listing.tables()) {
            if (tables.put(table.name(), table) != null) {
                throw Problem.data(
                        origin.label() + " has two tables named " + table.name().label() + ". Rename one");
            }
        }
    }

    @Override
    public Origin origin() {
        return origin;
    }

    @Override
    public Optional<Dialect> dialect() {
        return Optional.of(new DuckDbDialect());
    }

    @Override
    public List<TableName> tables() {
        return List.copyOf(tables.keySet());
    }

    @Override
    public Table describe(TableName name) {
        FileTable table = table(name);
        if (table.contents() instanceof FileContents.Text text) {
            String relation = names.withText(table) + " AS " + Sql.name(name.name());
            return new Table(
                    name,
                    Table.Form.FILE,
                    relation,
                    text.table().columns(),
                    List.of(),
                    text.table().size(),
                    text.table().warnings());
        }
        return queries.view(rules).describe(table);
    }

    List<String> leftOut(Table table) {
        // What is said of the place as a whole is said once, with its first table.
        boolean first =
                tables.keySet().stream().filter(TableName::listed).limit(1).anyMatch(table.name()::equals);
        return Stream.concat(
                        first ? listing.leftOut().stream() : Stream.empty(),
                        texts(filesOf(table)).flatMap(text -> text.leftOut().stream()))
                .toList();
    }

    static Stream<TextTable> texts(List<FileTable> files) {
        return files.stream()
                .flatMap(file ->
                        file.contents() instanceof FileContents.Text text ? Stream.of(text.table()) : Stream.empty());
    }

    SqlNames names() {
        return names;
    }

    Set<FileTable> handedOver() {
        return handedOver;
    }

    boolean isQuery(Table table) {
        return queries.of(table).isPresent();
    }

    List<FileTable> filesOf(Table table) {
        return queries.of(table).map(FileQueries.Query::files).orElseGet(() -> List.of(table(table.name())));
    }

    SqlView viewFor(Table table) {
        return queries.of(table).map(FileQueries.Query::view).orElseGet(() -> queries.view(rules));
    }

    private FileTable table(TableName name) {
        return requireNonNull(tables.get(name));
    }

    @Override
    public Table describeQuery(String sql, RuleList given) {
        return queries.describe(sql, given);
    }

    @Override
    public String version(Table table) {
        List<FileTable> files = filesOf(table);
        return files.stream()
                        .allMatch(file -> file.paths().size() == file.files().size() && !file.isLake())
                ? Digests.ofStamps(
                        files.stream().flatMap(file -> file.paths().stream()).toList())
                : Digests.of(files.stream().map(FileTable::version).collect(joining("\n")));
    }

    @Override
    public void catchUp(Table table) {
        filesOf(table).forEach(FileTable::catchUp);
    }

    @Override
    public Optional<ImmutableFiles> immutableFiles(Scan scan) {
        if (scan.table().form() != Table.Form.FILE
                || (confined && !scan.conditions().isEmpty())
                || Demand.of(scan).columns().isEmpty()) {
            return Optional.empty();
        }
        FileTable table = table(scan.table().name());
        return table.contents() instanceof LakeTable lake
                ? Optional.of(new LakeScan(this, scan, table, lake, queries.view(rules)))
                : Optional.empty();
    }

    synchronized String nameOf(LakeTable part) {
        String name = Sql.name("rowcall part " + narrowed.size());
        narrowed.put(name, part);
        return name;
    }

    /** The relation of a scan of Parquet, with a query in place of the name that stood for rows that were not at hand. */
    String runnable(Scan scan, FileTable table, FileContents whole) {
        String relation = scan.table().relation();
        String name = narrowed.keySet().stream()
                .filter(relation::startsWith)
                .findFirst()
                .orElse(names.withText(table));
        FileContents.Columnar contents = requireNonNullElse(narrowed.get(name), (FileContents.Columnar) whole);
        return contents.isAtHand()
                ? relation
                : relation.replace(
                        name,
                        "("
                                + queries.view(rules)
                                        .ask(
                                                table,
                                                (connection, catalog) ->
                                                        contents.query(connection, catalog, Demand.of(scan)))
                                + ")");
    }

    @Override
    public Snapshot snapshot(Scan scan, Visibility visibility) {
        return new FileSnapshot(this);
    }

    @Override
    public Optional<EmbeddedScan> embed(Scan scan) {
        if (scan.table().form() != Table.Form.FILE
                || (confined && !scan.conditions().isEmpty())) {
            return Optional.empty();
        }
        FileTable table = table(scan.table().name());
        if (table.contents() instanceof FileContents.Text) {
            return Optional.empty();
        }
        handedOver.add(table);
        Scan runnable = scan.on(LakeScan.withRelation(scan.table(), runnable(scan, table, table.contents())));
        return Optional.of(new EmbeddedScan(List.of(), "(SELECT * " + runnable.from() + ")"));
    }

    @Override
    public Optional<LineScan> lines(Scan scan) {
        if (scan.table().form() != Table.Form.FILE || !scan.conditions().isEmpty()) {
            return Optional.empty();
        }
        FileTable table = table(scan.table().name());
        handedOver.add(table);
        return table.contents() instanceof FileContents.Text text
                ? text.table().lines(scan.columns())
                : Optional.empty();
    }

    @Override
    public Optional<FileEditor.Named> editor(Table described) {
        if (described.form() != Table.Form.FILE
                || table(described.name()).files().size() != 1) {
            return Optional.empty();
        }
        FileTable table = table(described.name());
        Location file = table.files().get(0);
        Optional<FileEditor> editor = table.contents() instanceof FileContents.Text text
                ? text.table().editor()
                : Optional.of((ParquetTable) table.contents())
                        .filter(parquet -> parquet.partitionTypes().isEmpty())
                        .map(parquet -> new ParquetEditor(
                                file, parquet, queries.view(rules).source(), resources));
        return editor.map(found ->
                new FileEditor.Named(FileKind.extension(file.fileName()), (edits, to, compressed) -> {
                    List<String> warnings = found.copy(edits, to, compressed);
                    table.checkUnchanged();
                    return warnings;
                }));
    }

    /** SQL on text needs the types of all its rows, and a part of JSON may lack a column. */
    @Override
    public List<TablePart> parts(Scan scan, long partBytes) {
        handedOver.addAll(filesOf(scan.table()));
        if (scan.table().form() != Table.Form.FILE
                || scan.conditions().stream()
                        .anyMatch(condition -> !names.usedAsTablesIn(condition).isEmpty())) {
            if (Stream.concat(
                            filesOf(scan.table()).stream(),
                            scan.conditions().stream().flatMap(condition -> names.usedAsTablesIn(condition).stream()))
                    .anyMatch(FileTable::isLake)) {
                throw Problem.usage("With --spark, the files of " + origin.label()
                        + " are read one by one, so it can take --where, but no query, subquery or --latest");
            }
            return List.of();
        }
        FileTable table = table(scan.table().name());
        if (table.contents() instanceof FileContents.Columnar columnar) {
            return queries.view(rules)
                    .ask(
                            table,
                            (connection, catalog) -> columnar.split(connection, catalog, Demand.of(scan), partBytes));
        }
        boolean plainText =
                scan.conditions().isEmpty() && scan.columns().get(0).type().medium() == Medium.DELIMITED;
        if (plainText && ((FileContents.Text) table.contents()).table() instanceof TextParts texts) {
            Map<String, String> types = FilePart.partitionTypes(texts.parts());
            return texts.parts().stream()
                    .map(part -> FileParts.of(part, types, RowSpan.ALL))
                    .toList();
        }
        // Each reader of a stretch of an object would fetch all of it.
        return plainText && table.paths().size() == 1
                ? TextStretch.split(((FileContents.Text) table.contents()).table(), partBytes).stream()
                        .map(stretch -> FileParts.of(table.files().get(0), stretch))
                        .toList()
                : List.of();
    }

    @Override
    public synchronized void close() {
        queries.close();
        storage.close();
    }

    private void confine(SqlView view) {
        if (confined) {
            view.confine(
                    tables.values().stream()
                            .flatMap(table -> table.paths().stream())
                            .toList(),
                    ownFolders());
        }
    }

    /** Those that hold copies of objects, and lake tables. */
    private List<Path> ownFolders() {
        boolean onlyPlain = tables.values().stream()
                .allMatch(table ->
                        !table.isLake() && table.paths().size() == table.files().size());
        return onlyPlain
                ? List.of()
                : Stream.concat(
                                Stream.of(storage.folder()),
                                tables.values().stream().flatMap(table -> table.lakeFolder().stream()))
                        .toList();
    }

    int threads() {
        return resources.threads();
    }
}
