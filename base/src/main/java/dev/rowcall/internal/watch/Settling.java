package dev.rowcall.internal.watch;

import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Tells when every change up to a moment has been checked, and each key is either equal or drift. */
final class Settling {
    private final boolean allowsInFlight;
    private Instant goal;

    /** When the goal was first reached. A key that differs only after that is a later change's. */
    private Optional<Instant> reached = Optional.empty();

    Settling(Instant goal, boolean allowsInFlight) {
        this.goal = goal;
        this.allowsInFlight = allowsInFlight;
    }

    /** What has happened since the goal must be checked too. */
    void postpone() {
        goal = Instant.now();
        reached = Optional.empty();
    }

    /** A table that cannot be read, or has more drift than can be tracked, has had its answer. */
    boolean isSettled(WatchedTables tables, boolean needsQuietSweeps) {
        List<WatchedPair> open = tables.pairs().stream()
                .filter(pair -> !tables.failures().containsKey(pair.names)
                        && !(pair.untracked() > 0 && pair.suspects.drifted() > 0))
                .toList();
        if (open.stream().anyMatch(pair -> !pair.hasFollowed(goal))) {
            if (open.stream()
                    .anyMatch(
                            pair -> pair.summary().isEmpty() || pair.staleness().isPresent())) {
                postpone();
            }
            return false;
        }
        Instant cutOff = reached.orElseGet(Instant::now);
        reached = Optional.of(cutOff);
        Stream<Suspect> pending = open.stream().flatMap(pair -> pair.suspects.pending());
        if (allowsInFlight) {
            return pending.allMatch(
                    suspect -> suspect.isInFlight() || suspect.firstSeen().isAfter(cutOff));
        }
        if (pending.findAny().isPresent()
                || (needsQuietSweeps
                        && open.stream().anyMatch(pair -> !pair.isQuiet() && pair.suspects.drifted() == 0))) {
            postpone();
            return false;
        }
        return true;
    }
}
