package dev.rowcall.internal.file;

import dev.rowcall.internal.base.Problem;
import dev.rowcall.internal.file.text.FileStamp;
import dev.rowcall.internal.file.text.Location;
import dev.rowcall.internal.file.text.TextFormat;
import dev.rowcall.internal.file.text.TextInput;
import java.io.BufferedReader;
import java.io.IOException;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.apache.commons.io.FilenameUtils;
import org.apache.commons.io.IOUtils;

/** The formats of files that hold tables. */
enum FileKind {
    DELIMITED,
    JSON,
    JSON_LINES,
    PARQUET,
    WORKBOOK;

    private static final Map<String, FileKind> EXTENSIONS = Map.of(
            "csv",
            DELIMITED,
            "tsv",
            DELIMITED,
            "tab",
            DELIMITED,
            "psv",
            DELIMITED,
            "json",
            JSON,
            "jsonl",
            JSON_LINES,
            "ndjson",
            JSON_LINES,
            "parquet",
            PARQUET,
            "xlsx",
            WORKBOOK,
            "xlsm",
            WORKBOOK);

    /** Names that promise something else, which must not be taken for delimited text. */
    private static final Set<String> FOREIGN = Set.of(
            "db", "sqlite", "sqlite3", "duckdb", "xls", "xlsb", "ods", "xml", "html", "htm", "pdf", "sql", "yaml",
            "yml", "avro", "orc", "zip", "zst", "bz2", "xz", "7z", "tar", "rowcall");

    private static final Pattern JSON_START = Pattern.compile("\\s*(?:\\{\\s*[\"}]|\\[\\s*[\\[\\]{\"])");
    private static final int SNIFFED_CHARS = 4096;

    /** By its name alone. */
    static Optional<FileKind> named(String fileName) {
        return Optional.ofNullable(EXTENSIONS.get(extension(fileName)));
    }

    static String extension(String fileName) {
        return FilenameUtils.getExtension(withoutGz(fileName)).toLowerCase(Locale.ROOT);
    }

    /** A file's name without its extensions, as {@code orders} for {@code orders.csv.gz}. */
    static String stem(String fileName) {
        String stem = FilenameUtils.removeExtension(withoutGz(fileName));
        return stem.isEmpty() ? fileName : stem;
    }

    private static String withoutGz(String fileName) {
        return fileName.replaceFirst("(?i)\\.gz$", "");
    }

    /** By its first bytes where they tell, else by its name, else by its first characters. */
    static FileKind of(Location file, TextFormat format) {
        if (FileStamp.of(file).size() == 0) {
            throw file.isEmpty();
        }
        Optional<FileKind> named = named(file.fileName());
        if (file.copy().isPresent() && named.equals(Optional.of(PARQUET))) {
            // This spares a request for each part of a table. Its footer is checked when that is fetched.
            return PARQUET;
        }
        if (file.startsWith("PK\3\4")) {
            return WORKBOOK;
        }
        if (file.startsWith("PAR1") && !named.equals(Optional.of(DELIMITED))) {
            return PARQUET;
        }
        if (file.startsWith("\u00d0\u00cf\u0011\u00e0")) {
            throw Problem.unsupported(
                    file + " is an old .xls workbook or one with a password, which Rowcall does not read."
                            + " Save it as .xlsx with no password, or as .csv");
        }
        if (named.filter(kind -> kind == PARQUET || kind == WORKBOOK).isPresent()) {
            throw Problem.data(file + " is not the " + (named.get() == PARQUET ? "Parquet file" : "workbook")
                    + " that its name promises. Unpack it if it is compressed, or name it for what it holds");
        }
        if (FOREIGN.contains(extension(file.fileName())) || file.startsWith("SQLite format 3\0")) {
            throw foreign(file);
        }
        return named.orElseGet(() -> startsAsJson(TextInput.of(file, format)) ? JSON : DELIMITED);
    }

    static Problem foreign(Location file) {
        return Problem.unsupported(
                file + " is not a CSV, TSV, JSON, Parquet, xlsx, SQLite or DuckDB file that Rowcall can open here."
                        + " Unpack it or save it as one of those");
    }

    private static boolean startsAsJson(TextInput input) {
        try (BufferedReader text = input.open()) {
            char[] start = new char[SNIFFED_CHARS];
            return JSON_START
                    .matcher(new String(start, 0, IOUtils.read(text, start)))
                    .lookingAt();
        } catch (IOException e) {
            throw input.failure(e);
        }
    }

    static boolean isParquet(String fileName) {
        return named(fileName).equals(Optional.of(PARQUET));
    }
}
