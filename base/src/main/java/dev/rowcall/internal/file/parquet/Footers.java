package dev.rowcall.internal.file.parquet;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.rowcall.internal.base.Jdbc;
import dev.rowcall.internal.base.Parallel;
import dev.rowcall.internal.base.Problem;
import dev.rowcall.internal.embedded.Embedded;
import dev.rowcall.internal.file.text.FileStamp;
import dev.rowcall.internal.file.text.Location;
import dev.rowcall.internal.storage.ObjectCopy;
import dev.rowcall.internal.storage.Storage;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.function.BiConsumer;
import java.util.function.BiPredicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * What the footers of a table's files say. It also fetches the parts of objects that a query will read. A query that
 * reads more than that fails, since a column's chunk starts with a header, and a hole is no valid one.
 */
public final class Footers {
    private static final String MAGIC = "PAR1";
    /** The footer's length, and the magic. */
    private static final int TRAILER_BYTES = 8;
    /** Most footers come with the first request. */
    private static final int TAIL_BYTES = 32 << 10;

    private final Map<Location, SchemaNode> schemas = new HashMap<>();
    private final Map<Location, List<Chunk>> chunks = new HashMap<>();

    /** The values of one leaf of the schema in one row group. */
    private record Chunk(int leaf, RowSpan rows, ObjectCopy.Span bytes) {}

    private record Node(String name, OptionalInt id, String type, int children) {}

    /** As the first argument of DuckDB's readers. */
    public static String argument(List<Location> files) {
        return files.stream().map(file -> Embedded.fileArgument(file.partial())).collect(joining(", ", "[", "]"));
    }

    /** From then on, DuckDB can describe them. */
    public static void fetch(List<Location> files) {
        Parallel.map(
                files.stream().flatMap(file -> file.copy().stream()).toList(),
                Storage.REQUESTS_AT_ONCE,
                Footers::fetch,
                () -> {});
    }

    private static ObjectCopy fetch(ObjectCopy copy) {
        long size = copy.object().bytes();
        copy.fetch(List.of(new ObjectCopy.Span(Math.max(0, size - TAIL_BYTES), size)));
        byte[] trailer = copy.read(new ObjectCopy.Span(Math.max(0, size - TRAILER_BYTES), size));
        if (trailer.length < TRAILER_BYTES || !new String(trailer, StandardCharsets.ISO_8859_1).endsWith(MAGIC)) {
            throw Problem.data(copy.object().address()
                    + " is not a whole Parquet file, or is encrypted. Export it again, or name it for what it holds");
        }
        long length = Integer.toUnsignedLong(
                ByteBuffer.wrap(trailer).order(ByteOrder.LITTLE_ENDIAN).getInt());
        copy.fetch(List.of(new ObjectCopy.Span(Math.max(0, size - TRAILER_BYTES - length), size)));
        return copy;
    }

    /** For each file, the root of its schema. */
    public synchronized List<SchemaNode> schemas(Connection connection, List<Location> files) throws SQLException {
        Map<SchemaNode, SchemaNode> shared = new HashMap<>();
        Footers.<Node>forEachFile(
                connection,
                unknown(files, schemas),
                "SELECT file_name, name, field_id, duckdb_type, num_children FROM parquet_schema(%s) ORDER BY file_name, column_id",
                row -> new Node(
                        row.getString(2),
                        row.getObject(3) == null ? OptionalInt.empty() : OptionalInt.of(row.getInt(3)),
                        requireNonNullElse(row.getString(4), ""),
                        row.getInt(5)),
                (file, nodes) -> schemas.put(file, shared.computeIfAbsent(tree(nodes.iterator()), schema -> schema)));
        return files.stream().map(file -> requireNonNull(schemas.get(file))).toList();
    }

    private static SchemaNode tree(Iterator<Node> nodes) {
        Node node = nodes.next();
        List<SchemaNode> children = new ArrayList<>();
        while (children.size() < node.children) {
            children.add(tree(nodes));
        }
        return new SchemaNode(node.name, node.id, node.type, children);
    }

    private synchronized List<List<Chunk>> chunks(Connection connection, List<Location> files) throws SQLException {
        // Some writers give 0 for the offset of a dictionary that is not there.
        String sql = """
            SELECT file_name, column_id, coalesce(sum(row_group_num_rows) OVER earlier, 0), row_group_num_rows,
                least(nullif(data_page_offset, 0), nullif(dictionary_page_offset, 0)), total_compressed_size
            FROM parquet_metadata(%s)
            WINDOW earlier AS (PARTITION BY file_name, column_id ORDER BY row_group_id ROWS BETWEEN UNBOUNDED PRECEDING AND 1 PRECEDING)
            ORDER BY row_group_id
            """;
        Footers.<Chunk>forEachFile(
                connection,
                unknown(files, chunks),
                sql,
                row -> new Chunk(
                        row.getInt(2),
                        new RowSpan(row.getLong(3), row.getLong(3) + row.getLong(4)),
                        new ObjectCopy.Span(row.getLong(5), row.getLong(5) + row.getLong(6))),
                chunks::put);
        return files.stream().map(file -> requireNonNull(chunks.get(file))).toList();
    }

