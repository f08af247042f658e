package dev.rowcall.internal.source.lines;

import dev.rowcall.internal.base.Cancellation;
import dev.rowcall.internal.base.Parallel;
import dev.rowcall.internal.row.RowBuilder;
import dev.rowcall.internal.source.GaveUp;
import dev.rowcall.internal.source.LineScan;
import dev.rowcall.internal.value.ProfileFeed;
import dev.rowcall.internal.value.TextProfile;
import java.io.IOException;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.LongPredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The rows of one file. Its methods throw {@link GaveUp} at a line that needs the full parser. */
public record LineRows(LineScan scan, Cancellation cancellation) {
    /** The least of a file that is worth a thread of its own. */
    private static final long STRETCH_BYTES = 16L << 20;

    /** {@code more} is asked before each row, with the number given so far. A failure to read a row given earlier may show late. */
    public void read(LongPredicate more, RowBuilder out) {
        read(Stretch.of(scan, 1).get(0), more, out);
    }

    /** Those of one stretch. They count only if no stretch of the file gives up. */
    public void read(Stretch stretch, LongPredicate more, RowBuilder out) {
        forEach(stretch, more, (fields, line) -> fields.writeLast(line, out));
    }

    /** Feeds one profile for each column. If it gives up, they are as they were. */
    public void profile(List<TextProfile> profiles, long bytes, int threads) {
        List<Stretch> stretches = Stretch.of(scan, (int) Math.max(1, Math.min(threads, bytes / STRETCH_BYTES)));
        Parallel.map(
                        stretches,
                        stretches.size(),
                        stretch -> {
                            List<TextProfile> own =
                                    profiles.stream().map(TextProfile::blank).toList();
                            ProfileFeed[] feeds = own.stream()
                                    .map(profile -> new ProfileFeed(List.of(profile), scan.charset(), own.size()))
                                    .toArray(ProfileFeed[]::new);
                            forEach(stretch, rows -> true, (fields, line) -> fields.profile(line, feeds));
                            Stream.of(feeds).forEach(ProfileFeed::flush);
                            return own;
                        },
                        () -> {})
                .forEach(own -> IntStream.range(0, own.size())
                        .forEach(i -> profiles.get(i).add(own.get(i))));
    }

    private void forEach(Stretch stretch, LongPredicate more, BiConsumer<LineFields, RawLine> receiver) {
        LineFields fields = new LineFields(new LineFormat(scan, List.of(), List.of()));
        try (LineReader reader = new LineReader(stretch, (lines, bytes) -> {}, cancellation)) {
            RawLine line;
            for (long rows = 0; more.test(rows) && (line = reader.next()) != null; ) {
                if (fields.read(line)) {
                    receiver.accept(fields, line);
                    rows++;
                }
            }
        } catch (IOException e) {
            throw new GaveUp();
        }
        fields.finish();
    }
}
