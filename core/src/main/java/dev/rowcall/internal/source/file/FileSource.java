package dev.rowcall.internal.source.file;

import static java.util.Objects.requireNonNull;

import dev.rowcall.internal.base.Cancellation;
import dev.rowcall.internal.base.Problem;
import dev.rowcall.internal.base.Resources;
import dev.rowcall.internal.base.Sql;
import dev.rowcall.internal.option.DiffOptions;
import dev.rowcall.internal.row.RowBuilder;
import dev.rowcall.internal.source.Column;
import dev.rowcall.internal.source.Dialect;
import dev.rowcall.internal.source.EmbeddedScan;
import dev.rowcall.internal.source.FileColumnType;
import dev.rowcall.internal.source.LineScan;
import dev.rowcall.internal.source.Origin;
import dev.rowcall.internal.source.Place;
import dev.rowcall.internal.source.Scan;
import dev.rowcall.internal.source.Snapshot;
import dev.rowcall.internal.source.Source;
import dev.rowcall.internal.source.Table;
import dev.rowcall.internal.source.TableName;
import dev.rowcall.internal.source.TablePart;
import dev.rowcall.internal.source.duckdb.DuckDbDialect;
import dev.rowcall.internal.source.duckdb.DuckDbType;
import dev.rowcall.internal.source.file.text.TextColumn;
import dev.rowcall.internal.source.file.text.TextTable;
import dev.rowcall.internal.value.Family;
import dev.rowcall.internal.value.Medium;
import dev.rowcall.internal.value.SpellingHints;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A place made of files. Text is read by Java; DuckDB starts only for Parquet, or when SQL is needed. */
final class FileSource implements Source {
    private final Origin origin;
    private final Listing listing;
    private final Map<TableName, FileTable> tables = new LinkedHashMap<>();
    private final SqlNames names;
    private final SpellingHints hints;
    private final Resources resources;
    private final boolean confined;

    /** Those that are read past any snapshot, for a query or a join. */
    private final Set<FileTable> handedOver = ConcurrentHashMap.newKeySet();

    private @Nullable SqlView view;

    FileSource(Origin origin, Listing listing, SpellingHints hints, Place place) {
        this.confined = place.options().has(DiffOptions.OWN_FILES_ONLY);
        this.origin = origin;
        this.listing = listing;
        this.names = new SqlNames(listing.tables());
        this.hints = hints;
        this.resources = place.resources();
        for (FileTable table : listing.tables()) {
            if (tables.put(table.name(), table) != null) {
                throw new Problem(
                        origin.label() + " has two tables named " + table.name().label() + ". Rename one");
            }
        }
    }

    @Override
    public Origin origin() {
        return origin;
    }

    @Override
    public Dialect dialect() {
        return new DuckDbDialect();
    }

    @Override
    public List<TableName> tables() {
        return List.copyOf(tables.keySet());
    }

    @Override
    public Table describe(TableName name) {
        FileTable table = table(name);
        // What is said of the place as a whole is said once, with its first table.
        boolean first =
                tables.keySet().stream().filter(TableName::listed).limit(1).anyMatch(name::equals);
        List<String> notes = new ArrayList<>(first ? listing.notes() : List.of());
        if (table.contents() instanceof Contents.Text text) {
            notes.addAll(text.table().notes());
            String relation = names.withText(table) + " AS " + Sql.name(name.name());
            return new Table(
                    name,
                    Table.Form.FILE,
                    relation,
                    text.table().columns(),
                    List.of(),
                    text.table().size(),
                    notes);
        }
        return view().describe(table, notes);
    }

    private FileTable table(TableName name) {
        return requireNonNull(tables.get(name));
    }

    @Override
    public Table describeQuery(String sql) {
        List<FileTable> used = names.usedIn(sql);
        used.forEach(view()::load);
        handedOver.addAll(used);
        Table query = view().source().describeQuery(sql);
        List<TextTable> texts = used.stream()
                .flatMap(table ->
                        table.contents() instanceof Contents.Text text ? Stream.of(text.table()) : Stream.empty())
                .toList();
        boolean emptyIsNull = texts.stream()
                .anyMatch(text -> TextColumn.of(text.columns().get(0)).medium().emptyIsNull());
        List<Column> columns = query.columns().stream()
                .map(column -> emptyIsNull && column.family() == Family.TEXT
                        ? new Column(column.name(), column.declared(), new QueriedText(origin.label()))
                        : column)
                .toList();
        List<String> notes =
                texts.stream().flatMap(text -> text.notes().stream()).toList();
        return new Table(query.name(), query.form(), query.relation(), columns, List.of(), query.size(), notes);
    }

