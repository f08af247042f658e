package dev.rowcall.internal.file;

import static java.util.Objects.requireNonNull;

import dev.rowcall.internal.base.Names;
import dev.rowcall.internal.base.Problem;
import dev.rowcall.internal.file.text.Location;
import dev.rowcall.internal.file.text.TextFormat;
import dev.rowcall.internal.source.Origin;
import dev.rowcall.internal.source.Source;
import dev.rowcall.internal.source.SourceRequest;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Files that are each a table, in a schema that has the name of the whole. A project's Csv and Excel providers mean this. */
public final class NamedFiles {
    private NamedFiles() {}

    /** Each path is a file, a folder, or a file name with wildcards. The place gives the text options. */
    public static Source open(String name, List<Path> paths, SourceRequest place) {
        return FileEngine.withLakes(place, lakes -> open(name, paths, place, lakes));
    }

    private static Source open(String name, List<Path> paths, SourceRequest place, Lakes lakes) {
        TextFormat format = TextFormat.of(place);
        List<FileTable> tables = new ArrayList<>();
        for (Path path : paths) {
            listings(path, format, lakes)
                    .forEach(listing -> listing.tables().forEach(table -> tables.add(table.alsoIn(name))));
        }
        return new FileSource(
                Origin.ofFile(paths.get(0), "file", false),
                new FileListing(tables, false, List.of()),
                format.hints(),
                place,
                lakes.storage());
    }

    private static List<FileListing> listings(Path path, TextFormat format, Lakes lakes) {
        if (Files.isDirectory(path)) {
            return List.of(new Folder(path, FileTree.LOCAL, format, lakes).list());
        }
        List<Path> files = Files.exists(path) || !Names.isGlob(Folder.name(path))
                ? List.of(path)
                : Folder.walk(
                                FileTree.LOCAL,
                                requireNonNull(path.toAbsolutePath().getParent()),
                                1)
                        .stream()
                        .filter(file ->
                                Files.isRegularFile(file) && Names.matchesGlob(Folder.name(path), Folder.name(file)))
                        .toList();
        if (files.isEmpty()) {
            throw Problem.usage("No file matches " + path);
        }
        return files.stream()
                .map(file -> FileListing.ofFile(Location.of(file), Folder.name(file), format))
                .toList();
    }
}
