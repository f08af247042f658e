package dev.rowcall.internal.addon.iceberg;

import static java.util.Objects.requireNonNullElse;

import dev.rowcall.internal.base.Digests;
import dev.rowcall.internal.base.Problem;
import dev.rowcall.internal.lake.AsOf;
import dev.rowcall.internal.lake.Deletion;
import dev.rowcall.internal.lake.LakeField;
import dev.rowcall.internal.lake.LakeFile;
import dev.rowcall.internal.lake.LakeVersion;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.LongStream;
import org.apache.iceberg.BaseTable;
import org.apache.iceberg.ContentFile;
import org.apache.iceberg.DeleteFile;
import org.apache.iceberg.FileContent;
import org.apache.iceberg.FileFormat;
import org.apache.iceberg.FileScanTask;
import org.apache.iceberg.HistoryEntry;
import org.apache.iceberg.PartitionField;
import org.apache.iceberg.Schema;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.StaticTableOperations;
import org.apache.iceberg.Table;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableProperties;
import org.apache.iceberg.TableScan;
import org.apache.iceberg.deletes.PositionDeleteIndex;
import org.apache.iceberg.io.CloseableIterable;
import org.apache.iceberg.io.SeekableInputStream;
import org.apache.iceberg.mapping.NameMapping;
import org.apache.iceberg.mapping.NameMappingParser;
import org.apache.iceberg.types.Types;
import org.apache.iceberg.util.SnapshotUtil;
import org.jspecify.annotations.Nullable;

/** Lists the files and deletions of one snapshot of a table. */
final class IcebergSnapshot {
    /** Later formats are not settled yet. */
    private static final int LATEST_FORMAT = 3;

    private final String label;
    private final TableMetadata metadata;
    private final IcebergFiles files;
    private final Table table;
    private final IcebergColumns columns;

    IcebergSnapshot(String label, TableMetadata metadata, IcebergFiles files) {
        this.label = label;
        this.metadata = metadata;
        this.files = files;
        this.table = new BaseTable(new StaticTableOperations(metadata, files), label, report -> {});
        this.columns =
                new IcebergColumns(Optional.ofNullable(metadata.properties().get(TableProperties.DEFAULT_NAME_MAPPING))
                        .map(NameMappingParser::fromJson)
                        .orElse(NameMapping.empty()));
    }

    LakeVersion read(Optional<AsOf> asOf, Map<String, String> access) {
        if (metadata.formatVersion() > LATEST_FORMAT) {
            throw unsupported("has format version " + metadata.formatVersion());
        }
        if (metadata.properties().containsKey(TableProperties.ENCRYPTION_TABLE_KEY)) {
            throw unsupported("is encrypted");
        }
        Snapshot snapshot = asOf.map(this::find).orElseGet(table::currentSnapshot);
        // As in Iceberg's other readers, an earlier snapshot has the columns of its time.
        Schema schema = asOf.isPresent() ? SnapshotUtil.schemaFor(table, snapshot.snapshotId()) : table.schema();
        List<LakeField> fields = schema.columns().stream().map(columns::field).toList();
        String name = snapshot == null ? "no snapshot" : "snapshot " + snapshot.snapshotId();
        return new LakeVersion(
                name,
                Digests.of(metadata.uuid() + " " + name + " " + fields),
                fields,
                true,
                snapshot == null
                        ? List.of()
                        : plan(
                                asOf.isPresent() ? table.newScan().useSnapshot(snapshot.snapshotId()) : table.newScan(),
                                schema),
                access);
    }

    private Snapshot find(AsOf asOf) {
        Long id = asOf instanceof AsOf.Timed at
                ? SnapshotUtil.nullableSnapshotIdAsOfTime(table, at.time().toEpochMilli())
                : Long.valueOf(((AsOf.Numbered) asOf).number());
        Snapshot found = id == null ? null : table.snapshot(id);
        if (found == null) {
            List<HistoryEntry> history = table.history();
            throw Problem.usage("The Iceberg table " + label + " has no snapshot "
                    + (asOf instanceof AsOf.Timed at ? "from " + at.time() + " or before" : id)
                    + (history.isEmpty()
                            ? ""
                            : ". Its oldest is " + describe(history.get(0)) + ", and its latest "
                                    + describe(history.get(history.size() - 1))));
        }
        return found;
    }

