package dev.rowcall.internal.diff.spec;

import dev.rowcall.internal.base.Amounts;
import dev.rowcall.internal.base.Problem;
import dev.rowcall.internal.base.Side;
import dev.rowcall.internal.catalog.Column;
import dev.rowcall.internal.option.DiffOptions;
import dev.rowcall.internal.option.Options;
import dev.rowcall.internal.option.WatchOptions;
import dev.rowcall.internal.source.Dialect;
import dev.rowcall.internal.value.Family;
import dev.rowcall.internal.value.IsoDates;
import dev.rowcall.internal.value.Times;
import dev.rowcall.internal.value.Value;
import dev.rowcall.internal.value.ValueOrder;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** The span of time that one side is limited to: since ≤ t &lt; until. */
public record TimeInterval(Optional<String> column, Optional<Bound> since, Optional<Bound> until, ZoneId zone) {
    /** A row takes its time when it is written, and shows only once it is committed. */
    private static final Duration LATE_COMMITS = Duration.ofMinutes(5);

    /** One end. With an age, its time moves on until a job fixes it. */
    record Bound(Value time, Optional<Duration> age) {
        static Bound at(Instant time) {
            Instant cut = time.truncatedTo(ChronoUnit.MILLIS);
            return new Bound(new Value.Timestamp(cut.getEpochSecond(), cut.getNano(), true), Optional.empty());
        }

        Bound fixedAt(Instant now) {
            return age.map(length -> at(now.minus(length))).orElse(this);
        }
    }

    public static TimeInterval of(Options options, Side side, ZoneId zone) {
        TimeInterval interval = new TimeInterval(
                options.all(options.form(DiffOptions.TIME_COLUMN, side)).stream()
                        .findFirst(),
                options.parse(options.form(DiffOptions.SINCE, side), TimeInterval::bound),
                options.parse(options.form(DiffOptions.UNTIL, side), TimeInterval::bound),
                zone);
        boolean bounded = interval.since.isPresent() || interval.until.isPresent();
        if (!bounded && options.has(WatchOptions.MAX_LAG)) {
            // To a watch, a time column by itself only says where to look for changes.
            return new TimeInterval(Optional.empty(), Optional.empty(), Optional.empty(), zone);
        }
        if (interval.column.isPresent() != bounded) {
            throw Problem.usage(
                    "--time-column goes with --since or --until, and the " + side.label() + " has only one of the two");
        }
        interval.at(Instant.now());
        return interval;
    }

    public static TimeInterval from(Instant since, ZoneId zone) {
        return new TimeInterval(Optional.empty(), Optional.of(Bound.at(since)), Optional.empty(), zone);
    }

    /** For one pair, which has no interval if no column was given for it. */
    TimeInterval on(Optional<String> own) {
        return own.isPresent() && column.isPresent()
                ? new TimeInterval(own, since, until, zone)
                : new TimeInterval(Optional.empty(), Optional.empty(), Optional.empty(), zone);
    }

    public TimeInterval at(Instant now) {
        TimeInterval fixed = new TimeInterval(
                column, since.map(bound -> bound.fixedAt(now)), until.map(bound -> bound.fixedAt(now)), zone);
        if (fixed.since.isPresent() && fixed.until.isPresent() && !isBefore(fixed.since.get(), fixed.until.get())) {
            throw Problem.usage("--since must lie before --until, or no row would be compared");
        }
        return fixed;
    }

    /** One that ends at a fixed time stays as it is. */
    TimeInterval continuing(Optional<Instant> covered, Instant now) {
        Optional<Duration> lag =
                until.isEmpty() ? Optional.of(Duration.ZERO) : until.get().age();
        return column.isEmpty() || lag.isEmpty()
                ? this
                : new TimeInterval(
                        column,
                        covered.map(then -> Bound.at(
                                        then.minus(lag.get()).minus(until.isEmpty() ? LATE_COMMITS : Duration.ZERO)))
                                .or(() -> since.map(bound -> bound.fixedAt(now))),
                        Optional.of(Bound.at(now.minus(lag.get()))),
                        zone);
    }

    /** It starts no later than a time as {@link #start} gave it. With an empty one, it has no start. */
    TimeInterval startingBy(String time) {
        Optional<Bound> earlier = since.flatMap(own -> Optional.of(time)
                .filter(text -> !text.isEmpty())
                .map(text -> bound("since", text))
                .map(other -> isBefore(other, own) ? other : own));
        return new TimeInterval(column, earlier, until, zone);
    }

    /** Empty if it has none. */
    public String start() {
        return since.map(bound -> bound.time().text()).orElse("");
    }

    private boolean isBefore(Bound first, Bound second) {
        return ValueOrder.compare(Times.convert(first.time(), true, zone), Times.convert(second.time(), true, zone))
                < 0;
    }

    private static Bound bound(String option, String text) {
        Optional<Duration> age = text.equalsIgnoreCase("now") ? Optional.of(Duration.ZERO) : Amounts.tryDuration(text);
        if (age.isPresent()) {
            return new Bound(Bound.at(Instant.now().minus(age.get())).time(), age);
        }
        Value time = IsoDates.read(text.strip());
        if (time == null || time instanceof Value.OddDate) {
            throw Problem.usage(
                    option + " needs a time such as 2024-03-14, 2024-03-14T10:00:00Z or an age such as 2h, not '" + text
                            + "'");
        }
        return new Bound(time, Optional.empty());
    }

    /** A phrase for the rows that it leaves out. */
    public Optional<String> outside() {
        return column.map(name -> "rows whose " + name + " is NULL"
                + since.map(Bound::time)
                        .map(time -> " or before " + time.text())
                        .orElse("")
                + until.map(Bound::time)
                        .map(time -> " or from " + time.text() + " on")
                        .orElse(""));
    }

    public List<String> conditions(Column timeColumn, Dialect dialect) {
        if (!timeColumn.family().kind().isDate()
                && timeColumn.family() != Family.UNTYPED
                && timeColumn.type().holdsOnlyItsFamily()) {
            throw Problem.usage("--time-column needs a date or timestamp, but " + timeColumn.name() + " is "
                    + timeColumn.declared() + ". Use --where for other types");
        }
        return Stream.concat(
                        since.stream().map(Bound::time).map(time -> test(timeColumn, ">=", time, dialect)),
                        until.stream().map(Bound::time).map(time -> test(timeColumn, "<", time, dialect)))
                .toList();
    }

    private String test(Column timeColumn, String operator, Value time, Dialect dialect) {
        Function<Boolean, String> comparison = zoned -> dialect.moment(timeColumn) + " " + operator + " "
                + dialect.momentConstant(Times.convert(time, zoned, zone));
        if (timeColumn.family() != Family.UNTYPED) {
            return comparison.apply(timeColumn.family() == Family.INSTANT);
        }
        // Whether a text file's times carry a zone shows only once it is loaded.
        return "CASE WHEN regexp_matches(typeof(" + dialect.moment(timeColumn) + "), 'ZONE|TZ') THEN "
                + comparison.apply(true) + " ELSE " + comparison.apply(false) + " END";
    }
}
