package dev.rowcall.internal.diff.pair;

import dev.rowcall.internal.base.Labels;
import dev.rowcall.internal.base.Problem;
import dev.rowcall.internal.base.Side;
import dev.rowcall.internal.base.Sides;
import dev.rowcall.internal.catalog.Column;
import dev.rowcall.internal.catalog.Table;
import dev.rowcall.internal.diff.explain.CellFormats;
import dev.rowcall.internal.diff.explain.PairWarnings;
import dev.rowcall.internal.diff.explain.VerdictTerms;
import dev.rowcall.internal.diff.explain.ZoneAdvice;
import dev.rowcall.internal.diff.recheck.Rechecker;
import dev.rowcall.internal.diff.setup.PairSetup;
import dev.rowcall.internal.diff.setup.RowSelection;
import dev.rowcall.internal.judge.Judgement;
import dev.rowcall.internal.judge.RowComparer;
import dev.rowcall.internal.judge.reconcile.Totals;
import dev.rowcall.internal.mapping.PairMapping;
import dev.rowcall.internal.option.Option;
import dev.rowcall.internal.result.ColumnSummary;
import dev.rowcall.internal.result.DiffVerdict;
import dev.rowcall.internal.result.PairDetails;
import dev.rowcall.internal.result.PairSummary;
import dev.rowcall.internal.result.Remark;
import dev.rowcall.internal.result.RowStatus;
import dev.rowcall.internal.result.StoredColumn;
import dev.rowcall.internal.result.StoredTable;
import dev.rowcall.internal.source.Snapshot;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Sums up a pair that has been through its stages. */
record PairSummaries(PairWork work) {
    public PairSummary of(int number, List<StoredColumn> stored) {
        PairSetup setup = work.setup();
        PairMapping mapping = setup.mapping();
        Judgement judgement = work.judgement();
        RowComparer comparer = work.input().comparer();
        DiffVerdict verdict = work.halted()
                ? DiffVerdict.HALTED
                : mapping.unmapped().source().isEmpty() ? judgement.verdict() : DiffVerdict.OUT_OF_SYNC;
        Optional<String> unsettled = work.recheck
                .filter(found ->
                        found.inFlight() > 0 && !work.settings().allowed().contains(RowStatus.IN_FLIGHT))
                .map(found -> Rechecker.unsettled(found, judgement, setup.keyWidth()));
        boolean undecided = verdict == DiffVerdict.IN_SYNC && unsettled.isPresent();
        List<ColumnSummary> columns = CellFormats.named(judgement.columnSummaries(stored), mapping);
        List<Remark> remarks = new ArrayList<>(work.findings);
        unsettled
                .filter(unused -> !undecided)
                .map(Remark.Code.UNSETTLED::saying)
                .ifPresent(remarks::add);
        remarks.addAll(new PairWarnings(mapping, comparer, judgement).all());
        if (!work.screening().screened().unsteady().isEmpty()
                && (work.readAgainInPart || !mapping.keyed())
                && judgement.counts().unequal() > 0) {
            remarks.add(
                    Remark.Code.SEVERAL_SNAPSHOTS.saying("not all differences could be read again at the end, since "
                            + (mapping.keyed()
                                    ? "they are too many or SQL cannot name their keys"
                                    : "the table has no key")
                            + ", so some may be rows that changed between two snapshots"));
        }
        remarks.addAll(
                Remark.Code.SLOWER_METHOD.saying(work.screening().screened().warnings()));
        VerdictTerms terms = new VerdictTerms(setup, comparer);
        Sides<Table> tables = setup.selections().map(RowSelection::table);
        return new PairSummary(
                tables.source().name().label(),
                tables.target().name().label(),
                undecided ? DiffVerdict.ERROR : verdict,
                undecided ? unsettled.orElseThrow() : null,
                undecided ? Problem.Code.TRANSIENT : null,
                Labels.of(work.screening().choice().method()),
                work.screening().choice().reason(),
                mapping.keyOf(Side.SOURCE).stream().map(Column::name).toList(),
                mapping.key().reason(),
                judgement.counts(),
                work.halted(),
                work.zoneWouldHelp ? columns : ZoneAdvice.without(columns),
                mapping.unmapped(),
                Stream.of(terms.leftOut(), work.pair.leftOutByPlaces(), changesMeanwhile())
                        .flatMap(List::stream)
                        .toList(),
                terms.rules(),
                List.copyOf(remarks),
                work.recheck.orElse(null),
                work.suggestedKey.orElse(null),
                work.totals.map(Totals::finish).orElse(null),
                work.meter.finish(),
                new PairDetails(
                        number,
                        tables.map(table -> StoredTable.of(table.name())),
                        tables.map(Table::form),
                        work.pair.snapshots().map(Snapshot::hidesRows),
                        work.settings().options().given(),
                        stored,
                        judgement.samples(),
                        work.settings().open().isEmpty()
                                ? null
                                : Sides.of(side ->
                                        work.settings().interval(side, mapping).start()),
                        setup.reconciledBy().map(Option::name).orElse(null)));
    }

    private List<String> changesMeanwhile() {
        return work.screening().screened().unsteady().isEmpty()
                ? List.of()
                : List.of("changes to keys that had been read already, since it was read in several snapshots");
    }
}
