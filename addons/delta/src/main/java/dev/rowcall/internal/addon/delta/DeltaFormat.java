package dev.rowcall.internal.addon.delta;

import static java.util.Objects.requireNonNullElse;

import dev.rowcall.internal.base.Digests;
import dev.rowcall.internal.base.Names;
import dev.rowcall.internal.base.Problem;
import dev.rowcall.internal.lake.AsOf;
import dev.rowcall.internal.lake.Deletion;
import dev.rowcall.internal.lake.LakeField;
import dev.rowcall.internal.lake.LakeFile;
import dev.rowcall.internal.lake.LakeFormat;
import dev.rowcall.internal.lake.LakeVersion;
import dev.rowcall.internal.storage.AddOn;
import dev.rowcall.internal.storage.Storage;
import io.delta.kernel.Snapshot;
import io.delta.kernel.Table;
import io.delta.kernel.data.FilteredColumnarBatch;
import io.delta.kernel.data.Row;
import io.delta.kernel.engine.Engine;
import io.delta.kernel.exceptions.UnsupportedProtocolVersionException;
import io.delta.kernel.exceptions.UnsupportedTableFeatureException;
import io.delta.kernel.internal.InternalScanFileUtils;
import io.delta.kernel.internal.actions.DeletionVectorDescriptor;
import io.delta.kernel.internal.deletionvectors.DeletionVectorUtils;
import io.delta.kernel.internal.util.ColumnMapping;
import io.delta.kernel.utils.CloseableIterator;
import io.delta.kernel.utils.FileStatus;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Supplier;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.jspecify.annotations.Nullable;

/** Reads a version of a Delta table from its log. */
public final class DeltaFormat implements LakeFormat {
    /**
     * The features of the protocol whose meaning is honoured here. Kernel knows more, and leaves part of each to its caller.
     * A column of a type that cannot be read is refused when it is compared.
     */
    private static final Set<String> HONOURED = Set.of(
            "columnMapping",
            "deletionVectors",
            "timestampNtz",
            "v2Checkpoint",
            "vacuumProtocolCheck",
            "typeWidening",
            "typeWidening-preview",
            "variantType",
            "variantType-preview",
            "variantShredding",
            "variantShredding-preview",
            "geospatial");

    @Override
    public LakeVersion read(String address, Optional<AsOf> asOf, Storage storage) {
        return ask(address, () -> {
            Engine engine = new KernelFiles(storage).engine();
            Snapshot snapshot = snapshot(Table.forPath(engine, address), asOf, engine);
            List<String> unknown = snapshot.getProtocol().getReaderFeatures().stream()
                    .filter(feature -> !HONOURED.contains(feature))
                    .sorted()
                    .toList();
            if (!unknown.isEmpty()) {
                throw unsupported(address, "it uses " + Names.the("feature", unknown), null);
            }
            ColumnMapping.ColumnMappingMode mode = ColumnMapping.getColumnMappingMode(snapshot.getTableProperties());
            List<LakeField> columns =
                    new DeltaColumns(ColumnMapping.isColumnMappingModeEnabled(mode)).fields(snapshot.getSchema());
            List<LakeFile> files = files(snapshot, columns, engine);
            // A table can be made again in the same place, and with the same id.
            String identity = Digests.of(snapshot.getVersion() + " " + columns
                    + files.stream()
                            .map(file -> file.address()
                                    + file.bytes()
                                    + file.deletions().stream()
                                            .map(Deletion::identity)
                                            .toList())
                            .toList());
            return new LakeVersion(
                    "version " + snapshot.getVersion(),
                    identity,
                    columns,
                    mode == ColumnMapping.ColumnMappingMode.ID,
                    files,
                    Map.of());
        });
    }

