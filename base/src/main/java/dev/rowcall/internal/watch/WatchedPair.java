package dev.rowcall.internal.watch;

import static java.util.Objects.requireNonNullElse;

import dev.rowcall.internal.base.Side;
import dev.rowcall.internal.base.Sides;
import dev.rowcall.internal.result.PairSummary;
import dev.rowcall.internal.row.Row;
import dev.rowcall.internal.source.log.ChangeLog;
import dev.rowcall.internal.value.Value;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One set-up of a pair of tables, from its baseline on. Once it may have missed a change it is stale, and another takes
 * its place. The logs' threads add keys; all else is for the watch's own thread.
 */
final class WatchedPair implements AutoCloseable {
    /** Past this share of its rows, a table is quicker to read as a whole. */
    private static final int MOST_DIRTY_ONE_IN = 5;

    private static final int KEYS_PER_LOOK = 5000;
    private static final int KEYS_PER_SCANNING_LOOK = 50_000;

    /** Work that needs a scan is followed by a rest so many times as long. */
    private static final int REST = 4;

    /** For commits that come late, and clocks that disagree. */
    private static final Duration WRITE_SLACK = Duration.ofSeconds(5);

    final Sides<String> names;
    final PairReader reader;
    final Suspects suspects;
    private final WatchContext context;
    private final DirtyKeys dirty;
    private final Sides<ChangeLog.Follower> followers = Sides.of(this::follower);
    private final Map<Side, ChangeLog.Cover> covers = new EnumMap<>(Side.class);
    private final Map<Side, Set<List<Value>>> recentlyWritten = new EnumMap<>(Side.class);
    private final AtomicReference<@Nullable String> stale = new AtomicReference<>();
    private final Set<RowKey> fromScan = new LinkedHashSet<>();
    private Optional<DirtyKeys.Batch> taken = Optional.empty();
    private Sides<Optional<SideLog.Passed>> takenUpTo = Sides.of(side -> Optional.empty());
    private Sides<Optional<SideLog.Passed>> lookedUpTo = takenUpTo;
    private Optional<Instant> firstLookedAt = Optional.empty();
    private boolean outlasted;
    private boolean reliesOnLogs;

    /** What the last whole scan found, or an earlier run. */
    private Optional<PairSummary> summary = Optional.empty();

    private Optional<Instant> scanBegan = Optional.empty();
    private Optional<Instant> scannedAsOf = Optional.empty();
    private Optional<Instant> followedAsOf = Optional.empty();
    private Instant lastMovement = Instant.MIN;
    private Instant restsUntil = Instant.MIN;
    private Instant writesAskedAt = Instant.now();
    private Instant lostTrackAt = Instant.MIN;
    private Duration lastScan = Duration.ZERO;
    private Duration lastLook = Duration.ZERO;
    private long untracked;
    private long checked;

    WatchedPair(Sides<String> names, PairReader reader, WatchContext context) {
        this.names = names;
        this.reader = reader;
        this.context = context;
        this.suspects = new Suspects(
                names.source(),
                reader,
                context.spec().maxLag(),
                context.resources(),
                context.room(),
                context.listener());
        this.dirty = new DirtyKeys(
                context.resources().scratch(),
                Math.max(
                        Suspects.MOST,
                        reader.setup.mapping().tables().source().size().rows() / MOST_DIRTY_ONE_IN));
    }

    private ChangeLog.Follower follower(Side side) {
        return new ChangeLog.Follower() {
            @Override
            public void changed(List<Value> key) {
                if (stale.get() == null && !dirty.add(reader.key(side, key))) {
                    missed("so many of its rows changed that reading them all is quicker");
                }
            }

            @Override
            public void missed(String why) {
                spoil("in the " + side.label() + ", " + why);
            }
        };
    }

    void spoil(String why) {
        stale.compareAndSet(null, why);
    }

    /** Why it needs a new set-up and baseline. */
    Optional<String> staleness() {
        return Optional.ofNullable(stale.get());
    }

