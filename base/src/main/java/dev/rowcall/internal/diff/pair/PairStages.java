package dev.rowcall.internal.diff.pair;

import dev.rowcall.internal.base.Side;
import dev.rowcall.internal.base.Words;
import dev.rowcall.internal.catalog.Table;
import dev.rowcall.internal.diff.explain.LostBatch;
import dev.rowcall.internal.diff.explain.ZoneAdvice;
import dev.rowcall.internal.diff.range.RangeReading;
import dev.rowcall.internal.diff.recheck.ForwardingKeyListener;
import dev.rowcall.internal.diff.recheck.KeyWatch;
import dev.rowcall.internal.diff.recheck.LastLook;
import dev.rowcall.internal.diff.recheck.OutsideFilter;
import dev.rowcall.internal.diff.recheck.Replica;
import dev.rowcall.internal.diff.setup.KeySample;
import dev.rowcall.internal.diff.setup.PairSetup;
import dev.rowcall.internal.judge.KeyListener;
import dev.rowcall.internal.judge.Pairing;
import dev.rowcall.internal.judge.RowComparer;
import dev.rowcall.internal.judge.reconcile.MappedKeys;
import dev.rowcall.internal.judge.reconcile.Reconciliation;
import dev.rowcall.internal.judge.reconcile.Totals;
import dev.rowcall.internal.mapping.PairMapping;
import dev.rowcall.internal.result.Remark;
import dev.rowcall.internal.result.RowStatus;
import dev.rowcall.internal.row.KeyTable;
import dev.rowcall.internal.row.Row;
import dev.rowcall.internal.screen.HaltRule;
import dev.rowcall.internal.screen.PairInput;
import java.util.EnumSet;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;

/** The stages that screen a pair's rows, bring them to the judge, and explain what it found. */
final class PairStages {
    private PairStages() {}

    /** With {@code withCarried}, the columns that only a repair needs are read too. */
    public static PairWork.Stage screen(boolean withCarried, RangeReading.Chance chance) {
        return work -> {
            work.screened(Screening.run(
                    new Screening.Request(work.pair, withCarried, halt(work.setup()), work.meter, chance)));
            work.meter.enter("judge");
        };
    }

    private static Optional<HaltRule> halt(PairSetup setup) {
        // With a shared filter, a row that one side seems to lack may only lie outside it.
        Set<RowStatus> unproven = isFiltered(setup)
                ? EnumSet.of(RowStatus.ONLY_IN_SOURCE, RowStatus.ONLY_IN_TARGET)
                : EnumSet.noneOf(RowStatus.class);
        unproven.addAll(setup.settings().allowed());
        return setup.settings().haltShare().map(share -> new HaltRule(share, unproven));
    }

    private static boolean isFiltered(PairSetup setup) {
        return setup.mapping().keyed()
                && setup.selections().either(selection -> !selection.shared().isEmpty());
    }

    /** Brings the suspects together by key. */
    static void pair(PairWork work) {
        Set<Side> unsteady = work.screening().screened().unsteady();
        if (work.setup().reconciledBy().isPresent()) {
            reconcile(work, true);
        } else if (work.halted()) {
            pair(work, provenOnly(work));
        } else if (!unsteady.isEmpty() && work.setup().mapping().keyed()) {
            LastLook last = new LastLook(
                    work.listener(),
                    work.lookups(),
                    unsteady,
                    work.pair.throttles().source().burst(),
                    work.pair.resources());
            pairAcrossFilter(work, last);
            work.readAgainInPart = !last.finish();
        } else {
            pairAcrossFilter(work, work.listener());
        }
        work.meter.spilled(work.screening().suspects().bytesOnDisk());
    }

    private static void pairAcrossFilter(PairWork work, KeyListener listener) {
        if (isFiltered(work.setup())) {
            OutsideFilter outside = new OutsideFilter(listener, work.lookups(), work.pair.resources());
            pair(work, outside);
            long found = outside.finish();
            if (found > 0) {
                work.findings.add(Remark.Code.OUTSIDE_FILTER.saying(Words.count(found, "key")
                        + " met the filter on one side only, and the other side's row was read from outside it"));
            }
        } else {
            pair(work, listener);
        }
    }

