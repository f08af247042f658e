package dev.rowcall.internal.spark;

import dev.rowcall.internal.judge.RowComparer;
import dev.rowcall.internal.value.TextProfile;
import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What passes between Rowcall and its Spark driver: one request on each connection, then answers, then an {@link End}. */
sealed interface Message extends Serializable {
    /** Asks for the files that a URL names. */
    record Find(String url) implements Message {}

    /** One of them, with its path below the URL's folder. */
    record Found(String url, String below, long bytes) implements Message {}

    /** Asks for a copy of a file on this machine, where the driver runs too. */
    record Fetch(String url, String copy) implements Message {}

    /** Asks for each piece's profiles, starting from these empty ones. */
    record Profile(List<ReadSplit> pieces, List<TextProfile> empty) implements Message {}

    /** One piece's profiles. */
    record Profiles(List<TextProfile> columns) implements Message {}

    /** Asks for the screen, with the keys shared out among so many groups. */
    record Sift(List<ReadSplit> pieces, RowComparer comparer, int groups) implements Message {}

    /** Rows for the judge. */
    @SuppressWarnings("ArrayRecordComponent")
    record Suspects(byte[] rows) implements Message {}

    /** What one group held. */
    record Sifted(long equalPairs, long rows, long bytes) implements Message {}

    /** How much Spark wrote to bring the keys together. */
    record Shuffled(long bytes) implements Message {}

    /** A part of a text file was cut inside quotes, or needs the full parser. Nothing came before this answer. */
    record Uncuttable() implements Message {}

    /** Without this, the answers are not whole. */
    record End(@Nullable String failure) implements Message {}
}
