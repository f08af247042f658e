package dev.rowcall.internal.diff;

import static java.util.stream.Collectors.toMap;

import dev.rowcall.internal.base.Labels;
import dev.rowcall.internal.base.LockWaits;
import dev.rowcall.internal.base.Names;
import dev.rowcall.internal.base.Problem;
import dev.rowcall.internal.base.Progress;
import dev.rowcall.internal.base.Resources;
import dev.rowcall.internal.base.Sides;
import dev.rowcall.internal.catalog.Table;
import dev.rowcall.internal.catalog.TableName;
import dev.rowcall.internal.diff.explain.ZoneAdvice;
import dev.rowcall.internal.diff.resume.KeptWork;
import dev.rowcall.internal.diff.setup.Preparation;
import dev.rowcall.internal.diff.setup.TablePairs;
import dev.rowcall.internal.diff.spec.DiffSpec;
import dev.rowcall.internal.diff.spec.PairSpec;
import dev.rowcall.internal.diff.spec.Tuning;
import dev.rowcall.internal.mapping.MappingSpec;
import dev.rowcall.internal.option.DiffOptions;
import dev.rowcall.internal.result.DiffVerdict;
import dev.rowcall.internal.result.PairSummary;
import dev.rowcall.internal.result.Remark;
import dev.rowcall.internal.result.ResultWriter;
import dev.rowcall.internal.result.StoredOrigin;
import dev.rowcall.internal.result.StructureFinding;
import dev.rowcall.internal.result.Summary;
import dev.rowcall.internal.result.Unmapped;
import dev.rowcall.internal.source.Source;
import dev.rowcall.internal.structure.StructureComparison;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Compares two opened places: their structure, their rows, or both. */
record OpenDiff(Sides<Source> sources, DiffSpec spec, Resources resources) {

    DiffPlan plan(boolean mayBeEmpty) {
        Preparation preparation = Preparation.of(
                sources, TablePairs.of(sources, spec.groups(), spec.firstIsCommon(), mayBeEmpty), resources);
        List<DiffPlan.Pair> pairs = new LockWaits(resources.cancellation())
                .map(
                        preparation.pairs(),
                        1,
                        pair -> pair.attempt(
                                setup -> setup.isSkipped()
                                        ? DiffPlan.Pair.notCompared(pair.names(), null, PairRuns.NO_KEY)
                                        : new PairPlanner(this).describe(setup),
                                failure -> DiffPlan.Pair.notCompared(pair.names(), failure, null)));
        preparation.names().checkAllFound();
        return new DiffPlan(Summary.FORMAT, pairs, preparation.unmapped());
    }

    /**
     * Compares every pair.
     *
     * @param writer takes the rows, if they are to be kept
     * @param onFailure is shown what went wrong in a pair, which the summary only words
     */
    Summary run(
            Optional<ResultWriter> writer,
            KeptWork kept,
            Instant started,
            Progress progress,
            Consumer<RuntimeException> onFailure) {
        long start = System.nanoTime();
        PairRuns runs = new PairRuns(spec, resources, writer, progress, onFailure);
        TablePairs tables = TablePairs.of(sources, spec.groups(), spec.firstIsCommon(), false);
        boolean withRows = !spec.common().has(DiffOptions.STRUCTURE_ONLY);
        Optional<StructureComparison.Outcome> structure = spec.groups().get(0).comparesStructure()
                ? Optional.of(compareStructure(tables, withRows, progress))
                : Optional.empty();
        List<PairSummary> pairs = new ArrayList<>();
        if (withRows) {
            pairs.addAll(ZoneAdvice.across(runs.compare(sources, tables, 0, kept)));
            structure
                    .map(StructureComparison.Outcome::planned)
                    .filter(planned -> !planned.isEmpty())
                    .ifPresent(planned -> pairs.addAll(keepRowsOf(planned, pairs.size(), runs)));
        } else {
            tables.lost().forEach(lost -> pairs.add(PairSummary.failed(lost.names(), lost.problem())));
        }
        return summary(
                pairs, tables, structure, started, Duration.ofNanos(System.nanoTime() - start), kept.isResumed());
    }