    /** With a log that has just been opened or given up. Unless it is {@code continued}, a baseline from before no longer holds. */
    void follow(Side side, boolean continued) {
        Optional<ChangeLog.Cover> cover = context.logs().get(side).follow(reader.setup, followers.get(side));
        ChangeLog.Cover before = covers.get(side);
        cover.ifPresent(now -> covers.put(side, now));
        if (reliesOnLogs
                && before != null
                && cover.isPresent()
                && !(cover.get().equals(before) && (continued || !before.gap().isEmpty()))) {
            spoil(
                    continued
                            ? "the " + side.label() + "'s table was altered"
                            : "changes in the " + side.label()
                                    + " may have been missed while its log was not followed");
        }
    }

    /** For a pair that an earlier run had looked at up to the logs' bookmarks. */
    void goOnFrom(PairSummary earlier, Sides<ChangeLog.Cover> itsCovers, Instant asOf) {
        Arrays.stream(Side.values()).forEach(side -> covers.put(side, itsCovers.get(side)));
        summary = Optional.of(earlier);
        scanBegan = Optional.of(asOf);
        reliesOnLogs = true;
    }

    /** From now on, a gap in a log spoils it. */
    void beginScan() {
        reliesOnLogs = true;
    }

    /** To be read at the next look. */
    void suspect(RowKey key) {
        fromScan.add(key);
    }

    void scanned(WholeScan scan) {
        summary = Optional.of(scan.summary());
        scanBegan = Optional.of(scan.began());
        lastScan = Duration.between(scan.began(), scan.ended());
        fromScan.addAll(scan.keys());
        untracked = scan.further() + (lostTrackAt.isBefore(scan.began()) ? 0 : 1);
    }

    /** Takes the keys that have changed, unless the last ones have not been read yet. The logs have told all up to their passed times. */
    void take() {
        if (taken.isEmpty()) {
            takenUpTo = context.logs().map(SideLog::passed);
            taken = Optional.of(dirty.take());
        }
    }

    /**
     * Reads the keys that were taken, and the suspects that are due.
     *
     * @param allPending whether every pending key is to be read again
     */
    void look(boolean allPending) {
        Instant began = Instant.now();
        if (began.isBefore(restsUntil)) {
            return;
        }
        // Where every change is logged, a key that is not dirty is as it was.
        Instant polledBefore = isSwept() || stale.get() != null
                ? began.minus(context.spec().maxLag().dividedBy(4))
                : Instant.MIN;
        Set<RowKey> keys = new LinkedHashSet<>();
        int most = reader.isIndexed() ? KEYS_PER_LOOK : KEYS_PER_SCANNING_LOOK;
        Consumer<RowKey> adder = key -> {
            if (keys.add(key) && keys.size() == most) {
                read(keys);
            }
        };
        DirtyKeys.Batch batch = taken.orElseThrow();
        suspects.due(began, allPending ? began : polledBefore, polledBefore).stream()
                .filter(key -> !batch.holds(key))
                .forEach(adder);
        fromScan.forEach(adder);
        Stream.of(Side.values())
                .filter(this::isHelpedByTime)
                .forEach(side -> newlyWritten(side).forEach(adder));
        writesAskedAt = began;
        if (stale.get() == null) {
            batch.forEach(adder);
        }
        read(keys);
        fromScan.clear();
        batch.close();
        taken = Optional.empty();
        scannedAsOf = scanBegan;
        firstLookedAt = firstLookedAt.or(() -> scanBegan.map(unused -> Instant.now()));
        outlasted = firstLookedAt
                .filter(first -> first.plus(context.spec().maxLag()).isBefore(began))
                .isPresent();
        List<Optional<SideLog.Passed>> places = Stream.of(Side.values())
                .filter(side -> !isSwept(side))
                .map(takenUpTo::get)
                .toList();
        if (stale.get() == null && scanBegan.isPresent() && untracked == 0 && !places.contains(Optional.empty())) {
            lookedUpTo = takenUpTo;
            followedAsOf = places.stream()
                    .map(place -> place.orElseThrow().mark().time())
                    .min(Comparator.naturalOrder());
        }
        lastLook = Duration.between(began, Instant.now());
        boolean mayHaveScanned = !reader.isIndexed() || Stream.of(Side.values()).anyMatch(this::isHelpedByTime);
        restsUntil = mayHaveScanned ? Instant.now().plus(lastLook.multipliedBy(REST)) : restsUntil;
    }

