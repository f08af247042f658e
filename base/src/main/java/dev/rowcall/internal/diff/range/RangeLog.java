package dev.rowcall.internal.diff.range;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.rowcall.internal.base.Cancellation;
import dev.rowcall.internal.base.Sides;
import dev.rowcall.internal.judge.RowComparer;
import dev.rowcall.internal.result.SummaryJson;
import dev.rowcall.internal.row.Row;
import dev.rowcall.internal.row.RowBlock;
import dev.rowcall.internal.row.RowBuilder;
import dev.rowcall.internal.row.RowStore;
import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.zip.CRC32C;

/**
 * The suspects of a pair's finished ranges, in a file that may be cut short at any byte. Each entry is its sort, its
 * length, its content and a checksum. A range counts once the entry that says what has been reached follows its rows.
 */
final class RangeLog implements AutoCloseable {
    private static final byte ROWS = 'R';
    private static final byte COUPLES = 'C';
    private static final byte REACHED = 'E';
    private static final int HEADER_BYTES = 1 + Integer.BYTES;
    private static final int BLOCK_BYTES = 256 << 10;

    private final Path path;
    private final FileChannel file;
    private Optional<Reached> reached = Optional.empty();

    /** It forgets whatever follows the last whole range. */
    RangeLog(Path path) throws IOException {
        this.path = path;
        this.file =
                FileChannel.open(path, StandardOpenOption.CREATE, StandardOpenOption.READ, StandardOpenOption.WRITE);
        try {
            long[] end = {0};
            forEachEntry((sort, content, after) -> {
                if (sort == REACHED) {
                    reached = Optional.of(SummaryJson.parse(new String(content, UTF_8), Reached.class));
                    end[0] = after;
                }
            });
            file.truncate(end[0]).position(end[0]);
        } catch (IOException | RuntimeException e) {
            file.close();
            throw e;
        }
    }

    Optional<Reached> reached() {
        return reached;
    }

    void add(RowStore suspects, Reached now) throws IOException {
        try {
            Block couples = new Block(COUPLES);
            suspects.forEachCouple((source, target) -> couples.add(source, target));
            couples.flush();
            Block rows = new Block(ROWS);
            suspects.forEachPart(part -> part.forEach(rows::add));
            rows.flush();
        } catch (UncheckedIOException e) {
            throw requireNonNull(e.getCause());
        }
        write(REACHED, ByteBuffer.wrap(SummaryJson.compact(now).getBytes(UTF_8)));
        reached = Optional.of(now);
    }

    /** The keys are made anew, so that their form is no part of the file's format. */
    void replay(RowComparer comparer, RowStore suspects, Cancellation cancellation) throws IOException {
        List<Row> rows = new ArrayList<>();
        Sides<RowBuilder> builders = Sides.of(side -> comparer.builder(side, rows::add));
        long read = forEachEntry((sort, content, after) -> {
            cancellation.check();
            if (sort != REACHED) {
                rows.clear();
                RowBlock.unpack(content, content.length, row -> row.copyValuesTo(builders.get(row.side())));
                if (sort == ROWS) {
                    rows.forEach(suspects::add);
                } else {
                    IntStream.range(0, rows.size() / 2)
                            .forEach(i -> suspects.addCouple(rows.get(2 * i), rows.get(2 * i + 1)));
                }
            }
        });
        if (read != file.position()) {
            throw new IOException("it was damaged while it was in use");
        }
    }

    private interface Entries {
        void accept(byte sort, byte[] content, long after);
    }

    /** Returns where the last sound entry ends. */
    private long forEachEntry(Entries receiver) throws IOException {
        long size = file.size();
        long at = 0;
        try (DataInputStream in = new DataInputStream(new BufferedInputStream(Files.newInputStream(path)))) {
            while (at + HEADER_BYTES <= size) {
                byte sort = in.readByte();
                int length = in.readInt();
                long after = at + HEADER_BYTES + length + Integer.BYTES;
                if (length < 0 || after > size) {
                    break;
                }
                byte[] content = new byte[length];
                in.readFully(content);
                if (in.readInt() != checksum(sort, ByteBuffer.wrap(content))) {
                    break;
                }
                receiver.accept(sort, content, after);
                at = after;
            }
        }
        return at;
    }

    private void write(byte sort, ByteBuffer content) throws IOException {
        ByteBuffer end = ByteBuffer.allocate(Integer.BYTES)
                .putInt(checksum(sort, content.duplicate()))
                .flip();
        ByteBuffer[] entry = {
            ByteBuffer.allocate(HEADER_BYTES)
                    .put(sort)
                    .putInt(content.remaining())
                    .flip(),
            content,
            end
        };
        while (end.hasRemaining()) {
            file.write(entry);
        }
    }

    private static int checksum(byte sort, ByteBuffer content) {
        CRC32C sum = new CRC32C();
        sum.update(sort);
        sum.update(content);
        return (int) sum.getValue();
    }

    private final class Block {
        private final byte sort;
        private byte[] bytes = new byte[0];
        private int length;

        Block(byte sort) {
            this.sort = sort;
        }

        /** They stay in one entry. */
        void add(Row... rows) {
            for (Row row : rows) {
                int end = length + RowBlock.size(row);
                bytes = end > bytes.length
                        ? Arrays.copyOf(bytes, Math.max(end, Math.min(2 * BLOCK_BYTES, 2 * end)))
                        : bytes;
                RowBlock.pack(row, bytes, length);
                length = end;
            }
            if (length >= BLOCK_BYTES) {
                flush();
            }
        }

        void flush() {
            try {
                if (length > 0) {
                    write(sort, ByteBuffer.wrap(bytes, 0, length));
                }
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
            length = 0;
        }
    }

    @Override
    public void close() throws IOException {
        file.close();
    }
}
