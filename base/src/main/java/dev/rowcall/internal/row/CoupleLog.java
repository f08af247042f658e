package dev.rowcall.internal.row;

import dev.rowcall.internal.base.Side;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.function.BiConsumer;

/** Pairs of rows with one key, in the order they came. Of the target's row it keeps only what lies between their common start and end. */
final class CoupleLog {
    /** The hash, the lengths of both rows and of their key, and how many bytes they share at the start and at the end. */
    private static final int HEADER_BYTES = Long.BYTES + 5 * Integer.BYTES;

    private final ChunkLog log;

    CoupleLog(Spill spill) {
        this.log = new ChunkLog(spill);
    }

    void add(Row source, Row target) {
        byte[] whole = source.bytes;
        byte[] other = target.bytes;
        int mismatch = Arrays.mismatch(whole, other);
        int start = mismatch < 0 ? whole.length : mismatch;
        int end = 0;
        for (int most = Math.min(whole.length, other.length) - start;
                end + Long.BYTES <= most
                        && Packing.longAt(whole, whole.length - end - Long.BYTES)
                                == Packing.longAt(other, other.length - end - Long.BYTES); ) {
            end += Long.BYTES;
        }
        int own = other.length - start - end;
        int at = log.begin(HEADER_BYTES + whole.length + own);
        ByteBuffer.wrap(log.tail())
                .position(at)
                .putLong(source.hash())
                .putInt(whole.length)
                .putInt(other.length)
                .putInt(whole.length - source.keyStart)
                .putInt(start)
                .putInt(end)
                .put(whole)
                .put(other, start, own);
        log.end();
    }

    void forEach(BiConsumer<Row, Row> receiver) {
        log.forEach((chunk, length) -> {
            for (ByteBuffer entries = ByteBuffer.wrap(chunk, 0, length); entries.hasRemaining(); ) {
                long hash = entries.getLong();
                byte[] whole = new byte[entries.getInt()];
                byte[] other = new byte[entries.getInt()];
                int key = entries.getInt();
                int start = entries.getInt();
                int end = entries.getInt();
                entries.get(whole).get(other, start, other.length - start - end);
                System.arraycopy(whole, 0, other, 0, start);
                System.arraycopy(whole, whole.length - end, other, other.length - end, end);
                receiver.accept(
                        new Row(Side.SOURCE, whole, whole.length - key, false, hash),
                        new Row(Side.TARGET, other, other.length - key, false, hash));
            }
        });
    }
}