    private void read(Set<RowKey> wanted) {
        if (wanted.isEmpty()) {
            return;
        }
        List<RowKey> keys = List.copyOf(wanted);
        wanted.clear();
        Instant began = Instant.now();
        List<Sides<List<Row>>> rows = reader.read(keys.stream().map(RowKey::row).toList());
        Instant ended = Instant.now();
        checked += keys.size();
        for (int i = 0; i < keys.size(); i++) {
            Suspects.Outcome outcome = suspects.judge(keys.get(i), rows.get(i), began, ended);
            lastMovement = outcome == Suspects.Outcome.MOVED ? ended : lastMovement;
            untracked += outcome == Suspects.Outcome.NO_ROOM ? 1 : 0;
            lostTrackAt = outcome == Suspects.Outcome.NO_ROOM ? ended : lostTrackAt;
        }
    }

    private boolean isHelpedByTime(Side side) {
        return isSwept(side) && reader.setup.selections().get(side).timeColumn().isPresent();
    }

    private List<RowKey> newlyWritten(Side side) {
        Set<List<Value>> written = new HashSet<>(reader.writtenSince(side, writesAskedAt.minus(WRITE_SLACK)));
        Set<List<Value>> known = requireNonNullElse(recentlyWritten.put(side, written), Set.of());
        return written.stream()
                .filter(row -> !known.contains(row))
                .map(row -> reader.key(side, row))
                .toList();
    }

    boolean isSwept(Side side) {
        return !cover(side).gap().isEmpty();
    }

    boolean isSwept() {
        return isSwept(Side.SOURCE) || isSwept(Side.TARGET);
    }

    ChangeLog.Cover cover(Side side) {
        return covers.getOrDefault(side, new ChangeLog.Cover("", ""));
    }

    /** Every change before it has been looked at. */
    Optional<Instant> currentAsOf() {
        return scannedAsOf.map(scan -> isSwept() ? scan : Collections.max(List.of(scan, followedAsOf.orElse(scan))));
    }

    /** How old {@link #currentAsOf} gets by its own work and rests, when all is well. */
    Duration cycle() {
        return lastLook.multipliedBy(REST + 2)
                .plus(
                        isSwept() || followedAsOf.isEmpty()
                                ? lastScan.multipliedBy(2)
                                        .plus(context.spec().maxLag().dividedBy(4))
                                : Duration.ZERO);
    }

    /** Whether it has a baseline that holds, and has read all keys that that and the logs gave up to a time. */
    boolean hasFollowed(Instant time) {
        return stale.get() == null
                && scannedAsOf.isPresent()
                && scannedAsOf.equals(scanBegan)
                && untracked == 0
                && ((isSwept(Side.SOURCE) && isSwept(Side.TARGET))
                        || followedAsOf.filter(upTo -> !upTo.isBefore(time)).isPresent());
    }

    /** Whether what differed at its baseline has had the time to become drift. */
    boolean hasOutlastedItsBaseline() {
        return outlasted;
    }

    /** A sweep proves nothing about now if rows have been seen to move since it began. */
    boolean isQuiet() {
        return !isSwept() || scanBegan.filter(lastMovement::isBefore).isPresent();
    }

    /** The places in the logs from which a later run can go on: all before them is either equal or among its suspects. */
    Optional<Sides<SideLog.Passed>> continuation() {
        return !isSwept() && suspects.knowsAllRows() && hasFollowed(Instant.MIN)
                ? Optional.of(lookedUpTo.map(Optional::orElseThrow))
                : Optional.empty();
    }

    Optional<PairSummary> summary() {
        return summary;
    }

    /** Keys that differed, and for which there was no room. */
    long untracked() {
        return untracked;
    }

    long checked() {
        return checked;
    }

    @Override
    public void close() {
        Arrays.stream(Side.values()).forEach(side -> context.logs().get(side).unfollow(followers.get(side)));
        taken.ifPresent(DirtyKeys.Batch::close);
        dirty.close();
    }
}
