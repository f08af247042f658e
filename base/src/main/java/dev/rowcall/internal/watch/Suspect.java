package dev.rowcall.internal.watch;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toMap;

import dev.rowcall.internal.base.Sides;
import dev.rowcall.internal.judge.KeyVerdict;
import dev.rowcall.internal.row.Row;
import dev.rowcall.internal.value.Value;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A key that has differed at every look since one. A busy row on a sound replica may never be caught equal, so only what
 * stands still counts against it: a side as a whole, also by being absent, or a differing column on both sides.
 */
final class Suspect {
    private final Instant firstSeen;
    private Sides<List<Row>> rows;
    private KeyVerdict verdict;
    private Instant lookedAt;
    private Sides<Instant> stillSince;
    private Map<Integer, Instant> columnsStillSince;
    private boolean changing;

    private boolean drifted;

    /** The time is that at which the look ended, by when the rows surely were so. */
    Suspect(Sides<List<Row>> rows, KeyVerdict verdict, Instant time) {
        this.firstSeen = time;
        this.rows = rows;
        this.verdict = verdict;
        this.lookedAt = time;
        this.stillSince = new Sides<>(time, time);
        this.columnsStillSince = verdict.differing().stream().collect(toMap(column -> column, column -> time));
    }

    void seen(Sides<List<Row>> now, KeyVerdict found, int comparedColumns, Instant time) {
        Sides<Boolean> same = Sides.of(
                side -> contents(rows.get(side), comparedColumns).equals(contents(now.get(side), comparedColumns)));
        stillSince = Sides.of(side -> same.get(side) ? stillSince.get(side) : time);
        columnsStillSince = found.differing().stream()
                .collect(toMap(
                        column -> column,
                        column -> columnsStillSince.containsKey(column)
                                        && cells(rows, column).equals(cells(now, column))
                                ? columnsStillSince.get(column)
                                : time));
        changing = !same.both(is -> is);

        rows = now;
        verdict = found;
        lookedAt = time;
    }

    private static Map<List<Value>, Long> contents(List<Row> rows, int columns) {
        return rows.stream()
                .collect(groupingBy(row -> row.values().remaining().subList(0, columns), Collectors.counting()));
    }

    private static Sides<Value> cells(Sides<List<Row>> rows, int column) {
        return rows.map(side -> side.get(0).values().remaining().get(column));
    }

    /** A look that begins then, and finds it no better, makes it drift. */
    Instant due(Duration maxLag) {
        return Stream.concat(Stream.of(stillSince.source(), stillSince.target()), columnsStillSince.values().stream())
                .min(Comparator.naturalOrder())
                .orElseThrow()
                .plus(maxLag);
    }

    void drift() {
        drifted = true;
    }

    boolean isDrifted() {
        return drifted;
    }

    /** Between its last two looks. */
    boolean isChanging() {
        return changing;
    }

    /** Whether both sides have moved since it was first seen, as they do where the target only lags. */
    boolean isInFlight() {
        return stillSince.both(firstSeen::isBefore) && !columnsStillSince.containsValue(firstSeen);
    }

    Instant firstSeen() {
        return firstSeen;
    }

    Instant lookedAt() {
        return lookedAt;
    }

    Sides<List<Row>> rows() {
        return rows;
    }

    KeyVerdict verdict() {
        return verdict;
    }

    long footprint() {
        return Stream.concat(rows.source().stream(), rows.target().stream())
                .mapToLong(Row::footprint)
                .sum();
    }
}
