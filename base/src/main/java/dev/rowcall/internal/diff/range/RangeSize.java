package dev.rowcall.internal.diff.range;

import dev.rowcall.internal.catalog.Table;
import dev.rowcall.internal.diff.pace.Throttle;
import dev.rowcall.internal.diff.spec.Pace;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/** Learns how many rows a range can hold and still be read in the time that it should take. */
final class RangeSize {
    private static final long FEWEST_ROWS = 16;
    private static final long CAUTIOUS_ROWS = 1000;
    private static final long BOLD_ROWS = 1_000_000;
    private static final int MOST_GROWTH = 4;

    /** So that an interruption loses no more than this share of a table. */
    private static final int FEWEST_RANGES = 16;

    /** Within the 30 seconds for which a PostgreSQL standby usually waits for a query. */
    private static final Duration USUAL_TIME = Duration.ofSeconds(15);

    private static final Duration TIME_UNDER_LOAD = Duration.ofSeconds(1);

    private final Optional<Duration> limit;
    private final long most;
    private Duration aim;
    private long rows;

    /** Each failure in a row makes the first range smaller, since its length may be the cause. */
    RangeSize(Throttle throttle, Table.Size table, long leastBytes, int failures) {
        Pace pace = throttle.pace();
        long worthwhile = (long) ((double) leastBytes / Math.max(1, table.bytes()) * table.rows());
        this.limit = pace.chunkTime();
        this.most = Math.min(
                throttle.burst(),
                table.rows() == 0
                        ? Long.MAX_VALUE / MOST_GROWTH
                        : Math.max(FEWEST_ROWS, Math.max(worthwhile, table.rows() / FEWEST_RANGES)));
        this.aim = limit.map(time -> time.dividedBy(2)).orElse(pace.load().isPresent() ? TIME_UNDER_LOAD : USUAL_TIME);
        resize(Math.min(most, pace.isGentle() ? CAUTIOUS_ROWS : BOLD_ROWS) / Math.pow(MOST_GROWTH, failures));
    }

    long rows() {
        return rows;
    }

    /** After which a range is given up for a smaller one. Empty where a smaller one would be no quicker. */
    Optional<Duration> limit() {
        return limit.filter(time -> rows > FEWEST_ROWS && aim.compareTo(time) < 0);
    }

    void overran() {
        resize((double) rows / MOST_GROWTH);
    }

    void took(Duration time) {
        if (rows <= FEWEST_ROWS) {
            // This is what any range costs, as over a slow link. Aiming below it would only make more of them.
            aim = Collections.max(List.of(
                    limit.map(whole -> whole.dividedBy(2)).orElse(aim),
                    time.multipliedBy(3).dividedBy(2)));
        }
        resize(rows * Math.min(MOST_GROWTH, (double) aim.toNanos() / Math.max(1, time.toNanos())));
    }

    private void resize(double wanted) {
        rows = Math.min(most, Math.max(FEWEST_ROWS, (long) wanted));
    }
}
