package dev.rowcall.internal.watch;

import dev.rowcall.internal.base.Cancellation;
import dev.rowcall.internal.base.Problem;
import dev.rowcall.internal.base.Side;
import dev.rowcall.internal.base.Sides;
import dev.rowcall.internal.base.TableBusy;
import dev.rowcall.internal.base.Words;
import dev.rowcall.internal.result.DiffVerdict;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** A watch at work. In each round it takes the keys that the logs have told, reads them and the suspects, and marks the logs anew. */
final class Rounds implements AutoCloseable {
    private static final Duration PAUSE = Duration.ofMillis(400);
    private static final Duration PAUSE_NEAR_THE_END = Duration.ofMillis(30);

    private static final Duration BETWEEN_SAVES = Duration.ofSeconds(10);

    /** How long it goes on for its pending keys once it is told to end. */
    private static final Duration LAST_LOOKS = Duration.ofSeconds(5);

    /** A gate that cannot reach a server for so long gives up. */
    private static final Duration GATE_PATIENCE = Duration.ofMinutes(1);

    private static final int EXAMPLES = 50;

    private final WatchContext context;
    private final WatchSpec spec;
    private final WatchedTables tables;
    private final Scans scans;
    private final Optional<WatchFile> file;
    private final Instant started;
    private final Set<String> told = new HashSet<>();
    private final Map<Sides<String>, String> locks = new HashMap<>();
    private Optional<String> outage = Optional.empty();
    private Instant lastSound = Instant.now();
    private Instant nextStatus = Instant.MIN;
    private Instant nextSave = Instant.MIN;
    private String savedAt = "";

    Rounds(WatchContext context, WatchedTables tables, Optional<WatchFile> file, Instant started) {
        this.context = context;
        this.spec = context.spec();
        this.tables = tables;
        this.scans = new Scans(context);
        this.file = file;
        this.started = started;
    }

    /** Until it is settled if that was asked for, until its time is over, or until it is to stop. */
    WatchNews.Status run(Cancellation stop) {
        Settling gate = new Settling(started, spec.allowsInFlight());
        Instant end = spec.length().map(started::plus).orElse(Instant.MAX);
        while (!stop.isCancelled() && Instant.now().isBefore(end)) {
            round(false, false);
            if (spec.untilSettled() && isSettled(gate, true)) {
                return finish(true);
            }
            if (spec.untilSettled()
                    && lastSound
                            .plus(spec.comparison().pace().retryFor().orElse(GATE_PATIENCE))
                            .isBefore(Instant.now())
                    && !outages().isEmpty()) {
                return finish(false);
            }
            report();
            boolean nearlySettled = spec.untilSettled()
                    && outages().isEmpty()
                    && tables.pairs().stream()
                            .allMatch(pair -> pair.summary().isPresent()
                                    && pair.suspects.pending().findAny().isEmpty());
            scans.pause(nearlySettled ? PAUSE_NEAR_THE_END : PAUSE);
        }
        return finish(lookOnceMore());
    }

    /** A table that has come or gone since they were listed would be missed. */
    private boolean isSettled(Settling gate, boolean needsQuietSweeps) {
        if (!outages().isEmpty() || !gate.isSettled(tables, needsQuietSweeps)) {
            return false;
        }
        if (!tables.wasListedSince(Instant.now().minus(PAUSE))) {
            round(true, false);
        }
        return outages().isEmpty() && gate.isSettled(tables, needsQuietSweeps);
    }

    private boolean lookOnceMore() {
        Settling gate = new Settling(Instant.now(), spec.allowsInFlight());
        Instant deadline = Instant.now().plus(LAST_LOOKS);
        boolean mayCatchUp = true;
        while (mayCatchUp && Instant.now().isBefore(deadline)) {
            round(false, true);
            if (isSettled(gate, false)) {
                return true;
            }
            mayCatchUp = tables.pairs().stream().allMatch(pair -> pair.summary().isPresent());
            scans.pause(PAUSE_NEAR_THE_END.multipliedBy(4));
        }
        return false;
    }

    private void round(boolean listNow, boolean allPending) {
        outage = Optional.empty();
        Sides<SideLog> logs = context.logs();
        for (Side side : Side.values()) {
            logs.get(side).keepOpen(continued -> tables.pairs().forEach(pair -> pair.follow(side, continued)));
        }
        scans.collect(
                (pair, isBaseline) -> {
                    if (isBaseline) {
                        tables.tellBaseline(pair);
                    }
                },
                this::stumble);

        if (logs.both(log -> log.trouble().isEmpty())) {
            try {
                tables.refresh(listNow, scans::isScanning);
            } catch (Problem e) {
                context.resources().cancellation().check();
                outage = Optional.of(Problem.describe(e));
            }
        }
        logs.forEach(SideLog::catchUp);
        tables.pairs().forEach(WatchedPair::take);
        logs.forEach(SideLog::awaitVisible);
        // A baseline holds only if the logs were open before it.
        if (logs.both(log -> log.trouble().isEmpty())) {
            scans.startDue(tables.pairs());
        }
        tables.pairs().forEach(pair -> look(pair, allPending));
        logs.forEach(SideLog::mark);
        lastSound = outages().isEmpty() ? Instant.now() : lastSound;
    }