    private static void pair(PairWork work, KeyListener listener) {
        RowComparer comparer = work.input().comparer();
        Pairing.run(
                work.screening().suspects(),
                comparer,
                new KeyWatch(listener, work.setup(), comparer),
                work.pair.resources().cancellation());
    }

    /** After a halt, a row is known to be alone only if the other side was read to its end. */
    private static KeyListener provenOnly(PairWork work) {
        return new ForwardingKeyListener(work.judge()) {
            @Override
            public void alone(Row row) {
                if (work.screening().screened().complete().contains(row.side().other()) && !isFiltered(work.setup())) {
                    next.alone(row);
                }
            }
        };
    }

    /** A filter holds for each side by itself here, since a row from outside it would change a total. */
    static void reconcile(PairWork work, boolean withTotals) {
        PairMapping mapping = work.setup().mapping();
        RowComparer plain = work.setup().comparer(work.screening().readings());
        MappedKeys keys = work.pair.mappedKeys();
        Reconciliation reconciliation = new Reconciliation(
                plain,
                mapping.positions(mapping.reconciling().summed()),
                mapping.positions(mapping.reconciling().pairedBy()),
                keys,
                work.settings().keepEqual(),
                work.pair.resources());
        work.totals = Optional.of(reconciliation.totalled())
                .filter(columns -> withTotals && !columns.isEmpty())
                .map(columns -> new Totals(plain, columns));
        work.totals.ifPresent(work.judge()::tell);
        KeyWatch watch = new KeyWatch(work.judge(), work.setup(), plain);
        work.findings.addAll(Remark.Code.RECONCILED.saying(reconciliation.run(
                work.screening().suspects(), work.judge(), keys.isEmpty() ? watch::repeated : (first, again) -> {})));
        work.findings.addAll(Remark.Code.MAPPING.saying(keys.warnings()));
    }

    /** For a test of references: the source's rows whose key the target lacks. Any other row is passed over. */
    static void findOrphans(PairWork work, Consumer<Row> receiver) {
        work.screening().suspects().forEachPart(part -> {
            KeyTable known = new KeyTable();
            part.forEach(row -> {
                if (row.side() == Side.TARGET) {
                    known.number(row);
                }
            });
            part.forEach(row -> {
                if (!row.hasNullKey() && known.numberIfPresent(row) < 0) {
                    receiver.accept(row);
                }
            });
        });
    }

    /** A query may be slow or give other rows each time, so it is not run again just for a hint. Nor is a server that is to be spared. */
    static void explain(PairWork work) {
        if (work.halted() || work.setup().reconciledBy().isPresent()) {
            return;
        }
        PairInput input = work.input();
        boolean cheap = input.scans().both(scan -> scan.table().form() != Table.Form.QUERY);
        boolean mayScan = cheap && !work.pair.throttles().source().isBrief();
        if (cheap) {
            work.findings.addAll(
                    Remark.Code.LOST_BATCH.saying(new LostBatch(input, mayScan).describe(work.judgement())));
        }
        if (cheap
                && !work.setup().mapping().keyed()
                && work.judgement().counts().sourceRows() > 0) {
            work.suggestedKey = new KeySample(work.setup(), input.snapshots()).suggest(input.comparer());
        }
        work.zoneWouldHelp = ZoneAdvice.wouldHelp(input, work.judgement(), mayScan);
    }

    /** Rows that a replica has yet to receive are no lost batch. */
    static void callLagLag(PairWork work) {
        if (work.judgement().counts().unequal() > 0) {
            work.endSnapshots();
            work.replica = work.replica.or(() ->
                    Replica.among(work.pair.sources(), work.setup().mapping().tables()));
            work.replica.ifPresent(side -> work.findings.add(Remark.Code.REPLICA.saying(side.finding())));
        }
        if (work.replica.filter(Replica::mayLag).isPresent()) {
            work.findings.removeIf(finding -> finding.code() == Remark.Code.LOST_BATCH);
        }
    }
}
