package dev.rowcall.internal.jobs;

import dev.rowcall.internal.base.Amounts;
import dev.rowcall.internal.base.Side;
import dev.rowcall.internal.option.DiffOptions;
import dev.rowcall.internal.option.Options;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;

/** Makes each scheduled interval start where the last completed one ended, however long ago that was. */
final class Intervals {
    private Intervals() {}

    /** {@code covered} is the {@code now} of that run. An interval that ends at a fixed time stays as it is. */
    static Options continuing(Options options, Optional<Instant> covered, Instant now) {
        Options moved = options;
        for (Side side : Side.values()) {
            String until = options.one(options.form(DiffOptions.UNTIL, side)).orElse("now");
            Optional<Duration> lag =
                    until.equalsIgnoreCase("now") ? Optional.of(Duration.ZERO) : Amounts.tryDuration(until);
            if (options.has(options.form(DiffOptions.TIME_COLUMN, side)) && lag.isPresent()) {
                moved = moved.with(
                        DiffOptions.UNTIL.on(side), now.minus(lag.get()).toString());
                Optional<Instant> since = covered.map(then -> then.minus(lag.get()))
                        .or(() -> options.one(options.form(DiffOptions.SINCE, side))
                                .flatMap(Amounts::tryDuration)
                                .map(now::minus));
                moved = since.isEmpty()
                        ? moved
                        : moved.with(DiffOptions.SINCE.on(side), since.get().toString());
            }
        }
        return moved;
    }
}
