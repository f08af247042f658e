package dev.rowcall.internal.screen.lines;

import dev.rowcall.internal.row.Spill;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Lines sorted into bins by a hash of their key. One thread fills them; after that, any may read. */
final class LineBins implements AutoCloseable {
    static final int CHUNK_BYTES = 32 * 1024;

    private static final VarHandle INT = MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.LITTLE_ENDIAN);

    /** An entry is a header and a line. The header has the line's length, and the half of the hash that does not pick the bin. */
    private static final int HEADER_BYTES = 2 * Integer.BYTES;

    private final Spill spill;
    private final Bin[] bins;

    LineBins(int count, Spill spill) {
        this.spill = spill;
        this.bins = Stream.generate(Bin::new).limit(count).toArray(Bin[]::new);
    }

    private static final class Bin {
        final List<Spill.Chunk> chunks = new ArrayList<>();
        byte[] tail = new byte[0];
        int tailLength;
        long bytes;
        long lines;
    }

    void add(Line line, long hash) {
        Bin bin = bins[(int) (((hash >>> Integer.SIZE) * bins.length) >>> Integer.SIZE)];
        int size = HEADER_BYTES + line.length();
        if (bin.tailLength + size > bin.tail.length) {
            makeRoom(bin, size);
        }
        INT.set(bin.tail, bin.tailLength, line.length());
        INT.set(bin.tail, bin.tailLength + Integer.BYTES, (int) hash);
        System.arraycopy(line.bytes(), line.start(), bin.tail, bin.tailLength + HEADER_BYTES, line.length());
        bin.tailLength += size;
        bin.bytes += size;
        bin.lines++;
        if (size > CHUNK_BYTES) {
            // Hundreds of bins cannot each keep a buffer that grew for one long line.
            flush(bin);
            bin.tail = new byte[0];
        }
    }

    private void makeRoom(Bin bin, int size) {
        if (bin.tailLength + size > CHUNK_BYTES) {
            flush(bin);
        }
        int needed = bin.tailLength + size;
        if (needed > bin.tail.length) {
            bin.tail = Arrays.copyOf(bin.tail, Math.max(needed, Math.min(CHUNK_BYTES, bin.tail.length * 16)));
        }
    }

    private void flush(Bin bin) {
        if (bin.tailLength > 0) {
            bin.chunks.add(spill.add(bin.tail, bin.tailLength));
            bin.tailLength = 0;
        }
    }

    long lines(int bin) {
        return bins[bin].lines;
    }

    long bytes(int bin) {
        return bins[bin].bytes;
    }

    /** Copies a bin's entries to an array, and returns the position after them. */
    int load(int bin, byte[] into, int from) {
        int at = from;
        for (Spill.Chunk chunk : bins[bin].chunks) {
            at += chunk.loadInto(into, at);
        }
        System.arraycopy(bins[bin].tail, 0, into, at, bins[bin].tailLength);
        return at + bins[bin].tailLength;
    }

    /** For a bin that is too large to load. */
    void forEach(int bin, Consumer<Line> receiver) {
        for (Spill.Chunk chunk : bins[bin].chunks) {
            byte[] entries = chunk.load();
            forEach(entries, entries.length, receiver);
        }
        forEach(bins[bin].tail, bins[bin].tailLength, receiver);
    }

    private static void forEach(byte[] entries, int length, Consumer<Line> receiver) {
        for (int at = 0; at < length; at = after(entries, at)) {
            receiver.accept(lineAt(entries, at));
        }
    }

    static Line lineAt(byte[] entries, int at) {
        return new Line(entries, at + HEADER_BYTES, after(entries, at));
    }

    static int hashAt(byte[] entries, int at) {
        return (int) INT.get(entries, at + Integer.BYTES);
    }

    static int after(byte[] entries, int at) {
        return at + HEADER_BYTES + (int) INT.get(entries, at);
    }

    long bytesOnDisk() {
        return spill.bytesOnDisk();
    }

    @Override
    public void close() {
        spill.close();
    }
}
