package dev.rowcall.internal.file;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.rowcall.internal.base.Parallel;
import dev.rowcall.internal.base.Problem;
import dev.rowcall.internal.base.Words;
import dev.rowcall.internal.file.text.Location;
import dev.rowcall.internal.file.text.TextFormat;
import dev.rowcall.internal.file.text.TextTable;
import dev.rowcall.internal.storage.Storage;
import dev.rowcall.internal.value.IsoDates;
import dev.rowcall.internal.value.Value;
import java.net.URLDecoder;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/**
 * One of the files that make up a table.
 *
 * @param partition the columns that its folders give it, as {@code year=2024} does
 */
record FilePart(Location file, Map<String, Value> partition) {
    private static final String NO_VALUE = "__HIVE_DEFAULT_PARTITION__";
    /** DuckDB names its files so, and has written the word NULL for none. From any other writer, that word is text. */
    private static final Pattern BY_DUCKDB = Pattern.compile("data_\\d+\\..*");

    private static final Pattern STRAY_PERCENT = Pattern.compile("%(?!\\p{XDigit}{2})");

    static FilePart of(Location file) {
        return new FilePart(file, Map.of());
    }

    /** Only folders below the root count: where a table lies is no part of it. */
    static FilePart under(Path root, Path file, Location location) {
        Map<String, Value> partition = new LinkedHashMap<>();
        Path relative = root.relativize(file);
        for (int i = 0; i < relative.getNameCount() - 1; i++) {
            String[] halves = relative.getName(i).toString().split("=", 2);
            if (halves.length == 2 && !halves[0].isEmpty()) {
                partition.put(
                        decode(halves[0]),
                        halves[1].equals(NO_VALUE)
                                        || (halves[1].equals("NULL")
                                                && BY_DUCKDB
                                                        .matcher(Folder.name(file))
                                                        .matches())
                                ? Value.NULL
                                : new Value.Text(decode(halves[1])));
            }
        }
        return new FilePart(location, partition);
    }

    private static String decode(String text) {
        return URLDecoder.decode(STRAY_PERCENT.matcher(text).replaceAll("%25").replace("+", "%2B"), UTF_8);
    }

    /** For each column that folders give, DuckDB's type that holds all their names without loss. */
    static Map<String, String> partitionTypes(List<FilePart> parts) {
        Map<String, List<String>> texts = new LinkedHashMap<>();
        parts.forEach(part ->
                part.partition.forEach((name, value) -> texts.computeIfAbsent(name, unused -> new ArrayList<>())
                        .addAll(value.isNull() ? List.of() : List.of(value.text()))));
        Map<String, String> types = new LinkedHashMap<>();
        texts.forEach((name, all) -> types.put(name, typeOf(all)));
        return types;
    }

    private static String typeOf(List<String> texts) {
        if (texts.stream().allMatch(text -> text.matches("0|-?[1-9]\\d{0,17}"))) {
            return "BIGINT";
        }
        boolean dates =
                texts.stream().allMatch(text -> text.length() == 10 && IsoDates.read(text) instanceof Value.Date);
        return dates ? "DATE" : "VARCHAR";
    }

    /** The files as one table. */
    static FileContents join(String label, List<FilePart> parts, TextFormat format) {
        Parallel.map(
                parts.stream()
                        .map(FilePart::file)
                        .filter(file -> file.copy().isPresent())
                        .toList(),
                Storage.REQUESTS_AT_ONCE,
                file -> FileKind.named(file.fileName()).orElse(FileKind.PARQUET) == FileKind.PARQUET
                        ? file.partial()
                        : file.path(),
                () -> {});
        Map<FilePart, TextTable> texts = new LinkedHashMap<>();
        for (FilePart part : parts) {
            List<FolderMember> shown = FolderMember.of(part.file(), format).stream()
                    .filter(FolderMember::isShown)
                    .toList();
            if (shown.size() != 1) {
                throw Problem.data(part.file() + " holds " + Words.count(shown.size(), "table")
                        + ", so it cannot be a part of one. Compare it by itself");
            }
            if (shown.get(0).opener().get() instanceof FileContents.Text text) {
                texts.put(part, text.table());
            }
        }
        if (!texts.isEmpty() && texts.size() < parts.size()) {
            throw Problem.data(label + " takes in both Parquet and other files, such as "
                    + texts.keySet().iterator().next().file() + ". Use a pattern that fits only one sort");
        }
        return texts.isEmpty() ? new ParquetTable(parts) : new FileContents.Text(new TextParts(label, texts));
    }

    Problem lacks(String column, FilePart other) {
        return Problem.data(file + " lacks the column " + column + ", which " + other.file()
                + " has. The files of one table need the same columns");
    }
}
