package dev.rowcall.internal.file;

import dev.rowcall.internal.base.Problem;
import dev.rowcall.internal.catalog.TableName;
import dev.rowcall.internal.file.parquet.RowSpan;
import dev.rowcall.internal.lake.AsOf;
import dev.rowcall.internal.lake.LakeCatalog;
import dev.rowcall.internal.lake.LakeFormat;
import dev.rowcall.internal.lake.LakeVersion;
import dev.rowcall.internal.source.SourceRequest;
import dev.rowcall.internal.storage.AddOn;
import dev.rowcall.internal.storage.Storage;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.io.FilenameUtils;
import org.apache.commons.lang3.StringUtils;

/** Finds the Delta and Iceberg tables of a place. */
record Lakes(Storage storage, Optional<AsOf> asOf) {
    private static final Pattern METADATA_FILE =
            Pattern.compile("(?s)(?:.*/)?(?:v\\d+|\\d+-[^/]*)(?:\\.gz)?\\.metadata\\.json(?:\\.gz)?");
    static final String DELTA_LOG = "_delta_log";
    static final String HUDI_LOG = ".hoodie";
    static final String ICEBERG_METADATA = "metadata";

    static Lakes of(SourceRequest place) {
        return new Lakes(new Storage(place.resources()), AsOf.of(place));
    }

    static boolean isCatalog(String address) {
        return address.matches("(?is)iceberg(\\+https?)?://.*");
    }

    /** The table in this folder. One that is in both formats is written as Delta. */
    Optional<FileTable> inFolder(String address, String name) {
        if (storage.isFolder(address + "/" + DELTA_LOG)) {
            return Optional.of(table(AddOn.DELTA, address, address, name));
        }
        return storage.filesIn(address + "/" + ICEBERG_METADATA, "").stream()
                        .anyMatch(file -> isMetadataFile(file.name()))
                ? Optional.of(table(AddOn.ICEBERG, address, address, name))
                : Optional.empty();
    }

    /** Refuses Parquet files that were found in or below a folder, if that is part of a lake table. */
    FileListing outsideTables(FileListing listing, String folder) {
        if (listing.tables().stream()
                .flatMap(table -> table.files().stream())
                .anyMatch(file -> FileKind.isParquet(file.fileName()))) {
            Stream.iterate(
                            folder,
                            at -> at.contains("/") && !at.equals("s3:/"),
                            at -> StringUtils.substringBeforeLast(at, "/"))
                    .forEach(this::refuseFilesOf);
        }
        return listing;
    }

    /** If it is a lake table's own folder. A login may be unable to list the folders above its own. */
    void refuseFilesOf(String folder) {
        boolean isTable;
        try {
            isTable = storage.isFolder(folder + "/" + HUDI_LOG)
                    || inFolder(folder, "").isPresent();
        } catch (Problem unlisted) {
            if (Problem.isOutage(unlisted)) {
                throw unlisted;
            }
            return;
        }
        if (isTable) {
            throw Problem.usage("These files belong to the lake table " + folder
                    + ", and also hold rows that were removed from it. Give that folder, and --where for a part of it");
        }
    }

    static boolean isMetadataFile(String address) {
        return METADATA_FILE.matcher(address).matches();
    }

    /** It takes the name of the table's folder. */
    FileTable ofMetadataFile(String address) {
        String folder = address.replaceFirst("(/" + ICEBERG_METADATA + ")?/[^/]*$", "");
        return table(AddOn.ICEBERG, address, folder, FilenameUtils.getName(folder));
    }

    private FileTable table(AddOn format, String address, String folder, String name) {
        return table(
                TableName.bare(name),
                List.of(List.of(name)),
                folder,
                () -> format.load(LakeFormat.class).read(address, asOf, storage));
    }

    FileListing list(LakeCatalog catalog) {
        return new FileListing(
                catalog.tables().stream()
                        .map(name -> table(
                                name,
                                List.of(List.of(name.name()), List.of(name.schema(), name.name())),
                                "",
                                () -> catalog.read(name, asOf)))
                        .toList(),
                catalog.origin().singleTable(),
                List.of());
    }

    private FileTable table(TableName name, List<List<String>> aliases, String folder, Supplier<LakeVersion> reader) {
        return FileTable.ofLake(name, aliases, folder, () -> LakeTable.of(reader.get(), storage, RowSpan.ALL));
    }
}
