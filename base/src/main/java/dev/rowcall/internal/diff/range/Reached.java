package dev.rowcall.internal.diff.range;

import static java.util.stream.Collectors.toSet;

import dev.rowcall.internal.base.Side;
import dev.rowcall.internal.base.Sides;
import dev.rowcall.internal.screen.HaltRule;
import dev.rowcall.internal.screen.Screened;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * What a pair's finished ranges add up to. Unfinished results hold it as JSON.
 *
 * @param rows that each side has in them
 * @param met pairs of suspects, and {@code different} those of them that differ; counted only for a halt rule
 * @param snapshots in how many transactions each side's ranges were read
 */
record Reached(
        Sides<Bookmark> marks,
        long equalPairs,
        Sides<Long> rows,
        long met,
        long different,
        Sides<Long> snapshots,
        List<String> warnings) {
    static Reached start(Sides<Optional<KeyOrder>> orders) {
        return new Reached(orders.map(Bookmark::start), 0, new Sides<>(0L, 0L), 0, 0, new Sides<>(0L, 0L), List.of());
    }

    Reached plus(Reached next) {
        return new Reached(
                next.marks,
                equalPairs + next.equalPairs,
                Sides.of(side -> rows.get(side) + next.rows.get(side)),
                met + next.met,
                different + next.different,
                Sides.of(side -> snapshots.get(side) + next.snapshots.get(side)),
                Stream.concat(warnings.stream(), next.warnings.stream())
                        .distinct()
                        .toList());
    }

    Set<Side> ended() {
        return sides(side -> marks.get(side).stage() == Bookmark.Stage.DONE);
    }

    boolean isWhole() {
        return ended().size() == Side.values().length;
    }

    boolean halts(HaltRule rule) {
        return !isWhole() && rule.isHopeless(equalPairs + met, different, rows, ended(), 0);
    }

    Screened screened() {
        return new Screened(equalPairs, ended(), warnings, sides(side -> snapshots.get(side) > 1));
    }

    private static Set<Side> sides(Predicate<Side> test) {
        return Arrays.stream(Side.values()).filter(test).collect(toSet());
    }
}
