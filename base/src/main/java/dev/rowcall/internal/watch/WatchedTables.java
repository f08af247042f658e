package dev.rowcall.internal.watch;

import static java.util.stream.Collectors.toSet;

import dev.rowcall.internal.base.Problem;
import dev.rowcall.internal.base.Side;
import dev.rowcall.internal.base.Sides;
import dev.rowcall.internal.base.TableBusy;
import dev.rowcall.internal.catalog.Table;
import dev.rowcall.internal.diff.setup.PairSetup;
import dev.rowcall.internal.diff.setup.Preparation;
import dev.rowcall.internal.diff.setup.TablePairs;
import dev.rowcall.internal.diff.spec.DiffSpec;
import dev.rowcall.internal.result.PairSummary;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** The pairs of a watch, kept in step with the tables that there are. */
final class WatchedTables implements AutoCloseable {
    /** A table that appears, or one that failed, is noticed within this time. */
    private static final Duration BETWEEN_LISTINGS = Duration.ofSeconds(10);

    private static final Duration LEAST_BETWEEN_LISTINGS = Duration.ofMillis(500);

    /** Listing is followed by a rest so many times as long. */
    private static final int REST = 10;

    private final WatchContext context;
    private final Map<Sides<String>, WatchedPair> pairs = new LinkedHashMap<>();
    private final Map<Sides<String>, String> whyAgain = new HashMap<>();
    private final Map<Sides<String>, Throwable> failures = new LinkedHashMap<>();
    private TablePairs tables;
    private Instant listedAt = Instant.MIN;
    private Duration listing = Duration.ZERO;
    private long retiredChecks;

    /** Its pairs do not follow the logs yet. */
    WatchedTables(WatchContext context) {
        this.context = context;
        this.tables = list();
        update(pair -> {}, pair -> false);
        if (pairs.isEmpty()) {
            throw failures.values().stream()
                    .findFirst()
                    .map(cause -> Problem.restating(Problem.describe(cause), cause))
                    .orElse(Problem.usage("There is no pair of tables to watch"));
        }
    }

    private TablePairs list() {
        DiffSpec spec = context.spec().comparison();
        return TablePairs.of(context.sources(), spec.groups(), spec.firstIsCommon(), false);
    }

    Collection<WatchedPair> pairs() {
        return pairs.values();
    }

    TablePairs tables() {
        return tables;
    }

    /** The pairs that cannot be set up or read. */
    Map<Sides<String>, Throwable> failures() {
        return failures;
    }

    boolean wasListedSince(Instant time) {
        return !listedAt.isBefore(time);
    }

    /** Sets up anew the pairs that are stale and not being scanned, and those that are new. It does so {@code now}, or else when it is time. */
    void refresh(boolean now, Predicate<WatchedPair> isScanning) {
        boolean anyStale = pairs.values().stream()
                .anyMatch(pair ->
                        pair.staleness().isPresent() && !isScanning.test(pair) && !failures.containsKey(pair.names));
        Duration rest = anyStale
                ? Collections.max(List.of(LEAST_BETWEEN_LISTINGS, listing))
                : Collections.max(List.of(BETWEEN_LISTINGS, listing.multipliedBy(REST)));
        if (now || !Instant.now().isBefore(listedAt.plus(rest))) {
            tables = list();
            update(pair -> Arrays.stream(Side.values()).forEach(side -> pair.follow(side, false)), isScanning);
        }
    }

