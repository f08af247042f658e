package dev.rowcall.internal.file;

import static java.util.stream.Collectors.joining;

import dev.rowcall.internal.base.Digests;
import dev.rowcall.internal.base.Problem;
import dev.rowcall.internal.catalog.TableName;
import dev.rowcall.internal.file.text.FileStamp;
import dev.rowcall.internal.file.text.Location;
import dev.rowcall.internal.file.text.TextColumn;
import dev.rowcall.internal.storage.ObjectCopy;
import dev.rowcall.internal.storage.Storage;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A table of a place made of files. It is opened when first needed, so that a broken file fails only its own pair. */
final class FileTable {
    private final TableName name;
    private final List<List<String>> aliases;
    private final List<Location> files;
    private final Supplier<FileContents> opener;
    /** The address of a lake table's folder; empty text for one in a catalog. */
    private final Optional<String> lake;

    private List<FileStamp> stamps = List.of();
    private @Nullable FileContents contents;

    /** Each alias is a name by which a query can call it, with or without a schema before it. */
    FileTable(TableName name, List<List<String>> aliases, List<Location> files, Supplier<FileContents> opener) {
        this(name, aliases, files, opener, Optional.empty());
    }

    /** Its files are known only once it is open, and never change. */
    static FileTable ofLake(TableName name, List<List<String>> aliases, String folder, Supplier<FileContents> opener) {
        return new FileTable(name, aliases, List.of(), opener, Optional.of(folder));
    }

    private FileTable(
            TableName name,
            List<List<String>> aliases,
            List<Location> files,
            Supplier<FileContents> opener,
            Optional<String> lake) {
        this.lake = lake;
        this.name = name;
        this.aliases = aliases;
        this.files = files;
        this.opener = opener;
    }

    TableName name() {
        return name;
    }

    List<List<String>> aliases() {
        return aliases;
    }

    /** The same table, which a query may also call by any of its names within this schema. */
    FileTable alsoIn(String schema) {
        Stream<List<String>> qualified =
                aliases.stream().filter(alias -> alias.size() == 1).map(alias -> List.of(schema, alias.get(0)));
        return new FileTable(name, Stream.concat(aliases.stream(), qualified).toList(), files, opener, lake);
    }

    /** The same table as part of a subfolder, which is its schema. */
    FileTable under(String folder) {
        TableName nested = new TableName(
                name.schema().isEmpty() ? folder : folder + "." + name.schema(), name.name(), false, name.standing());
        return new FileTable(nested, List.of(List.of(nested.schema(), nested.name())), files, opener, lake);
    }

    List<Location> files() {
        return files;
    }

    boolean isLake() {
        return lake.isPresent();
    }

    /** Present for a lake table on this machine. */
    Optional<Path> lakeFolder() {
        return lake.filter(folder -> !folder.isEmpty() && !Storage.isInBucket(folder))
                .map(Path::of);
    }

    FileTable openedBy(Supplier<FileContents> other) {
        return new FileTable(name, aliases, files, other, lake);
    }

    /** Of those that lie on this machine. */
    List<Path> paths() {
        return files.stream()
                .filter(file -> file.copy().isEmpty())
                .map(Location::path)
                .toList();
    }

    private List<ObjectCopy> copies() {
        return files.stream().flatMap(file -> file.copy().stream()).toList();
    }

    /** Text that changes when its rows may have. */
    String version() {
        if (isLake()) {
            return ((LakeTable) contents()).rows().version().identity();
        }
        return copies().isEmpty()
                ? Digests.ofStamps(paths())
                : Digests.of(copies().stream()
                        .map(copy ->
                                copy.object().address() + " " + copy.object().tag())
                        .collect(joining("\n")));
    }

    /** Moves a lake table on to its latest version. */
    synchronized void catchUp() {
        if (contents instanceof LakeTable before
                && opener.get() instanceof LakeTable after
                && !after.rows()
                        .version()
                        .identity()
                        .equals(before.rows().version().identity())) {
            if (!after.rows().empty().equals(before.rows().empty())) {
                throw changedColumns();
            }
            contents = after;
        }
    }

    private Problem changedColumns() {
        return Problem.temporary(label() + " changed its columns while it was being compared. Compare it again");
    }

    String label() {
        return isLake() ? name.label() : files.size() == 1 ? files.get(0).label() : "the files of " + name.label();
    }

    synchronized FileContents contents() {
        return contents != null ? contents : open();
    }

    private FileContents open() {
        List<FileStamp> now = files.stream().map(FileStamp::of).toList();
        FileContents opened = opener.get();
        if (contents instanceof FileContents.Text before
                && !(opened instanceof FileContents.Text after && layout(after).equals(layout(before)))) {
            throw changedColumns();
        }
        stamps = now;
        contents = opened;
        return opened;
    }

    private static List<String> layout(FileContents.Text text) {
        return text.table().columns().stream()
                .map(column -> TextColumn.of(column).position() + " " + column.name())
                .toList();
    }

    /** Opens it again if its files have changed, as they may before a recheck. */
    synchronized void refresh() {
        if (!stamps.stream().allMatch(FileStamp::isCurrent)) {
            open();
        }
    }

    synchronized void checkUnchanged() {
        stamps.forEach(FileStamp::checkUnchanged);
        List<ObjectCopy> copies = copies();
        if (!copies.isEmpty()) {
            copies.get(0)
                    .storage()
                    .checkUnchanged(copies.stream().map(ObjectCopy::object).toList());
        }
    }
}
