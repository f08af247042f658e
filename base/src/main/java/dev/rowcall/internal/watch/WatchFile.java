package dev.rowcall.internal.watch;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;

import dev.rowcall.internal.base.Digests;
import dev.rowcall.internal.base.Problem;
import dev.rowcall.internal.base.Resources;
import dev.rowcall.internal.base.Side;
import dev.rowcall.internal.base.Sides;
import dev.rowcall.internal.base.Words;
import dev.rowcall.internal.diff.explain.ZoneAdvice;
import dev.rowcall.internal.diff.setup.PairSetup;
import dev.rowcall.internal.judge.Judge;
import dev.rowcall.internal.judge.Judgement;
import dev.rowcall.internal.judge.KeyVerdict;
import dev.rowcall.internal.option.DiffOptions;
import dev.rowcall.internal.option.WatchOptions;
import dev.rowcall.internal.result.DiffVerdict;
import dev.rowcall.internal.result.PairSummary;
import dev.rowcall.internal.result.ResultFile;
import dev.rowcall.internal.result.ResultRow;
import dev.rowcall.internal.result.ResultWriter;
import dev.rowcall.internal.result.RowFilter;
import dev.rowcall.internal.result.RowRecorder;
import dev.rowcall.internal.result.RowStatus;
import dev.rowcall.internal.result.RowTable;
import dev.rowcall.internal.result.StoredColumn;
import dev.rowcall.internal.result.StoredOrigin;
import dev.rowcall.internal.result.Summary;
import dev.rowcall.internal.result.SummaryJson;
import dev.rowcall.internal.source.Source;
import dev.rowcall.internal.source.log.ChangeLog;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/** A watch's open differences as a result, with what a later run needs to go on from there. */
record WatchFile(Path path, WatchSpec spec, Sides<Source> sources, Resources resources) {
    private static final int SAMPLE_ROWS = 5;

    /**
     * What the result holds beside its summary, in JSON.
     *
     * @param bookmarks of the logs; empty for a side that has none
     * @param tables those that need no new baseline
     */
    record State(int format, Sides<String> places, Sides<String> bookmarks, List<TableState> tables) {
        static final int FORMAT = 1;
    }

    /** @param fingerprint of how it was compared */
    record TableState(Sides<String> names, String fingerprint, Sides<ChangeLog.Cover> covers, String asOf) {}

    /** What an earlier run of the same two places left. */
    Optional<State> state(ResultFile earlier) {
        return earlier.watchState()
                .map(json -> SummaryJson.parse(json, State.class))
                .filter(state -> state.format == State.FORMAT && state.places.equals(addresses()));
    }

    private Sides<String> addresses() {
        return sources.map(source -> source.origin().address());
    }

    /** Has the pairs that were compared in the same way go on, and returns them. */
    List<WatchedPair> restore(ResultFile earlier, State state, Collection<WatchedPair> pairs) {
        List<WatchedPair> restored = new ArrayList<>();
        Map<Sides<String>, PairSummary> summaries = earlier.summary().pairs().stream()
                .collect(toMap(
                        each -> new Sides<>(each.source(), each.target()), each -> each, (first, again) -> first));
        Map<Sides<String>, TableState> tables = state.tables.stream().collect(toMap(TableState::names, each -> each));
        for (WatchedPair pair : pairs) {
            TableState table = tables.get(pair.names);
            if (table != null && table.fingerprint.equals(fingerprint(pair))) {
                PairSummary summary = requireNonNull(summaries.get(pair.names));
                pair.goOnFrom(summary, table.covers, Instant.parse(table.asOf));
                if (summary.verdict() != DiffVerdict.IN_SYNC
                        || !requireNonNull(summary.details()).samples().isEmpty()) {
                    earlier.forEachRow(requireNonNull(summary.details()), RowFilter.ALL, row -> restore(pair, row));
                }
                restored.add(pair);
            }
        }
        return restored;
    }

    private static void restore(WatchedPair pair, ResultRow row) {
        RowKey key = pair.reader.key(row.source().isEmpty() ? Side.TARGET : Side.SOURCE, row.either());
        if (row.rowClass() == RowStatus.IN_FLIGHT) {
            pair.suspect(key);
        } else {
            pair.suspects.inherit(key, false);
        }
    }

    private static String fingerprint(WatchedPair pair) {
        PairSetup setup = pair.reader.setup;
        Map<String, List<String>> options =
                new TreeMap<>(setup.settings().options().given());
        Stream.of(
                        WatchOptions.OWN,
                        DiffOptions.PACE,
                        List.of(DiffOptions.THREADS, DiffOptions.MEMORY, DiffOptions.ALLOW))
                .flatMap(List::stream)
                .forEach(option -> options.remove(option.name()));
        List<RowStatus> allowed = setup.settings().allowed().stream()
                .filter(rowClass -> rowClass != RowStatus.IN_FLIGHT)
                .sorted()
                .toList();
        return Digests.of(options + " " + allowed
                + setup.scans(true).map(scan -> scan.table().definition() + scan.from()));
    }

