package dev.rowcall.internal.compare;

import dev.rowcall.internal.base.Labels;
import dev.rowcall.internal.base.Resources;
import dev.rowcall.internal.base.Side;
import dev.rowcall.internal.base.Sides;
import dev.rowcall.internal.base.Words;
import dev.rowcall.internal.judge.Judge;
import dev.rowcall.internal.judge.Judgement;
import dev.rowcall.internal.judge.KeyListener;
import dev.rowcall.internal.judge.Pairing;
import dev.rowcall.internal.judge.RowComparer;
import dev.rowcall.internal.mapping.PairMapping;
import dev.rowcall.internal.result.ColumnSummary;
import dev.rowcall.internal.result.PairDetails;
import dev.rowcall.internal.result.PairSummary;
import dev.rowcall.internal.result.Recheck;
import dev.rowcall.internal.result.ResultWriter;
import dev.rowcall.internal.result.RowClass;
import dev.rowcall.internal.result.RowRecorder;
import dev.rowcall.internal.result.RowTable;
import dev.rowcall.internal.result.StoredColumn;
import dev.rowcall.internal.result.Verdict;
import dev.rowcall.internal.row.Row;
import dev.rowcall.internal.screen.HaltRule;
import dev.rowcall.internal.screen.Meter;
import dev.rowcall.internal.screen.PairInput;
import dev.rowcall.internal.source.Column;
import dev.rowcall.internal.source.Snapshot;
import dev.rowcall.internal.source.Source;
import dev.rowcall.internal.source.Table;
import dev.rowcall.internal.value.ColumnComparer;
import dev.rowcall.internal.value.Reading;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Compares one pair: screens it, has the suspects judged, and sums up. */
final class PairRun {
    private static final int SAMPLE_ROWS = 5;

    private final int number;
    private final PairSetup setup;
    private final Sides<Source> sources;
    private final Settings settings;
    private final Resources resources;
    private final Optional<ResultWriter> writer;
    private final Meter meter;
    private final List<String> findings = new ArrayList<>();
    private final List<String> warnings = new ArrayList<>();
    private @Nullable Recheck recheck;
    private @Nullable String suggestedKey;

    PairRun(
            int number,
            PairSetup setup,
            Sides<Source> sources,
            Settings settings,
            Resources resources,
            Optional<ResultWriter> writer,
            Meter meter) {
        this.number = number;
        this.setup = setup;
        this.sources = sources;
        this.settings = settings;
        this.resources = resources;
        this.writer = writer;
        this.meter = meter;
    }

    PairSummary run() {
        try (OpenSnapshots snapshots = new OpenSnapshots(sources, resources.cancellation());
                Screening screening = Screening.run(
                        setup, snapshots.get(), settings, meter, readings -> input(snapshots.get(), readings))) {
            meter.enter("judge");
            List<StoredColumn> columns = storedColumns(screening.input().comparer());
            Judgement judgement = judge(screening, snapshots, columns);
            meter.spilled(screening.suspects().bytesOnDisk());
            return summary(screening, judgement, columns);
        }
    }

    private PairInput input(Sides<Snapshot> snapshots, List<Reading> readings) {
        // With a shared filter, a row that one side seems to lack may only lie outside it.
        Set<RowClass> unproven = isFiltered()
                ? EnumSet.of(RowClass.ONLY_IN_SOURCE, RowClass.ONLY_IN_TARGET)
                : EnumSet.noneOf(RowClass.class);
        unproven.addAll(settings.allowed());
        Optional<HaltRule> halt = settings.haltShare().map(share -> new HaltRule(share, unproven));
        return new PairInput(
                sources,
                snapshots,
                setup.scans(writer.isPresent()),
                setup.comparer(readings, settings),
                halt,
                resources,
                meter);
    }

    private boolean isFiltered() {
        return setup.mapping().keyed()
                && setup.selections().either(selection -> !selection.shared().isEmpty());
    }

    private Judgement judge(Screening screening, OpenSnapshots snapshots, List<StoredColumn> columns) {
        PairInput input = screening.input();
        try (RowRecorder recorder = writer.map(file -> file.recorder(new RowTable(number, columns)))
                        .orElse(null);
                Judge judge = new Judge(
                        input.comparer(),
                        settings.allowed(),
                        new Judge.Keeping(settings.keepEqual(), SAMPLE_ROWS, Optional.ofNullable(recorder)),
                        resources)) {
            judge.addEqual(screening.screened().equalPairs());
            if (screening.screened().halted()) {
                pair(screening, provenOnly(judge, screening.screened().complete()));
                return judge.finish();
            }
            if (settings.recheckAfter().isPresent()) {
                return judgeTwice(
                        screening, snapshots, judge, settings.recheckAfter().get());
            }
            pairWithinFilter(screening, judge);
            return explain(input, judge.finish());
        }
    }

    private void pair(Screening screening, KeyListener listener) {
        Pairing.run(screening.suspects(), screening.input().comparer(), listener, resources.cancellation());
    }