    private static Snapshot snapshot(Table table, Optional<AsOf> asOf, Engine engine) {
        if (asOf.orElse(null) instanceof AsOf.Numbered version) {
            if (version.number() < 0) {
                throw Problem.usage("A Delta table's versions count from 0, so --as-of cannot be " + version.number());
            }
            return table.getSnapshotAsOfVersion(engine, version.number());
        }
        Snapshot latest = table.getLatestSnapshot(engine);
        // Kernel refuses a time after the last commit.
        return asOf.orElse(null) instanceof AsOf.Timed at && at.time().toEpochMilli() < latest.getTimestamp(engine)
                ? table.getSnapshotAsOfTimestamp(engine, at.time().toEpochMilli())
                : latest;
    }

    private static List<LakeFile> files(Snapshot snapshot, List<LakeField> columns, Engine engine) {
        List<LakeField> partition = columns.stream()
                .filter(column -> snapshot.getPartitionColumnNames().stream().anyMatch(column.name()::equalsIgnoreCase))
                .toList();
        List<Map.Entry<Long, LakeFile>> files = new ArrayList<>();
        try (CloseableIterator<FilteredColumnarBatch> batches =
                snapshot.getScanBuilder().build().getScanFiles(engine)) {
            while (batches.hasNext()) {
                try (CloseableIterator<Row> rows = batches.next().getRows()) {
                    rows.forEachRemaining(row -> files.add(Map.entry(
                            InternalScanFileUtils.getAddFileStatus(row).getModificationTime(),
                            file(row, partition, snapshot.getPath(), engine))));
                }
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        // In the order of writing, keys often ascend, which makes a comparison quicker.
        return files.stream()
                .sorted(Map.Entry.<Long, LakeFile>comparingByKey()
                        .thenComparing(file -> file.getValue().address()))
                .map(Map.Entry::getValue)
                .toList();
    }

    private static LakeFile file(Row row, List<LakeField> partition, String table, Engine engine) {
        FileStatus status = InternalScanFileUtils.getAddFileStatus(row);
        Map<String, String> written = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        written.putAll(InternalScanFileUtils.getPartitionValues(row));
        Map<Integer, @Nullable String> constants = new HashMap<>();
        partition.forEach(column -> constants.put(
                column.id(),
                DeltaColumns.constant(column, written.get(column.storedNames().get(0)))));
        DeletionVectorDescriptor vector = InternalScanFileUtils.getDeletionVectorDescriptorFromRow(row);
        return new LakeFile(
                Storage.addressOf(status.getPath()),
                status.getSize(),
                constants,
                vector == null
                        ? List.of()
                        : List.of(new Deletion.Marked(
                                vector.isInline()
                                        ? vector.getUniqueId()
                                        : vector.getAbsolutePath(table) + "@"
                                                + vector.getOffset().orElse(0),
                                () -> ask(
                                        Storage.addressOf(table),
                                        () -> DeletionVectorUtils.loadNewDvAndBitmap(engine, table, vector)
                                                ._2
                                                .toArray()))));
    }

    private static <T> T ask(String address, Supplier<T> work) {
        try {
            return AddOn.within(DeltaFormat.class, work);
        } catch (UnsupportedTableFeatureException | UnsupportedProtocolVersionException e) {
            throw unsupported(address, sentence(e), e);
        } catch (RuntimeException e) {
            throw ExceptionUtils.stream(e)
                    .filter(Problem.class::isInstance)
                    .map(Problem.class::cast)
                    .findFirst()
                    .orElseGet(() -> Problem.data(
                            "Cannot read the Delta table " + address + ": " + sentence(ExceptionUtils.getRootCause(e)),
                            e));
        }
    }

    private static String sentence(Throwable failure) {
        return StringUtils.stripEnd(
                requireNonNullElse(failure.getMessage(), failure.toString())
                        .lines()
                        .findFirst()
                        .orElse(""),
                ".");
    }

    private static Problem unsupported(String address, String reason, @Nullable Throwable cause) {
        return Problem.unsupported(
                "Rowcall cannot read the Delta table " + address + ": " + reason
                        + ". Compare it through an engine that can, as at databricks:// or trino://",
                cause);
    }
}