    private static List<Location> unknown(List<Location> files, Map<Location, ?> known) {
        return files.stream()
                .filter(file -> !known.containsKey(file))
                .distinct()
                .toList();
    }

    private static <T> void forEachFile(
            Connection connection,
            List<Location> files,
            String template,
            Jdbc.RowMapper<T> reader,
            BiConsumer<Location, List<T>> receiver)
            throws SQLException {
        if (files.isEmpty()) {
            return;
        }
        fetch(files);
        Map<Path, List<T>> found = new HashMap<>();
        files.forEach(file -> found.put(file.partial().toAbsolutePath(), new ArrayList<>()));
        String sql = template.formatted(argument(files));
        try (Statement statement = connection.createStatement();
                ResultSet rows = statement.executeQuery(sql)) {
            while (rows.next()) {
                requireNonNull(found.get(Path.of(rows.getString(1)))).add(reader.map(rows));
            }
        } catch (SQLException e) {
            throw Embedded.explained(connection, sql, e);
        }
        files.forEach(file ->
                receiver.accept(file, requireNonNull(found.get(file.partial().toAbsolutePath()))));
    }

    public long rows(Connection connection, Location file) throws SQLException {
        return chunks(connection, List.of(file)).get(0).stream()
                .mapToLong(chunk -> chunk.rows.end())
                .max()
                .orElse(0);
    }

    /** Whole row groups of at least so many bytes, which together are the file. */
    public List<RowSpan> split(Connection connection, Location file, long partBytes) throws SQLException {
        if (FileStamp.of(file).size() / 2 < partBytes
                || schemas(connection, List.of(file)).get(0).hides(RowSpan.NUMBER)) {
            return List.of(RowSpan.ALL);
        }
        List<RowSpan> spans = new ArrayList<>();
        long first = 0;
        long bytes = 0;
        for (Chunk chunk : chunks(connection, List.of(file)).get(0).stream()
                .sorted(Comparator.comparingLong((Chunk each) -> each.rows.first())
                        .thenComparingInt(Chunk::leaf))
                .toList()) {
            if (chunk.leaf == 0 && bytes >= partBytes && chunk.rows.first() > first) {
                spans.add(new RowSpan(first, chunk.rows.first()));
                first = chunk.rows.first();
                bytes = 0;
            }
            bytes += chunk.bytes.end() - chunk.bytes.start();
        }
        spans.add(new RowSpan(first, Long.MAX_VALUE));
        return spans;
    }

    /**
     * Fetches all of each object but the chunks of other rows and of unwanted columns.
     *
     * @param wanted is asked with the root of a file's schema, and the position of one of its columns
     */
    public void fetchValues(
            Connection connection, List<Location> files, BiPredicate<SchemaNode, Integer> wanted, RowSpan rows)
            throws SQLException {
        List<Location> remote =
                files.stream().filter(file -> file.copy().isPresent()).toList();
        List<SchemaNode> roots = schemas(connection, remote);
        List<List<Chunk>> all = chunks(connection, remote);
        Parallel.map(
                IntStream.range(0, remote.size()).boxed().toList(),
                Storage.REQUESTS_AT_ONCE,
                i -> {
                    List<Boolean> leaves = new ArrayList<>();
                    for (int position = 0; position < roots.get(i).children().size(); position++) {
                        leaves.addAll(Collections.nCopies(
                                roots.get(i).children().get(position).leaves(), wanted.test(roots.get(i), position)));
                    }
                    Map<Boolean, List<ObjectCopy.Span>> byNeed = all.get(i).stream()
                            .collect(Collectors.partitioningBy(
                                    chunk -> leaves.get(chunk.leaf) && chunk.rows.meets(rows),
                                    Collectors.mapping(Chunk::bytes, Collectors.toList())));
                    ObjectCopy copy = remote.get(i).copy().orElseThrow();
                    copy.fetch(new ObjectCopy.Span(MAGIC.length(), copy.object().bytes())
                            .without(requireNonNull(byNeed.get(false))));
                    // In case a footer's ranges overlap.
                    copy.fetch(requireNonNull(byNeed.get(true)));
                    return i;
                },
                () -> {});
    }
}
