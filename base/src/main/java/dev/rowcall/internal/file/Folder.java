package dev.rowcall.internal.file;

import dev.rowcall.internal.base.Names;
import dev.rowcall.internal.base.Problem;
import dev.rowcall.internal.catalog.TableName;
import dev.rowcall.internal.file.text.Location;
import dev.rowcall.internal.file.text.TextFormat;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A folder as a database: each file is a table, and so is each subfolder of parts. Any other subfolder is a schema. */
record Folder(Path path, FileTree tree, TextFormat format, Lakes lakes) {
    private static final Pattern PART_NAME = Pattern.compile("(?i)part[-_.]\\d.*|data_\\d+\\.parquet");
    /** They may hold a table, so two of one name must not pass for equal just because neither can be read. */
    private static final Set<String> UNREAD_DATA = Set.of(
            "xls", "xlsb", "ods", "avro", "orc", "db", "sqlite", "sqlite3", "duckdb", "zip", "zst", "bz2", "xz", "7z");

    /** Links can make a folder its own descendant. */
    private static final int DEEPEST = 16;

    private static final Set<String> CLUTTER = Set.of("thumbs.db", "desktop.ini", "__macosx");

    /** Hidden files, the lock files of spreadsheet programs, and markers such as {@code _SUCCESS}. */
    static boolean isClutter(Path file, Predicate<Path> isFolder) {
        String name = name(file);
        return name.startsWith(".")
                || name.startsWith("~$")
                || CLUTTER.contains(name.toLowerCase(Locale.ROOT))
                || (name.startsWith("_") && !name.contains(".") && !isFolder.test(file));
    }

    static String name(Path file) {
        return String.valueOf(file.getFileName());
    }

    /** What lies at most so deep below a folder, in order, without clutter or anything within it. */
    static List<Path> walk(FileTree tree, Path folder, int depth) {
        return tree.below(folder, depth).stream()
                .filter(file -> Stream.iterate(file, at -> at != null && !at.equals(folder), Path::getParent)
                        .noneMatch(at -> isClutter(at, tree::isFolder)))
                .sorted()
                .toList();
    }

    FileListing list() {
        Optional<FileListing> whole =
                asParts(path, FileKind.stem(name(path.toAbsolutePath().normalize())), false);
        if (whole.isPresent()) {
            return whole.get().tables().get(0).isLake()
                    ? whole.get()
                    : lakes.outsideTables(whole.get(), tree.address(path));
        }
        FileListing found = entries(0);
        if (found.tables().stream().noneMatch(table -> table.name().listed())) {
            List<String> others = walk(tree, path, 1).stream().map(Folder::name).toList();
            throw Problem.usage("The folder " + tree.label(path) + " holds no CSV, TSV, JSON, Parquet or xlsx file"
                    + (others.isEmpty() ? "" : ", only " + Names.list(others)));
        }
        return lakes.outsideTables(found, tree.address(path));
    }

    private FileListing entries(int depth) {
        if (depth > DEEPEST) {
            throw Problem.unsupported(
                    tree.label(path) + " lies more than " + DEEPEST + " folders deep, which is the limit");
        }
        List<Path> entries = walk(tree, path, 1);
        // Beside other tables, a .txt file is more likely a note about them.
        boolean onlyText = depth == 0
                && entries.stream()
                        .noneMatch(entry -> FileKind.named(name(entry)).isPresent());
        Map<String, Long> stems = entries.stream()
                .filter(entry -> tree.isFolder(entry) || isTable(entry, onlyText))
                .collect(Collectors.groupingBy(Folder::foldedStem, Collectors.counting()));
        List<FileTable> tables = new ArrayList<>();
        List<String> notes = new ArrayList<>();
        List<String> others = new ArrayList<>();
        for (Path entry : entries) {
            String name = stems.getOrDefault(foldedStem(entry), 0L) > 1 ? name(entry) : FileKind.stem(name(entry));
            if (tree.isFolder(entry)) {
                FileListing nested = asParts(entry, name, true)
                        .orElseGet(() -> new Folder(entry, tree, format, lakes)
                                .entries(depth + 1)
                                .under(name));
                tables.addAll(nested.tables());
                notes.addAll(nested.leftOut());
            } else if (isTable(entry, onlyText)) {
                tables.addAll(ofFile(entry, name));
            } else if (UNREAD_DATA.contains(FileKind.extension(name(entry)))) {
                tables.add(unread(name(entry), () -> {
                    throw FileKind.foreign(tree.file(entry));
                }));
            } else {
                others.add(name(entry));
            }
        }
        if (!others.isEmpty()) {
            notes.add("files in " + tree.label(path) + " that are no tables: " + Names.list(others));
        }
        return new FileListing(tables, false, notes);
    }