    /** Text that a query took from a file in which empty text and NULL are one. */
    private record QueriedText(String file) implements FileColumnType {
        @Override
        public Family family() {
            return Family.TEXT;
        }

        @Override
        public Medium medium() {
            return Medium.DELIMITED;
        }

        @Override
        public String select(String column) {
            return DuckDbType.TEXT.select(column);
        }
    }

    @Override
    public Snapshot snapshot() {
        return new FileSnapshot();
    }

    @Override
    public Optional<EmbeddedScan> embed(Scan scan) {
        if (scan.table().form() != Table.Form.FILE
                || (confined && !scan.conditions().isEmpty())) {
            return Optional.empty();
        }
        FileTable table = table(scan.table().name());
        if (table.contents() instanceof Contents.Text) {
            return Optional.empty();
        }
        handedOver.add(table);
        return Optional.of(new EmbeddedScan(List.of(), "(SELECT * " + scan.from() + ")"));
    }

    @Override
    public Optional<LineScan> lines(Scan scan) {
        if (scan.table().form() != Table.Form.FILE || !scan.conditions().isEmpty()) {
            return Optional.empty();
        }
        FileTable table = table(scan.table().name());
        handedOver.add(table);
        return table.contents() instanceof Contents.Text text ? text.table().lines(scan.columns()) : Optional.empty();
    }

    /** SQL on text needs the types of all its rows, and a part of JSON may lack a column. */
    @Override
    public List<TablePart> parts(Scan scan) {
        if (scan.table().form() != Table.Form.FILE
                || scan.conditions().stream()
                        .anyMatch(condition -> !names.usedAsTablesIn(condition).isEmpty())) {
            return List.of();
        }
        Contents contents = table(scan.table().name()).contents();
        boolean plainText =
                scan.conditions().isEmpty() && scan.columns().get(0).type().medium() == Medium.DELIMITED;
        List<Part> parts = List.of();
        if (contents instanceof ParquetTable parquet) {
            parts = parquet.parts();
        } else if (plainText && ((Contents.Text) contents).table() instanceof TextParts texts) {
            parts = texts.parts();
        }
        return FileParts.describe(parts, file -> file.path().toAbsolutePath().toString());
    }

    private synchronized SqlView view() {
        if (view == null) {
            view = new SqlView(origin, names, hints, resources);
            if (confined) {
                view.confine(tables.values().stream()
                        .flatMap(table -> table.paths().stream())
                        .toList());
            }
        }
        return view;
    }

    @Override
    public synchronized void close() {
        if (view != null) {
            view.close();
        }
    }

    /** Files cannot be held still, so a table is taken as it is at its first read, and any later change is an error. */
    private final class FileSnapshot implements Snapshot {
        private final Set<FileTable> seen = ConcurrentHashMap.newKeySet();
        private final Cancellation aborted = new Cancellation();

        @Override
        public void read(Scan scan, RowBuilder out) {

            FileTable table = scan.table().form() == Table.Form.QUERY
                    ? null
                    : tables.get(scan.table().name());
            List<FileTable> used = table == null ? List.copyOf(handedOver) : List.of(table);
            used.stream().filter(seen::add).forEach(FileTable::refresh);
            if (table != null
                    && table.contents() instanceof Contents.Text text
                    && scan.table().form() == Table.Form.FILE
                    && scan.conditions().isEmpty()) {
                long limit = scan.limit().orElse(Long.MAX_VALUE);
                text.table().read(scan.columns(), rows -> rows < limit && !aborted.isCancelled(), out);
                aborted.check();
            } else {
                used.stream()
                        .filter(file -> table == null || file.contents() instanceof Contents.Text)
                        .forEach(view()::load);
                scan.conditions()
                        .forEach(condition -> names.usedAsTablesIn(condition).forEach(view()::load));
                try (Snapshot snapshot = view().source().snapshot();
                        Cancellation.Hook unused = aborted.onCancel(snapshot::abort)) {
                    snapshot.read(scan, TextLoader.restoring(scan.columns(), out));
                }
            }
            used.forEach(FileTable::checkUnchanged);
        }

        @Override
        public void checkStill() {
            Stream.concat(seen.stream(), handedOver.stream()).forEach(FileTable::checkUnchanged);
        }

        @Override
        public void abort() {
            aborted.cancel();
        }

        @Override
        public void close() {}
    }
}