    /** Returns false, and writes nothing, while some table's drift is known only by its keys. */
    boolean write(
            WatchedTables tables, Sides<Optional<SideLog.Passed>> places, WatchNews.Status status, Instant started) {
        if (tables.pairs().stream().allMatch(pair -> pair.summary().isEmpty())
                || tables.pairs().stream()
                        .anyMatch(pair -> !pair.suspects.knowsAllRows()
                                && !tables.failures().containsKey(pair.names))) {
            return false;
        }
        try (ResultWriter writer = new ResultWriter(path, resources)) {
            List<PairSummary> pairs = new ArrayList<>();
            tables.pairs().stream()
                    .filter(pair -> !tables.failures().containsKey(pair.names))
                    .forEach(pair -> pairs.add(record(pair, pairs.size() + 1, writer)));
            tables.failures().forEach((names, failure) -> pairs.add(PairSummary.failed(names, failure)));
            List<TableState> continued = tables.pairs().stream()
                    .filter(pair -> pair.continuation().isPresent()
                            && !tables.failures().containsKey(pair.names))
                    .map(pair -> new TableState(
                            pair.names,
                            fingerprint(pair),
                            Sides.of(pair::cover),
                            pair.currentAsOf().orElseThrow().toString()))
                    .toList();
            writer.keepWatchState(SummaryJson.compact(new State(
                    State.FORMAT,
                    addresses(),
                    places.map(place -> place.map(SideLog.Passed::bookmark).orElse("")),
                    continued)));
            String scope = "changes after " + Objects.toString(status.currentAsOf(), "the start")
                    + ", up to which it was watched";
            writer.commit(new Summary(
                    Summary.FORMAT,
                    status.verdict(),
                    StoredOrigin.of(sources.source().origin()),
                    StoredOrigin.of(sources.target().origin()),
                    started.truncatedTo(ChronoUnit.SECONDS).toString(),
                    Duration.between(started, Instant.now()).toMillis() / 1000.0,
                    false,
                    spec.comparison().common().given(),
                    pairs,
                    tables.tables().missing(),
                    Stream.concat(tables.tables().leftOut().stream(), Stream.of(scope))
                            .toList(),
                    List.of(),
                    null,
                    null));
            return true;
        }
    }

    /** Drifted keys are judged as in any result. Pending ones are kept as in flight, which no repair touches. */
    private PairSummary record(WatchedPair pair, int number, ResultWriter writer) {
        if (pair.summary().isEmpty()) {
            return PairSummary.failed(pair.names, Problem.temporary("It has no baseline yet"));
        }
        PairSummary baseline = pair.summary().get();
        PairReader reader = pair.reader;
        List<StoredColumn> stored = reader.setup.stored(true, reader.readings);
        try (RowRecorder recorder = writer.recorder(new RowTable(number, stored), reader.readings);
                Judge judge = new Judge(
                        reader.comparer,
                        reader.setup.settings().allowed(),
                        new Judge.Keeping(false, SAMPLE_ROWS, Optional.of(recorder)),
                        resources)) {
            long sourceRows = 0;
            for (Suspect suspect : pair.suspects.all()) {
                if (suspect.isDrifted()) {
                    KeyVerdict.tell(suspect.rows(), reader.comparer, judge, resources);
                    sourceRows += suspect.rows().source().size();
                } else {
                    judge.rechecked(suspect.rows(), Optional.of(RowStatus.IN_FLIGHT));
                }
            }
            // The log does not say how many rows there are by now.
            judge.addEqual(Math.max(0, baseline.counts().sourceRows() - sourceRows));
            Judgement judgement = judge.finish();
            long pending = pair.suspects.pending().count();
            boolean differs = judgement.verdict() != DiffVerdict.IN_SYNC
                    || !baseline.unmapped().source().isEmpty();
            String doubt = differs
                    ? null
                    : !pair.hasFollowed(Instant.MIN)
                            ? "It was not current"
                            : pending > 0 && !spec.allowsInFlight()
                                    ? Words.count(pending, "key")
                                            + " had differed for less than --max-lag, and may only lag"
                                    : null;
            boolean partial = differs && pair.untracked() > 0;
            return baseline.since(
                    partial
                            ? DiffVerdict.HALTED
                            : differs
                                    ? DiffVerdict.OUT_OF_SYNC
                                    : doubt == null ? DiffVerdict.IN_SYNC : DiffVerdict.ERROR,
                    doubt,
                    judgement.counts(),
                    partial,
                    ZoneAdvice.without(judgement.columnSummaries(stored)),
                    requireNonNull(baseline.details()).with(number, recorder.columns(), judgement.samples()));
        }
    }
}
