package dev.rowcall.internal.source.file;

import static java.util.Objects.requireNonNull;

import dev.rowcall.internal.base.Cancellation;
import dev.rowcall.internal.base.Resources;
import dev.rowcall.internal.row.RowBuilder;
import dev.rowcall.internal.source.Dialect;
import dev.rowcall.internal.source.EmbeddedScan;
import dev.rowcall.internal.source.Origin;
import dev.rowcall.internal.source.Scan;
import dev.rowcall.internal.source.Snapshot;
import dev.rowcall.internal.source.Source;
import dev.rowcall.internal.source.Table;
import dev.rowcall.internal.source.TableName;
import dev.rowcall.internal.source.duckdb.DuckDbDialect;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A place made of files. Text is read by Java; DuckDB starts only for Parquet, or when SQL is needed. */
final class FileSource implements Source {
    private final Origin origin;
    private final Map<TableName, DataFile> files = new LinkedHashMap<>();
    private final Resources resources;
    private @Nullable SqlView view;

    FileSource(Origin origin, List<DataFile> tables, Resources resources) {
        this.origin = origin;
        this.resources = resources;
        tables.forEach(file -> files.put(TableName.bare(file.name()), file));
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
        return List.copyOf(files.keySet());
    }

    @Override
    public Table describe(TableName name) {
        DataFile file = requireNonNull(files.get(name));
        if (file instanceof TextTable text) {
            return new Table(
                    name,
                    Table.Form.FILE,
                    TextLoader.relation(text),
                    text.columns(),
                    List.of(),
                    text.size(),
                    text.notes());
        }
        return view().describe((ParquetFile) file);
    }

    @Override
    public Table describeQuery(String sql) {
        String lower = sql.toLowerCase(Locale.ROOT);
        files.values().stream()
                .filter(file -> lower.contains(file.name().toLowerCase(Locale.ROOT)))
                .forEach(view()::load);
        return view().source().describeQuery(sql);
    }

    @Override
    public Snapshot snapshot() {
        return new FileSnapshot();
    }

    @Override
    public Optional<EmbeddedScan> embed(Scan scan) {
        if (scan.table().form() != Table.Form.FILE) {
            return Optional.empty();
        }
        if (files.get(scan.table().name()) instanceof TextTable text) {
            return scan.conditions().isEmpty() ? text.embed(scan.columns()) : Optional.empty();
        }
        return Optional.of(new EmbeddedScan.Typed(List.of(), "(SELECT * " + scan.from() + ")"));
    }

    private synchronized SqlView view() {
        if (view == null) {
            view = new SqlView(origin, resources);
        }
        return view;
    }

    @Override
    public synchronized void close() {
        if (view != null) {
            view.close();
        }
    }

    private final class FileSnapshot implements Snapshot {
        private final List<FileStamp> stamps = files.values().stream()
                .map(DataFile::path)
                .distinct()
                .map(FileStamp::of)
                .toList();
        private final Cancellation aborted = new Cancellation();

        @Override
        public void read(Scan scan, RowBuilder out) {
            DataFile file = scan.table().form() == Table.Form.QUERY
                    ? null
                    : files.get(scan.table().name());
            if (file instanceof TextTable text
                    && scan.table().form() == Table.Form.FILE
                    && scan.conditions().isEmpty()) {
                long limit = scan.limit().orElse(Long.MAX_VALUE);
                text.read(scan.columns(), rows -> rows < limit && !aborted.isCancelled(), out);
                aborted.check();
            } else {
                if (file instanceof TextTable) {
                    view().load(file);
                }
                try (Snapshot snapshot = view().source().snapshot();
                        Cancellation.Hook unused = aborted.onCancel(snapshot::abort)) {
                    snapshot.read(scan, out);
                }
            }
            checkStill();
        }

        @Override
        public void checkStill() {
            stamps.forEach(FileStamp::checkUnchanged);
        }

        @Override
        public void abort() {
            aborted.cancel();
        }

        @Override
        public void close() {}
    }
}