    private void update(Consumer<WatchedPair> follow, Predicate<WatchedPair> isScanning) {
        Instant began = Instant.now();
        List<Preparation.Pair> found =
                Preparation.of(context.sources(), tables, context.resources()).pairs();
        Set<Sides<String>> names = found.stream().map(Preparation.Pair::names).collect(toSet());
        failures.keySet().retainAll(names);
        for (WatchedPair gone : pairs.values().stream()
                .filter(pair -> !names.contains(pair.names) && !isScanning.test(pair))
                .toList()) {
            context.warn(gone.names.source() + " is no longer in both databases, and is no longer watched");
            retire(gone, Optional.empty());
        }
        for (Preparation.Pair pair : found) {
            Optional<WatchedPair> old = Optional.ofNullable(pairs.get(pair.names()));
            try {
                PairSetup setup = pair.setup().get();
                old.filter(known -> !definitions(known.reader.setup).equals(definitions(setup)))
                        .ifPresent(known -> known.spoil("its columns or keys have changed"));
                if (!setup.isSkipped()
                        && old.filter(known -> known.staleness().isEmpty() || isScanning.test(known))
                                .isEmpty()) {
                    WatchedPair fresh = new WatchedPair(
                            pair.names(),
                            new PairReader(setup, context.sources(), context.resources(), context.meter()),
                            context);
                    old.ifPresent(known -> retire(known, Optional.of(fresh)));
                    pairs.put(pair.names(), fresh);
                    follow.accept(fresh);
                }
            } catch (Problem e) {
                context.resources().cancellation().check();
                if (old.isEmpty() || !(e instanceof TableBusy || Problem.isOutage(e))) {
                    fail(pair.names(), e);
                }
            }
        }
        listedAt = began;
        listing = Duration.between(began, Instant.now());
    }

    private static Sides<String> definitions(PairSetup setup) {
        return setup.mapping().tables().map(Table::definition);
    }

    private void retire(WatchedPair old, Optional<WatchedPair> heir) {
        old.close();
        old.suspects.passOn(heir.map(pair -> pair.suspects));
        pairs.remove(old.names);
        retiredChecks += old.checked();
        heir.flatMap(unused -> old.staleness())
                .filter(why -> !whyAgain.containsKey(old.names) && !failures.containsKey(old.names))
                .ifPresent(why -> {
                    whyAgain.put(old.names, why);
                    context.warn(old.names.source() + " gets a new baseline, since " + why);
                });
    }

    long checked() {
        return retiredChecks
                + pairs.values().stream().mapToLong(WatchedPair::checked).sum();
    }

    /** A first failure may only mean that the table has changed. One before the next baseline is the table's state. */
    void stumble(WatchedPair pair, Throwable failure) {
        if (pair.summary().isEmpty() && whyAgain.containsKey(pair.names)) {
            fail(pair.names, failure);
        }
        pair.spoil(Problem.describe(failure));
    }

    private void fail(Sides<String> names, Throwable failure) {
        Optional.ofNullable(pairs.get(names)).ifPresent(pair -> pair.spoil(Problem.describe(failure)));
        failures.put(names, failure);
    }

    void tellBaseline(WatchedPair pair) {
        failures.remove(pair.names);
        PairSummary summary = pair.summary().orElseThrow();
        Map<String, String> gaps = new LinkedHashMap<>();
        Stream.of(Side.values())
                .filter(pair::isSwept)
                .forEach(side -> gaps.put(side.label(), pair.cover(side).gap()));
        String reason = whyAgain.remove(pair.names);
        context.listener()
                .accept(new WatchNews.Baseline(
                        "baseline",
                        pair.names.source(),
                        Sides.of(side -> pair.isSwept(side) ? "sweep" : "log"),
                        gaps,
                        summary.counts(),
                        reason));
        if (reason == null) {
            summary.warnings().forEach(warning -> context.warn(pair.names.source() + ": " + warning));
        }
    }

    /** Tables and columns, which make the verdict out of sync as they do a comparison's. */
    List<String> lacking() {
        return Stream.concat(
                        tables.missing().source().stream().map(table -> "The target lacks the table " + table),
                        pairs.values().stream()
                                .flatMap(pair -> pair.reader.setup.mapping().unmapped().source().stream()
                                        .map(column ->
                                                "The target lacks the column " + pair.names.source() + "." + column)))
                .toList();
    }

    @Override
    public void close() {
        pairs.values().forEach(WatchedPair::close);
    }
}
