package dev.rowcall.internal.file;

import dev.rowcall.internal.base.Problem;
import dev.rowcall.internal.catalog.TableName;
import dev.rowcall.internal.file.parquet.RowSpan;
import dev.rowcall.internal.file.text.Location;
import dev.rowcall.internal.file.text.TextFormat;
import dev.rowcall.internal.file.text.TextTable;
import dev.rowcall.internal.lake.LakeVersion;
import dev.rowcall.internal.source.Origin;
import dev.rowcall.internal.source.Source;
import dev.rowcall.internal.source.SourceRequest;
import dev.rowcall.internal.source.TablePart;
import dev.rowcall.internal.storage.Storage;
import dev.rowcall.internal.value.Value;
import java.io.Serializable;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.commons.io.FilenameUtils;
import org.jspecify.annotations.Nullable;

/** Takes a table apart into its files, and opens one of them alone. */
public final class FileParts {
    /** The type of a column that its writer saw only NULL in. */
    public static final String NO_TYPE = "\"NULL\"";

    /**
     * Which rows of a file a part has.
     *
     * @param lake for a lake table, its version with just that file
     */
    private record Detail(RowSpan rows, @Nullable LakeVersion lake) implements Serializable {}

    private FileParts() {}

    static TablePart of(Location file, TextStretch.Bounds stretch) {
        return new TablePart(file.address(), Map.of(), Map.of(), stretch);
    }

    static TablePart of(String address, LakeVersion alone, RowSpan rows) {
        return new TablePart(address, Map.of(), Map.of(), new Detail(rows, alone));
    }

    static TablePart of(FilePart part, Map<String, String> types, RowSpan rows) {
        return new TablePart(part.file().address(), partition(part), types, new Detail(rows, null));
    }

    private static Map<String, @Nullable String> partition(FilePart part) {
        Map<String, @Nullable String> partition = new LinkedHashMap<>();
        part.partition().forEach((name, value) -> partition.put(name, value.isNull() ? null : value.text()));
        return partition;
    }

    /** For files elsewhere: each one's URL, with its path below the table's folder. Clutter is left out. */
    public static List<TablePart> describe(Map<String, String> pathsByUrl) {
        Path root = Path.of("table");
        List<FilePart> parts = new ArrayList<>();
        pathsByUrl.forEach((url, below) -> {
            Path file = root.resolve(below);
            if (below.matches("(.*/)?(_delta_log/.*|\\.hoodie/.*|metadata/.*\\.metadata\\.json)")) {
                throw Problem.unsupported(
                        url
                                + " belongs to a Delta, Iceberg or Hudi table, whose files also hold rows that were removed. Give the table as a path, or at s3:// after rowcall driver add s3");
            }
            if (Stream.iterate(file, Objects::nonNull, Path::getParent)
                    .noneMatch(at -> Folder.isClutter(at, unused -> false))) {
                parts.add(FilePart.under(root, file, new Location(file, url)));
            }
        });
        Map<String, String> types = FilePart.partitionTypes(parts);
        return parts.stream()
                .map(part -> new TablePart(part.file().label(), partition(part), types, null))
                .toList();
    }

    /** A place whose one table has the rows of the part. One that has no detail lies in {@code copy}. */
    public static Source open(TablePart described, Optional<Path> copy, String name, SourceRequest place) {
        return FileEngine.withLakes(place, lakes -> {
            Storage storage = lakes.storage();
            TextFormat format = TextFormat.of(place);
            Detail detail = described.detail() instanceof Detail own ? own : new Detail(RowSpan.ALL, null);
            LakeVersion lake = detail.lake();
            FileTable table = lake != null
                    ? FileTable.ofLake(
                            TableName.bare(name),
                            List.of(List.of(name)),
                            folderOf(described),
                            () -> LakeTable.of(lake, storage, detail.rows()))
                    : plain(
                            described,
                            copy.map(file -> new Location(file, described.address()))
                                    .orElseGet(() -> locate(described.address(), storage)),
                            detail.rows(),
                            name,
                            format);
            return new FileSource(
                    new Origin(described.address(), "", "file", true),
                    FileListing.of(table),
                    format.hints(),
                    place,
                    storage);
        });
    }

    private static String folderOf(TablePart part) {
        return FilenameUtils.getFullPathNoEndSeparator(part.address());
    }

    private static Location locate(String address, Storage storage) {
        return Location.of(
                storage.find(address)
                        .orElseThrow(() -> Problem.temporary(address + " is gone, or an executor cannot see it")),
                storage);
    }

    private static FileTable plain(TablePart described, Location file, RowSpan rows, String name, TextFormat format) {
        Map<String, Value> partition = new LinkedHashMap<>();
        described
                .partition()
                .forEach((column, text) -> partition.put(column, text == null ? Value.NULL : new Value.Text(text)));
        FilePart part = new FilePart(file, partition);
        return new FileTable(TableName.bare(name), List.of(List.of(name)), List.of(file), () -> {
            if (described.detail() instanceof TextStretch.Bounds bounds) {
                TextTable whole = ((FileContents.Text)
                                FolderMember.of(file, format).get(0).opener().get())
                        .table();
                return new FileContents.Text(new TextStretch(whole, bounds, format.cancellation()));
            }
            FileContents contents = FilePart.join(described.address(), List.of(part), format);
            return contents instanceof ParquetTable
                    ? new ParquetTable(List.of(part), described.partitionTypes(), rows)
                    : contents;
        });
    }
}
