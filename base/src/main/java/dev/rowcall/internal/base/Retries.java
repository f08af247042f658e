package dev.rowcall.internal.base;

import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import org.apache.commons.lang3.StringUtils;

/** Tries work again after an outage, with ever longer waits. One serves all the work of a run. */
public final class Retries {
    private static final Duration FIRST_WAIT = Duration.ofSeconds(1);
    private static final Duration LONGEST_WAIT = Duration.ofSeconds(15);
    private static final Duration LEAST_PATIENCE = Duration.ofSeconds(30);
    private static final Duration MOST_PATIENCE = Duration.ofMinutes(10);

    private final Optional<Duration> patience;
    private final Cancellation cancellation;
    private final Instant started = Instant.now();

    /** A server that is down would otherwise be waited for once for each of its tables. */
    private volatile boolean givenUp;

    /** With no patience given, it has the more the longer the run has taken. */
    public Retries(Optional<Duration> patience, Cancellation cancellation) {
        this.patience = patience;
        this.cancellation = cancellation;
    }

    public <T> T run(Supplier<T> work) {
        return run(() -> 0, failures -> work.get());
    }

    /**
     * The work is told how often in a row it has failed.
     *
     * @param headway grows when some of the work is done for good, after which the patience starts anew
     */
    public <T> T run(LongSupplier headway, IntFunction<T> work) {
        Instant deadline = Instant.MIN;
        for (int failures = 0; ; failures++) {
            long before = headway.getAsLong();
            try {
                T done = work.apply(failures);
                givenUp = false;
                return done;
            } catch (Problem failure) {
                if (!Problem.isOutage(failure) || cancellation.isCancelled()) {
                    throw failure;
                }
                if (headway.getAsLong() > before) {
                    failures = 0;
                    givenUp = false;
                }
                deadline = failures == 0 ? Instant.now().plus(patience()) : deadline;
                Duration left = Duration.between(Instant.now(), deadline);
                if (givenUp || left.isNegative() || left.isZero()) {
                    givenUp = true;
                    throw failure;
                }
                cancellation.tellWait(StringUtils.stripEnd(failure.getMessage(), ".") + ". Trying again");
                cancellation.sleep(Collections.min(
                        List.of(FIRST_WAIT.multipliedBy(1L << Math.min(failures, 8)), LONGEST_WAIT, left)));
            }
        }
    }

    private Duration patience() {
        return patience.orElseGet(() -> Collections.max(List.of(
                LEAST_PATIENCE, Collections.min(List.of(Duration.between(started, Instant.now()), MOST_PATIENCE)))));
    }
}