    /** After a halt, a row is known to be alone only if the other side was read to its end. */
    private KeyListener provenOnly(Judge judge, Set<Side> complete) {
        return new Relay(judge) {
            @Override
            public void alone(Row row) {
                if (complete.contains(row.side().other()) && !isFiltered()) {
                    next.alone(row);
                }
            }
        };
    }

    private void pairWithinFilter(Screening screening, KeyListener listener) {
        if (!isFiltered()) {
            pair(screening, listener);
            return;
        }
        OutsideFilter outside = new OutsideFilter(listener, lookups(screening.input()), resources);
        pair(screening, outside);
        long found = outside.finish();
        if (found > 0) {
            findings.add(Words.count(found, "key")
                    + " met the filter on one side only, and the other side's row was read from outside it");
        }
    }

    private Judgement judgeTwice(Screening screening, OpenSnapshots snapshots, Judge judge, Duration wait) {
        try (Rechecker rechecker = new Rechecker(judge, screening.input().comparer(), resources)) {
            pairWithinFilter(screening, rechecker);
            if (!rechecker.hasWork()) {
                recheck = rechecker.summary(wait);
                return judge.finish();
            }
            snapshots.close();
            meter.enter("wait");
            resources.cancellation().sleep(wait);
            meter.enter("recheck");
            try (OpenSnapshots later = new OpenSnapshots(sources, resources.cancellation())) {
                PairInput input = screening.input().withSnapshots(later.get());
                rechecker.readAgain(lookups(input));
                recheck = rechecker.summary(wait);
                if (recheck.inFlight() > 0) {
                    warnings.add(
                            Words.count(recheck.inFlight(), "key")
                                    + " kept changing on both sides during the recheck, so the counts and the verdict leave them out");
                }
                return explain(input, judge.finish());
            }
        }
    }

    private Sides<KeyLookup> lookups(PairInput input) {
        return Sides.of(side -> new KeyLookup(
                side,
                input.snapshots().get(side),
                setup.selections().get(side).whole(input.scans().get(side).columns()),
                sources.get(side).dialect(),
                input.comparer(),
                meter));
    }

    /** A query may be slow or give other rows each time, so it is not run again just for a hint. */
    private Judgement explain(PairInput input, Judgement judgement) {
        boolean cheap = input.scans().both(scan -> scan.table().form() != Table.Form.QUERY);
        if (cheap) {
            findings.addAll(new LostBatch(input).describe(judgement));
        }
        if (cheap && !setup.mapping().keyed() && judgement.counts().sourceRows() > 0) {
            suggestedKey = new KeySuggestion(input, settings.tuning().sampleRows())
                    .find()
                    .orElse(null);
        }
        return judgement;
    }

    private List<StoredColumn> storedColumns(RowComparer comparer) {
        List<Sides<Column>> columns = setup.columns(writer.isPresent());
        int keyWidth = setup.mapping().key().columns().size();
        List<ColumnComparer> compared = comparer.columns();
        return IntStream.range(0, columns.size())
                .mapToObj(i -> new StoredColumn(
                        i < keyWidth
                                ? StoredColumn.Role.KEY
                                : i < compared.size() ? StoredColumn.Role.COMPARED : StoredColumn.Role.CARRIED,
                        i < compared.size()
                                ? compared.get(i).kind()
                                : Reading.of(columns.get(i).map(Column::family)).kind(),
                        columns.get(i).map(StoredColumn.Declared::of)))
                .toList();
    }

    private PairSummary summary(Screening screening, Judgement judgement, List<StoredColumn> stored) {
        PairMapping mapping = setup.mapping();
        boolean halted = screening.screened().halted();
        Verdict verdict = halted
                ? Verdict.HALTED
                : mapping.unmapped().source().isEmpty() ? judgement.verdict() : Verdict.OUT_OF_SYNC;
        int keyWidth = mapping.key().columns().size();
        List<ColumnSummary> columns = IntStream.range(0, judgement.columns().size())
                .filter(i -> i >= keyWidth || judgement.columns().get(i).byRule() > 0)
                .mapToObj(i -> judgement
                        .columns()
                        .get(i)
                        .summary(stored.get(i).declared().target().name()))
                .toList();
        warnings.addAll(new PairWarnings(mapping, screening.input().comparer(), judgement).all());
        warnings.addAll(screening.screened().warnings());
        Sides<Table> tables = setup.selections().map(Selection::table);
        return new PairSummary(
                tables.source().name().label(),
                tables.target().name().label(),
                verdict,
                null,
                Labels.of(screening.method()),
                screening.reason(),
                mapping.keyOf(Side.SOURCE).stream().map(Column::name).toList(),
                judgement.counts(),
                halted,
                columns,
                mapping.unmapped(),
                List.copyOf(findings),
                List.copyOf(warnings),
                recheck,
                suggestedKey,
                meter.finish(),
                new PairDetails(
                        number,
                        tables.map(Table::name),
                        tables.map(Table::form),
                        settings.options().given(),
                        stored,
                        judgement.samples()));
    }
}
