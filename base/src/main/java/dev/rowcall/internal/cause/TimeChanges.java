package dev.rowcall.internal.cause;

import dev.rowcall.internal.base.Side;
import dev.rowcall.internal.base.Sides;
import dev.rowcall.internal.value.Value;
import java.time.Duration;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** Explains the difference between two dates or times. */
final class TimeChanges {
    private static final long MINUTE = 60;
    private static final long DAY = 86_400;
    private static final long SECOND_NANOS = 1_000_000_000;

    /** The likeliest first. */
    private static final int[] FRACTION_DIGITS = {0, 3, 6, 7, 1, 2, 4, 5, 8};

    private static final long[] STEP_NANOS = LongStream.iterate(SECOND_NANOS, step -> step > 1, step -> step / 10)
            .toArray();
    private static final long QUARTER_HOUR_NANOS = Duration.ofMinutes(15).toNanos();
    private static final long WIDEST_ZONE_GAP_NANOS = Duration.ofHours(26).toNanos();
    private static final Duration LONGEST_SHIFT = Duration.ofNanos(Long.MAX_VALUE);

    private TimeChanges() {}

    /** Every change that fits, the likeliest first. */
    static List<Explanation> explain(Sides<Value> times) {
        Moment source = Moment.of(times.source());
        Moment target = Moment.of(times.target());
        if (source == null || target == null) {
            return List.of();
        }
        List<Explanation> found = new ArrayList<>(2);
        Duration shift = Duration.ofSeconds(target.second - source.second, (long) target.nano - source.nano);
        boolean fitsNanos = shift.abs().compareTo(LONGEST_SHIFT) < 0;
        long nanos = fitsNanos ? shift.toNanos() : Long.MAX_VALUE;
        if (Math.abs(nanos) < DAY * SECOND_NANOS) {
            boolean dated = times.source() instanceof Value.Timestamp;
            explainAsCoarser(target, -nanos, Side.TARGET, dated, found);
            explainAsCoarser(source, nanos, Side.SOURCE, dated, found);
        }
        if (times.source() instanceof Value.Timestamp first
                && times.target() instanceof Value.Timestamp second
                && shift.toSeconds() % DAY == 0
                && isSwapped(first.local(), second.local())) {
            found.add(new Explanation(ValueTransformation.DAY_AND_MONTH_SWAPPED, Side.TARGET));
        }
        if (fitsNanos) {
            boolean likeZones = nanos % QUARTER_HOUR_NANOS == 0 && Math.abs(nanos) <= WIDEST_ZONE_GAP_NANOS;
            found.add(new Explanation(
                    likeZones ? ValueTransformation.ZONE_SHIFT : ValueTransformation.SHIFT, Side.TARGET, nanos));
        }
        return found;
    }

    /** Since 1970, or since midnight for a time. */
    private record Moment(long second, int nano) {
        static @Nullable Moment of(Value value) {
            if (value instanceof Value.Timestamp time) {
                return new Moment(time.second(), time.nano());
            }
            if (value instanceof Value.Date date) {
                return new Moment(date.epochDay() * DAY, 0);
            }
            return value instanceof Value.Time time
                    ? new Moment(
                            Math.floorDiv(time.nanos(), SECOND_NANOS), (int) Math.floorMod(time.nanos(), SECOND_NANOS))
                    : null;
        }

        boolean isWhole(long seconds) {
            return nano == 0 && second % seconds == 0;
        }
    }

    /** The exact time is {@code lost} nanoseconds after the coarse one. */
    private static void explainAsCoarser(Moment coarse, long lost, Side side, boolean dated, List<Explanation> found) {
        for (int digits : FRACTION_DIGITS) {
            long step = STEP_NANOS[digits];
            if (Math.abs(lost) < step && coarse.nano % step == 0) {
                if (lost >= 0) {
                    found.add(new Explanation(ValueTransformation.CUT_FRACTION, side, digits));
                }
                if (lost >= -step / 2 && lost < step / 2) {
                    found.add(new Explanation(ValueTransformation.ROUNDED_FRACTION, side, digits));
                }
            }
        }
        if (lost > 0 && lost < MINUTE * SECOND_NANOS && coarse.isWhole(MINUTE)) {
            found.add(new Explanation(ValueTransformation.CUT_TO_MINUTES, side));
        }
        if (dated && lost > 0 && coarse.isWhole(DAY)) {
            found.add(new Explanation(ValueTransformation.DATE_ONLY, side));
        }
    }

    private static boolean isSwapped(LocalDateTime source, LocalDateTime target) {
        return source.getDayOfMonth() == target.getMonthValue()
                && source.getMonthValue() == target.getDayOfMonth()
                && source.getYear() == target.getYear()
                && source.toLocalTime().equals(target.toLocalTime());
    }
}
