package dev.rowcall.internal.file;

import dev.rowcall.internal.base.Problem;
import dev.rowcall.internal.catalog.TableName;
import dev.rowcall.internal.file.text.Location;
import dev.rowcall.internal.file.text.TextFormat;
import dev.rowcall.internal.source.SourceRequest;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * The tables of a place made of files.
 *
 * @param single whether the place is a table in itself
 * @param leftOut what the place holds that is no table
 */
record FileListing(List<FileTable> tables, boolean single, List<String> leftOut) {
    /** One file, whose sheets are tables if it has any. */
    static FileListing ofFile(Location file, String fileName, TextFormat format) {
        List<FolderMember> members = FolderMember.of(file, format);
        String stem = FileKind.stem(fileName);
        boolean single = members.get(0).name().isEmpty();
        boolean oneShown = members.stream().filter(FolderMember::isShown).count() == 1;
        List<FileTable> tables = members.stream()
                .map(member -> {
                    String name = single ? stem : member.name();
                    List<List<String>> aliases = new ArrayList<>(List.of(List.of(name), List.of(stem, name)));
                    if (oneShown && member.isShown()) {
                        aliases.addAll(aliases(fileName));
                    }
                    return new FileTable(
                            new TableName("", name, true, member.standing()), aliases, List.of(file), member.opener());
                })
                .toList();
        return new FileListing(tables, single, List.of());
    }

    /** Files that are one table. */
    static FileListing ofParts(String name, String label, List<FilePart> parts, TextFormat format) {
        FileTable table = new FileTable(
                TableName.bare(name),
                List.of(List.of(name)),
                parts.stream().map(FilePart::file).toList(),
                () -> FilePart.join(label, parts, format));
        return new FileListing(List.of(table), true, List.of());
    }

    static FileListing of(FileTable table) {
        return new FileListing(List.of(table), true, List.of());
    }

    /** For a side of which an earlier state is asked. Only lake tables have one. */
    FileListing versioned(SourceRequest place, String label) {
        Optional<Problem> refusal = SourceRequest.withoutVersions(place.options(), place.side(), label);
        if (refusal.isEmpty()) {
            return this;
        }
        if (tables.stream().noneMatch(FileTable::isLake)) {
            throw refusal.get();
        }
        return new FileListing(
                tables.stream()
                        .map(table -> table.isLake()
                                ? table
                                : table.openedBy(() -> {
                                    throw SourceRequest.withoutVersions(
                                                    place.options(),
                                                    place.side(),
                                                    table.name().label())
                                            .orElseThrow();
                                }))
                        .toList(),
                single,
                leftOut);
    }

    FileListing under(String folder) {
        return new FileListing(tables.stream().map(table -> table.under(folder)).toList(), false, leftOut);
    }

    /** A query may call a file by its name, with or without the extension, and with or without quotes. */
    static List<List<String>> aliases(String fileName) {
        String stem = FileKind.stem(fileName);
        return stem.equals(fileName)
                ? List.of(List.of(stem))
                : List.of(List.of(stem), List.of(fileName), List.of(stem, fileName.substring(stem.length() + 1)));
    }
}