    private static String describe(HistoryEntry entry) {
        return entry.snapshotId() + " of " + Instant.ofEpochMilli(entry.timestampMillis());
    }

    private List<LakeFile> plan(TableScan scan, Schema schema) {
        List<FileScanTask> tasks = new ArrayList<>();
        try (CloseableIterable<FileScanTask> planned = scan.planFiles()) {
            planned.forEach(tasks::add);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        tasks.sort(Comparator.comparing(
                        (FileScanTask task) -> requireNonNullElse(task.file().dataSequenceNumber(), 0L))
                .thenComparing(task -> task.file().location()));
        return tasks.stream()
                .map(task -> new LakeFile(
                        parquet(task.file()),
                        task.file().fileSizeInBytes(),
                        constants(task, schema),
                        task.deletes().stream()
                                .map(delete -> deletion(delete, task.file().location()))
                                .toList()))
                .toList();
    }

    private String parquet(ContentFile<?> file) {
        if (file.format() != FileFormat.PARQUET) {
            throw unsupported("has a file in the format " + file.format() + ", " + file.location());
        }
        if (file.keyMetadata() != null) {
            throw unsupported("is encrypted");
        }
        return files.address(file.location());
    }

    /** A file that was taken over from a Hive table does not hold the columns that it is partitioned by. */
    private static Map<Integer, @Nullable String> constants(FileScanTask task, Schema schema) {
        Map<Integer, @Nullable String> constants = new HashMap<>();
        List<PartitionField> fields = task.spec().fields();
        for (int i = 0; i < fields.size(); i++) {
            Types.NestedField column = schema.asStruct().field(fields.get(i).sourceId());
            if (column != null && fields.get(i).transform().isIdentity()) {
                constants.put(
                        column.fieldId(),
                        IcebergColumns.text(
                                column.type(), task.file().partition().get(i, Object.class)));
            }
        }
        return constants;
    }

    private Deletion deletion(DeleteFile delete, String dataFile) {
        if (delete.content() == FileContent.EQUALITY_DELETES) {
            return new Deletion.Matching(
                    parquet(delete),
                    delete.equalityFieldIds().stream().map(this::keyField).toList());
        }
        if (delete.format() != FileFormat.PUFFIN) {
            return new Deletion.Listed(parquet(delete), dataFile);
        }
        return new Deletion.Marked(
                files.address(delete.location()) + "@" + delete.contentOffset(),
                () -> IcebergFormat.ask(label, () -> positions(delete)));
    }

    /** The column may have been dropped since. Its latest type is its widest. */
    private LakeField keyField(int id) {
        return metadata.schemas().stream()
                .sorted(Comparator.comparing(Schema::schemaId).reversed())
                .map(schema -> schema.asStruct().field(id))
                .filter(Objects::nonNull)
                .findFirst()
                .map(field -> columns.field(field).named("key " + id))
                .orElseThrow(() -> unsupported("has equality deletes by a nested field"));
    }

    private long[] positions(DeleteFile vector) {
        try (SeekableInputStream bytes = files.newInputFile(vector.location()).newStream()) {
            bytes.seek(vector.contentOffset());
            LongStream.Builder positions = LongStream.builder();
            PositionDeleteIndex.deserialize(bytes.readNBytes(Math.toIntExact(vector.contentSizeInBytes())), vector)
                    .forEach(positions);
            return positions.build().toArray();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private Problem unsupported(String reason) {
        return Problem.unsupported("Rowcall cannot read the Iceberg table " + label + ": it " + reason
                + ". Compare it through an engine that can, as at trino://");
    }
}