    private StructureComparison.Outcome compareStructure(TablePairs tables, boolean withRows, Progress progress) {
        Progress.Slot slot = progress.add("structure");
        slot.update("read", 0, 0);
        MappingSpec common = spec.groups().get(0).mapping();
        List<StructureComparison.Pair> pairs = tables.candidates().stream()
                .map(pair -> new StructureComparison.Pair(
                        pair.names(),
                        pair.settings().mapping(),
                        pair.settings().queries().either(Optional::isPresent)))
                .toList();
        boolean whole =
                spec.firstIsCommon() && TablePairs.coversAll(spec.groups().get(0));
        StructureComparison.Outcome outcome = new StructureComparison(
                        sources,
                        new StructureComparison.Scope(
                                tables.tables(), pairs, Sides.of(tables::unpaired), common, whole))
                .run(withRows, resources);
        slot.end(
                Labels.of(
                        StructureFinding.anySpoils(outcome.findings()) ? DiffVerdict.OUT_OF_SYNC : DiffVerdict.IN_SYNC),
                0);
        return outcome;
    }

    /** Whole tables, whatever the options say of the others' rows and columns. */
    private List<PairSummary> keepRowsOf(Map<TableName, Table> planned, int before, PairRuns runs) {
        PairSpec whole = PairSpec.of(
                spec.common().only(List.of(DiffOptions.TIME_ZONE, DiffOptions.VISIBLE_ONLY)), Tuning.DEFAULT);
        Source empty = new PlannedTables(
                sources.target().origin(),
                planned.values().stream().collect(toMap(Table::name, table -> table, (first, again) -> first)));
        List<TablePairs.Candidate> candidates = planned.entrySet().stream()
                .map(each -> new TablePairs.Candidate(
                        new Sides<>(each.getKey(), each.getValue().name()), whole))
                .toList();
        return runs
                .compare(
                        new Sides<>(sources.source(), empty),
                        TablePairs.only(candidates),
                        before,
                        KeptWork.forOneRun(resources.scratch()))
                .stream()
                .filter(pair -> pair.verdict() != DiffVerdict.IN_SYNC)
                .toList();
    }

    private Summary summary(
            List<PairSummary> pairs,
            TablePairs tables,
            Optional<StructureComparison.Outcome> structure,
            Instant started,
            Duration taken,
            boolean resumed) {
        Unmapped unmapped = tables.missing();
        if (tables.candidates().isEmpty()
                && tables.lost().isEmpty()
                && (structure.isEmpty() || unmapped.source().isEmpty())) {
            throw Problem.usage(
                    unmapped.source().isEmpty()
                            ? "The source has no table to compare"
                            : "The target has none of " + Names.the("table", unmapped.source())
                                    + ", so there is nothing to compare");
        }
        Stream<DiffVerdict> shapes = structure.stream()
                .map(found -> StructureFinding.anySpoils(found.findings())
                        ? DiffVerdict.OUT_OF_SYNC
                        : pairs.isEmpty() ? DiffVerdict.IN_SYNC : DiffVerdict.SKIPPED);
        DiffVerdict worst = Stream.concat(pairs.stream().map(PairSummary::verdict), shapes)
                .max(Comparator.naturalOrder())
                .orElseThrow();
        List<Remark> warnings = new ArrayList<>();
        if (worst == DiffVerdict.SKIPPED) {
            warnings.add(Remark.Code.SKIPPED.saying(
                    "nothing was compared, since no pair has a key. Give one with --key, or change --key-fallback"));
        }
        if (!unmapped.target().isEmpty() && structure.isEmpty()) {
            warnings.add(
                    Remark.Code.EXTRA_TABLES.saying("only the target has " + Names.the("table", unmapped.target())));
        }
        DiffVerdict verdict = worst == DiffVerdict.SKIPPED
                ? DiffVerdict.ERROR
                : worst == DiffVerdict.IN_SYNC && !unmapped.source().isEmpty() ? DiffVerdict.OUT_OF_SYNC : worst;

        return new Summary(
                Summary.FORMAT,
                verdict,
                StoredOrigin.of(sources.source().origin()),
                StoredOrigin.of(sources.target().origin()),
                started.truncatedTo(ChronoUnit.SECONDS).toString(),
                taken.toMillis() / 1000.0,
                resumed,
                spec.common().given(),
                pairs,
                unmapped,
                tables.leftOut(),
                warnings,
                structure.map(StructureComparison.Outcome::findings).orElse(null),
                structure.map(StructureComparison.Outcome::plan).orElse(null));
    }
}
