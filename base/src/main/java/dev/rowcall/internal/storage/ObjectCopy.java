package dev.rowcall.internal.storage;

import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.SPARSE;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.rowcall.internal.base.Parallel;
import dev.rowcall.internal.base.Problem;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.channels.SeekableByteChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A temporary file that is as long as an object, and holds those of its bytes that were asked for. The rest are holes,
 * which take no room. So readers that need a path can read an object by ranges.
 */
public final class ObjectCopy {
    private static final int HEAD_BYTES = 32;
    /** The most in one request, so that a large range comes over several connections. */
    private static final long PIECE_BYTES = 16L << 20;

    private static final int PIECES_AT_ONCE = 4;

    private final StoredObject object;
    private final Storage storage;
    private final Path file;
    private final List<Span> held = new ArrayList<>();
    private boolean made;
    private @Nullable String head;

    /** The bytes from {@code start} up to {@code end}. */
    public record Span(long start, long end) {
        /** What is left of it without the others. */
        public List<Span> without(List<Span> others) {
            List<Span> left = new ArrayList<>();
            long at = start;
            for (Span other : others.stream()
                    .sorted(Comparator.comparingLong(Span::start))
                    .toList()) {
                if (Math.min(other.start, end) > at) {
                    left.add(new Span(at, Math.min(other.start, end)));
                }
                at = Math.max(at, other.end);
            }
            if (at < end) {
                left.add(new Span(at, end));
            }
            return left;
        }

        private Stream<Span> pieces() {
            return LongStream.iterate(start, at -> at < end, at -> at + PIECE_BYTES)
                    .mapToObj(at -> new Span(at, Math.min(end, at + PIECE_BYTES)));
        }
    }

    ObjectCopy(StoredObject object, Storage storage, Path file) {
        this.object = object;
        this.storage = storage;
        this.file = file;
    }

    public StoredObject object() {
        return object;
    }

    public Storage storage() {
        return storage;
    }

    /** The file, which has only what was fetched. */
    public Path partial() {
        return file;
    }

    public Path whole() {
        fetch(List.of(new Span(0, object.bytes())));
        return file;
    }

    /** Its first few bytes, each as a character. */
    public synchronized String head() {
        if (head == null) {
            head = new String(read(new Span(0, Math.min(HEAD_BYTES, object.bytes()))), StandardCharsets.ISO_8859_1);
        }
        return head;
    }

    public byte[] read(Span span) {
        fetch(List.of(span));
        try (InputStream bytes = Files.newInputStream(file)) {
            bytes.skipNBytes(span.start);
            return bytes.readNBytes(Math.toIntExact(span.end - span.start));
        } catch (IOException e) {
            throw Problem.of("Cannot read " + file, e);
        }
    }

    public synchronized void fetch(List<Span> wanted) {
        if (!made) {
            make();
        }
        Span all = new Span(0, object.bytes());
        List<Span> missing = all.without(
                Stream.concat(held.stream(), all.without(wanted).stream()).toList());
        Parallel.map(missing.stream().flatMap(Span::pieces).toList(), PIECES_AT_ONCE, this::download, () -> {});
        held.addAll(missing);
    }

    private void make() {
        try (SeekableByteChannel out = Files.newByteChannel(file, CREATE_NEW, WRITE, SPARSE)) {
            if (object.bytes() > 0) {
                out.position(object.bytes() - 1).write(ByteBuffer.allocate(1));
            }
            made = true;
        } catch (IOException e) {
            throw cannotWrite(e);
        }
    }

    private Span download(Span span) {
        try (SeekableByteChannel out = Files.newByteChannel(file, WRITE).position(span.start)) {
            storage.buckets().read(object, span.start, span.end, bytes -> {
                try {
                    while (bytes.hasRemaining()) {
                        out.write(bytes);
                    }
                } catch (IOException e) {
                    throw cannotWrite(e);
                }
            });
            return span;
        } catch (IOException e) {
            throw cannotWrite(e);
        }
    }

    private Problem cannotWrite(IOException cause) {
        return Problem.of("Cannot write " + file + ", the copy of " + object.address() + ", in TMPDIR", cause);
    }
}