    private static FileTable unread(String name, Supplier<FileContents> refusal) {
        return new FileTable(
                new TableName("", name, true, TableName.Standing.IF_PAIRED), List.of(), List.of(), refusal);
    }

    private Optional<FileTable> lakeTable(Path folder, String name) {
        if (tree.isFolder(folder.resolve(Lakes.HUDI_LOG))) {
            return Optional.of(new FileTable(TableName.bare(name), List.of(), List.of(), () -> {
                throw Problem.unsupported(tree.label(folder)
                        + " is a Hudi table, whose files also hold rows that were replaced. Compare an export of it");
            }));
        }
        return tree.isFolder(folder.resolve(Lakes.DELTA_LOG)) || tree.isFolder(folder.resolve(Lakes.ICEBERG_METADATA))
                ? lakes.inFolder(tree.address(folder), name)
                : Optional.empty();
    }

    private static String foldedStem(Path entry) {
        return FileKind.stem(name(entry)).toLowerCase(Locale.ROOT);
    }

    private static boolean isTable(Path file, boolean takeText) {
        return FileKind.named(name(file)).isPresent()
                || (takeText && FileKind.extension(name(file)).equals("txt"));
    }

    /** A file with one table lends it its name. With several, it is their schema. */
    private List<FileTable> ofFile(Path entry, String name) {
        Location file = tree.file(entry);
        List<FolderMember> members = members(file);
        boolean oneShown = members.stream().filter(FolderMember::isShown).count() == 1;
        List<FileTable> tables = new ArrayList<>();
        for (FolderMember member : members) {
            boolean named = oneShown && member.isShown();
            List<List<String>> aliases = new ArrayList<>(named ? FileListing.aliases(name(entry)) : List.of());
            if (!member.name().isEmpty()) {
                aliases.addAll(List.of(List.of(name, member.name()), List.of(member.name())));
            }
            tables.add(new FileTable(
                    named ? TableName.bare(name) : new TableName(name, member.name(), false, member.standing()),
                    aliases,
                    List.of(file),
                    member.opener()));
        }
        return tables;
    }

    private List<FolderMember> members(Location file) {
        try {
            return FolderMember.of(file, format);
        } catch (Problem unreadable) {
            format.cancellation().check();
            return List.of(new FolderMember("", FolderMember.State.SHOWN, () -> {
                throw unreadable;
            }));
        }
    }

    /** The folder as one table, if it is a lake table, or its files are named or placed as the parts of one are. */
    private Optional<FileListing> asParts(Path folder, String name, boolean anyParquet) {
        Optional<FileTable> lake = lakeTable(folder, name);
        if (lake.isPresent()) {
            return lake.map(FileListing::of);
        }
        boolean parquetIsPart = anyParquet || FileKind.extension(name(folder)).equals("parquet");
        List<FilePart> parts = new ArrayList<>();
        return collectParts(folder, folder, parquetIsPart, parts) && !parts.isEmpty()
                ? Optional.of(FileListing.ofParts(name, tree.label(folder), parts, format))
                : Optional.empty();
    }

    /** False as soon as something turns up that is no part. */
    private boolean collectParts(Path root, Path folder, boolean parquetIsPart, List<FilePart> parts) {
        for (Path entry : walk(tree, folder, 1)) {
            Optional<FileKind> kind = FileKind.named(name(entry));
            if (tree.isFolder(entry)) {
                if (!name(entry).contains("=") || !collectParts(root, entry, parquetIsPart, parts)) {
                    return false;
                }
            } else if (kind.isPresent()
                    && (!folder.equals(root)
                            || PART_NAME.matcher(name(entry)).matches()
                            || (parquetIsPart && kind.get() == FileKind.PARQUET))) {
                parts.add(FilePart.under(root, entry, tree.file(entry)));
            } else {
                return false;
            }
        }
        return true;
    }
}