    private void look(WatchedPair pair, boolean allPending) {
        try {
            if (!tables.failures().containsKey(pair.names) || pair.staleness().isEmpty()) {
                pair.look(allPending);
                locks.remove(pair.names);
            }
        } catch (TableBusy busy) {
            locks.put(pair.names, String.valueOf(busy.getMessage()));
            context.resources().cancellation().tellWait(String.valueOf(busy.getMessage()));
        } catch (Problem e) {
            stumble(pair, e);
        }
    }

    private void stumble(WatchedPair pair, Throwable failure) {
        context.resources().cancellation().check();
        if (Problem.isOutage(failure)) {
            outage = Optional.of(Problem.describe(failure));
        } else {
            tables.stumble(pair, failure);
        }
    }

    private List<String> outages() {
        return Stream.of(
                        context.logs().source().trouble(),
                        context.logs().target().trouble(),
                        outage)
                .flatMap(Optional::stream)
                .toList();
    }

    /** The pairs that have not been checked for longer than their usual work explains. */
    private Stream<String> delays() {
        Instant oldest = Instant.now()
                .minus(tables.pairs().stream().map(WatchedPair::cycle).reduce(spec.patience(), Duration::plus));
        return tables.pairs().stream()
                .filter(pair -> pair.currentAsOf().filter(oldest::isAfter).isPresent() && pair.untracked() == 0)
                .map(pair -> pair.names.source() + " has not been checked for over " + Words.duration(spec.patience())
                        + Optional.ofNullable(locks.get(pair.names))
                                .map(lock -> ". " + lock)
                                .orElse(""));
    }

    /** The file is written before a status that tells of a new verdict. */
    private void report() {
        Instant now = Instant.now();
        WatchNews.Status status = status(tables.pairs().stream()
                .allMatch(pair -> pair.hasFollowed(Instant.MIN)
                        && (pair.suspects.pending().findAny().isEmpty()
                                || (spec.allowsInFlight() && pair.hasOutlastedItsBaseline()))));
        status.troubles().stream().filter(trouble -> !told.contains(trouble)).forEach(context::warn);
        told.clear();
        told.addAll(status.troubles());
        boolean hasTurned = !turn(status).equals(savedAt);
        if (hasTurned || !now.isBefore(nextSave)) {
            save(status);
        }
        if (hasTurned || !now.isBefore(nextStatus)) {
            context.listener().accept(status);
            nextStatus = now.plus(Pulse.BETWEEN_STATUSES);
        }
    }

    /** Unless keys may be in flight, a busy pair is in and out of doubt all the time. */
    private String turn(WatchNews.Status status) {
        return (spec.allowsInFlight() ? status.verdict().name() : status.verdict() == DiffVerdict.OUT_OF_SYNC) + " "
                + (status.currentAsOf() == null);
    }

    private void save(WatchNews.Status status) {
        Instant began = Instant.now();
        Sides<Optional<SideLog.Passed>> places = Sides.of(side -> tables.pairs().stream()
                .flatMap(pair -> pair.continuation().stream())
                .map(both -> both.get(side))
                .min(Comparator.comparing(place -> place.mark().place()))
                .or(context.logs().get(side)::passed));
        if (file.isEmpty() || file.get().write(tables, places, status, started)) {
            Arrays.stream(Side.values())
                    .forEach(side -> places.get(side).ifPresent(context.logs().get(side)::release));
            savedAt = turn(status);
            nextSave = Instant.now()
                    .plus(Collections.max(List.of(
                            BETWEEN_SAVES,
                            Duration.between(began, Instant.now()).multipliedBy(10))));
        }
    }

    private WatchNews.Status finish(boolean settled) {
        WatchNews.Status status = status(settled);
        status.troubles().stream().filter(trouble -> !told.contains(trouble)).forEach(context::warn);
        save(status);
        context.logs().forEach(log -> log.leftBehind().ifPresent(context::warn));
        context.listener().accept(status);
        return status;
    }

    private WatchNews.Status status(boolean settled) {
        Collection<WatchedPair> pairs = tables.pairs();
        long drifted = pairs.stream().mapToLong(pair -> pair.suspects.drifted()).sum();
        long pending = pairs.stream()
                .mapToLong(pair -> pair.suspects.pending().count() + pair.untracked())
                .sum();
        List<String> doubts = Stream.concat(
                        Stream.concat(outages().stream(), delays()),
                        tables.failures().entrySet().stream()
                                .map(each -> each.getKey().source() + ": " + Problem.describe(each.getValue())))
                .toList();
        boolean isWhole = tables.failures().isEmpty()
                && pairs.stream().allMatch(pair -> pair.currentAsOf().isPresent());
        Optional<Instant> asOf = pairs.stream()
                .flatMap(pair -> pair.currentAsOf().stream())
                .min(Comparator.naturalOrder())
                .filter(unused -> isWhole);
        DiffVerdict verdict = drifted > 0 || !tables.lacking().isEmpty()
                ? DiffVerdict.OUT_OF_SYNC
                : settled && doubts.isEmpty() && asOf.isPresent() ? DiffVerdict.IN_SYNC : DiffVerdict.ERROR;
        return new WatchNews.Status(
                "status",
                tables.checked(),
                pending,
                drifted,
                asOf.map(time -> time.truncatedTo(ChronoUnit.MILLIS).toString()).orElse(null),
                context.meter().rows(),
                verdict,
                Stream.concat(doubts.stream(), tables.lacking().stream()).toList(),
                pairs.stream()
                        .flatMap(pair -> pair.suspects.examples())
                        .limit(EXAMPLES)
                        .toList());
    }

    @Override
    public void close() {
        scans.close();
    }
}
