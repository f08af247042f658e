package dev.rowcall.internal.diff.setup;

import dev.rowcall.internal.base.Resources;
import dev.rowcall.internal.base.Side;
import dev.rowcall.internal.base.Sides;
import dev.rowcall.internal.catalog.Table;
import dev.rowcall.internal.diff.pace.Throttle;
import dev.rowcall.internal.diff.spec.Pace;
import dev.rowcall.internal.judge.RowComparer;
import dev.rowcall.internal.judge.reconcile.MappedKeys;
import dev.rowcall.internal.judge.reconcile.NearPairing;
import dev.rowcall.internal.mapping.PairMapping;
import dev.rowcall.internal.screen.HaltRule;
import dev.rowcall.internal.screen.Meter;
import dev.rowcall.internal.screen.PairInput;
import dev.rowcall.internal.source.Snapshot;
import dev.rowcall.internal.source.Source;
import dev.rowcall.internal.value.ColumnComparer;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** A pair whose tables are held still, and which is set up for them as they are now. */
public record OpenPair(
        PairSetup setup,
        Sides<Source> sources,
        Sides<Throttle> throttles,
        OpenSnapshots held,
        Resources resources,
        MappedKeys mappedKeys) {
    /**
     * Does the work, and again whenever it learns something of the key.
     *
     * @throws TableBusy if another session holds a table's lock
     */
    public static <T> T with(
            PairSetup described, Sides<Throttle> throttles, Resources resources, Function<OpenPair, T> work) {
        try (OpenSnapshots held = new OpenSnapshots(
                throttles, described.scans(false), described.settings().visibility(), resources.cancellation())) {
            Sides<Table> tables = Sides.of(side ->
                    held.get().get(side).current(described.mapping().tables().get(side)));
            return within(
                    held,
                    tables.equals(described.mapping().tables())
                            ? described
                            : described.maker().make(tables, KeyLessons.NONE),
                    throttles,
                    resources,
                    work);
        }
    }

    /** In snapshots that have the tables just as they are set up. */
    public static <T> T within(
            OpenSnapshots held,
            PairSetup current,
            Sides<Throttle> throttles,
            Resources resources,
            Function<OpenPair, T> work) {
        Sides<Table> tables = current.mapping().tables();
        PairSetup setup = current.mapping().key().isEvident()
                ? current.maker().make(tables, KeyLessons.NONE.withNoKeys(new KeySample(current, held.get()).refuted()))
                : current;
        while (true) {
            try {
                return work.apply(new OpenPair(
                        setup,
                        throttles.map(Throttle::source),
                        throttles,
                        held,
                        resources,
                        KeyMappings.read(setup.keyMappings(), resources)));
            } catch (KeyLessons.Learnt learnt) {
                setup = setup.maker().make(tables, learnt.lessons());
            }
        }
    }

    public Sides<Snapshot> snapshots() {
        return held.get();
    }

    public Pace pace() {
        return throttles.source().pace();
    }

    public PairReadings readings() {
        return new PairReadings(setup, snapshots());
    }

    public PairInput input(List<ColumnComparer> columns, boolean withCarried, Optional<HaltRule> halt, Meter meter) {
        return new PairInput(
                sources,
                snapshots(),
                setup.scans(withCarried),
                keyedForReconciling(setup.comparer(columns)),
                halt,
                resources,
                meter);
    }

    /** Rows that belong together get one key as they are read. */
    private RowComparer keyedForReconciling(RowComparer comparer) {
        PairMapping mapping = setup.mapping();
        if (!mapping.keyed() && !mapping.reconciling().pairedBy().isEmpty()) {
            return new NearPairing(
                            comparer, mapping.positions(mapping.reconciling().pairedBy()))
                    .grouping();
        }
        return mappedKeys.isEmpty() ? comparer : mappedKeys.keying(comparer);
    }

    /** What the places hold beside the rows that were read. It is complete once they have been. */
    public List<String> leftOutByPlaces() {
        return Arrays.stream(Side.values())
                .flatMap(side ->
                        snapshots().get(side).leftOut(setup.mapping().tables().get(side)).stream())
                .distinct()
                .toList();
    }
}
