package dev.rowcall.internal.file;

import dev.rowcall.internal.base.Problem;
import dev.rowcall.internal.file.text.TextFormat;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.PathMatcher;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import java.util.stream.Stream;

/** The files that fit a pattern, as one table. */
record Glob(Path pattern, FileTree tree, TextFormat format, Lakes lakes) {
    static final Pattern WILD = Pattern.compile("[*?]|\\[.+]|\\{.+,.+}");

    /** The start of the path that exists as it is written, brackets and all. Empty if the rest is no pattern. */
    static Optional<Path> base(Path path) {
        Path base = path.getParent();
        while (base != null && !Files.isDirectory(base)) {
            base = base.getParent();
        }
        Path found = base == null ? Path.of("") : base;
        return WILD.matcher(rest(found, path)).find() ? Optional.of(found) : Optional.empty();
    }

    private static String rest(Path base, Path path) {
        return path.subpath(base.toString().isEmpty() ? 0 : base.getNameCount(), path.getNameCount())
                .toString();
    }

    FileListing list(Path base) {
        String rest = rest(base, pattern);
        PathMatcher matcher;
        try {
            matcher = pattern.getFileSystem().getPathMatcher("glob:" + rest.replace("**/", "{**/,}"));
        } catch (PatternSyntaxException e) {
            throw Problem.usage(tree.label(pattern) + " is neither a file nor a valid pattern", e);
        }
        List<Path> files =
                Folder.walk(
                                tree,
                                base,
                                rest.contains("**")
                                        ? Integer.MAX_VALUE
                                        : Path.of(rest).getNameCount())
                        .stream()
                        .filter(file -> matcher.matches(Path.of(rest(base, file))) && !tree.isFolder(file))
                        .toList();
        files.stream()
                .filter(file -> FileKind.isParquet(Folder.name(file)))
                .flatMap(
                        file -> Stream.iterate(file.getParent(), at -> at != null && !at.equals(base), Path::getParent))
                .distinct()
                .filter(folder -> Stream.of(Lakes.DELTA_LOG, Lakes.ICEBERG_METADATA, Lakes.HUDI_LOG)
                        .anyMatch(log -> tree.isFolder(folder.resolve(log))))
                .forEach(folder -> lakes.refuseFilesOf(tree.address(folder)));
        List<FilePart> parts = files.stream()
                .map(file -> FilePart.under(base, file, tree.file(file)))
                .toList();
        if (parts.isEmpty()) {
            throw Problem.usage("No file matches " + tree.label(pattern));
        }
        return lakes.outsideTables(
                FileListing.ofParts(name(base), tree.label(pattern), parts, format), tree.address(base));
    }

    /** What the file names start with, or else their folder: {@code orders} for {@code orders_*.csv} and {@code orders/*.csv}. */
    private String name(Path base) {
        String start = FileKind.stem(Folder.name(pattern)).replaceFirst("[-_. ]*[*?\\[{].*", "");
        return start.isEmpty() ? Folder.name(base.toAbsolutePath().normalize()) : start;
    }
}
