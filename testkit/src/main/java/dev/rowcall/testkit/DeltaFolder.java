package dev.rowcall.testkit;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URLEncoder;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.UUID;
import java.util.stream.IntStream;
import java.util.zip.CRC32;

/** Writes the log of a Delta table, commit by commit, around Parquet files that the caller makes. */
public final class DeltaFolder {
    private final Path folder;
    private int version;

    public DeltaFolder(Path folder) {
        this.folder = folder;
    }

    public Path path() {
        return folder;
    }

    /** Returns the file of the commit. */
    public Path commit(String... actions) {
        try {
            return Files.write(
                    Files.createDirectories(folder.resolve("_delta_log"))
                            .resolve(String.format(Locale.ROOT, "%020d.json", version++)),
                    List.of(actions));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public static String protocol(String... readerFeatures) {
        return json(
                "{'protocol': {'minReaderVersion': 3, 'minWriterVersion': 7, 'readerFeatures': %1$s, 'writerFeatures': %1$s}}"
                        .formatted(list(List.of(readerFeatures))));
    }

    /** A type that has parts is JSON in single quotes. */
    public static String column(String name, String type) {
        return field(name, type, "");
    }

    /** For a table with column mapping. Files call it {@code col-ID}. */
    public static String column(String name, String type, int id) {
        return field(
                name,
                type,
                "'delta.columnMapping.id': " + id + ", 'delta.columnMapping.physicalName': 'col-" + id + "'");
    }

    private static String field(String name, String type, String metadata) {
        return "{'name': '%s', 'type': %s, 'nullable': true, 'metadata': {%s}}"
                .formatted(name, type.startsWith("{") ? type : "'" + type + "'", metadata);
    }

    public static String struct(String... columns) {
        return "{'type': 'struct', 'fields': [" + String.join(", ", columns) + "]}";
    }

    /** The mapping is {@code none}, {@code name} or {@code id}. */
    public static String schema(String struct, String mapping, String... partitionColumns) {
        return json(
                "{'metaData': {'id': 't', 'format': {'provider': 'parquet', 'options': {}}, 'schemaString': '%s', 'partitionColumns': %s, 'configuration': {'delta.columnMapping.mode': '%s'}}}"
                        .formatted(struct.replace("'", "\\'"), list(List.of(partitionColumns)), mapping));
    }

    public String add(String file) {
        return add(file, "");
    }

    /** The partition's values are members of a JSON object, in single quotes. */
    public String add(String file, String partition) {
        return add(file, partition, "");
    }

    /** With the deletion vector that {@link #vector} gave. */
    public String add(String file, String partition, String vector) {
        return json(
                "{'add': {'path': '%s', 'partitionValues': {%s}, 'size': %s, 'modificationTime': 0, 'dataChange': true%s}}"
                        .formatted(
                                escaped(file),
                                partition,
                                folder.resolve(file).toFile().length(),
                                vector));
    }

    public static String remove(String file) {
        return json("{'remove': {'path': '" + escaped(file) + "', 'dataChange': true}}");
    }

    /** Writes a deletion vector for up to 4,096 rows, which ascend and lie among a file's first 65,536. */
    public String vector(int... rows) {
        // One 32-bit Roaring bitmap with one array container, in the portable form.
        ByteBuffer bitmap = ByteBuffer.allocate(32 + 2 * rows.length)
                .order(ByteOrder.LITTLE_ENDIAN)
                .putInt(1681511377)
                .putLong(1)
                .putInt(0)
                .putInt(12346)
                .putInt(1)
                .putShort((short) 0)
                .putShort((short) (rows.length - 1))
                .putInt(16);
        IntStream.of(rows).forEach(row -> bitmap.putShort((short) row));
        CRC32 checksum = new CRC32();
        checksum.update(bitmap.array());
        Path file =
                folder.resolve("deletion_vector_" + UUID.randomUUID() + ".bin").toAbsolutePath();
        try {
            Files.write(
                    file,
                    ByteBuffer.allocate(9 + bitmap.capacity())
                            .put((byte) 1)
                            .putInt(bitmap.capacity())
                            .put(bitmap.array())
                            .putInt((int) checksum.getValue())
                            .array());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return ", 'deletionVector': {'storageType': 'p', 'pathOrInlineDv': '%s', 'offset': 1, 'sizeInBytes': %s, 'cardinality': %s}"
                .formatted(file.toUri(), bitmap.capacity(), rows.length);
    }

    private static String escaped(String file) {
        return URLEncoder.encode(file, UTF_8).replace("+", "%20").replace("%2F", "/");
    }

    private static String list(List<String> items) {
        return items.stream().map(item -> "'" + item + "'").collect(joining(", ", "[", "]"));
    }

    private static String json(String singleQuoted) {
        return singleQuoted.replace('\'', '"');
    }
}
