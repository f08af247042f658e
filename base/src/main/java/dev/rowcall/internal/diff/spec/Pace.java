package dev.rowcall.internal.diff.spec;

import dev.rowcall.internal.base.Amounts;
import dev.rowcall.internal.base.Problem;
import dev.rowcall.internal.option.DiffOptions;
import dev.rowcall.internal.option.Options;
import java.time.Duration;
import java.util.Optional;

/**
 * How a run goes about its reading.
 *
 * @param rate rows a second from each side
 * @param chunkTime the longest that a transaction should take
 * @param load the most other sessions that a server may have at work
 * @param keepsWork whether a run that is cut short leaves its work beside the result file
 */
public record Pace(
        Optional<Integer> rate,
        Optional<Duration> chunkTime,
        Optional<Integer> load,
        Optional<Duration> retryFor,
        boolean resumes,
        boolean keepsWork) {
    private static final int MOST = 999_999_999;
    private static final Duration SHORTEST_CHUNK = Duration.ofMillis(10);

    public static Pace of(Options options) {
        Pace pace = new Pace(
                options.parse(DiffOptions.MAX_RATE, (option, text) -> Amounts.whole(option, text, 1, MOST)),
                options.parse(DiffOptions.CHUNK_TIME, Amounts::duration),
                options.parse(DiffOptions.MAX_LOAD, (option, text) -> Amounts.whole(option, text, 0, MOST)),
                options.parse(DiffOptions.RETRY_FOR, Amounts::duration),
                options.has(DiffOptions.RESUME),
                true);
        if (pace.chunkTime.filter(time -> time.compareTo(SHORTEST_CHUNK) < 0).isPresent()) {
            throw Problem.usage("--chunk-time must be at least " + SHORTEST_CHUNK.toMillis() + "ms");
        }
        if (pace.isGentle() && options.has(DiffOptions.SPARK)) {
            throw Problem.usage(
                    "Spark's executors read as fast as they can, so --spark cannot go with --max-rate, --chunk-time or --max-load");
        }
        return pace;
    }

    /** Whether the servers' ease comes before speed, and before reading each table in one snapshot. */
    public boolean isGentle() {
        return rate.isPresent() || chunkTime.isPresent() || load.isPresent();
    }

    public Pace at(int rowsPerSecond) {
        return new Pace(Optional.of(rowsPerSecond), chunkTime, load, retryFor, resumes, keepsWork);
    }

    Pace forgetful() {
        return new Pace(rate, chunkTime, load, retryFor, false, false);
    }
}
