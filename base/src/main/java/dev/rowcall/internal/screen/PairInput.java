package dev.rowcall.internal.screen;

import dev.rowcall.internal.base.Resources;
import dev.rowcall.internal.base.Side;
import dev.rowcall.internal.base.Sides;
import dev.rowcall.internal.catalog.Column;
import dev.rowcall.internal.catalog.Table;
import dev.rowcall.internal.judge.RowComparer;
import dev.rowcall.internal.source.Scan;
import dev.rowcall.internal.source.Snapshot;
import dev.rowcall.internal.source.Source;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** Both sides of a pair, ready to be read. The scans' columns are in the comparer's order. */
public record PairInput(
        Sides<Source> sources,
        Sides<Snapshot> snapshots,
        Sides<Scan> scans,
        RowComparer comparer,
        Optional<HaltRule> halt,
        Resources resources,
        Meter meter) {
    /** Whether a side cannot hold a key twice, as the comparer reads keys. */
    public boolean keyProven(Side side) {
        int width = comparer.identityWidth();
        List<Column> kept = IntStream.range(0, width)
                .filter(i -> comparer.columns().get(i).keepsApart(side)
                        && column(side, i).type().holdsOnlyItsFamily())
                .mapToObj(i -> column(side, i))
                .toList();
        return comparer.keyed() && scans.get(side).table().provesUnique(kept);
    }

    /** Whether a row may have a twin that arrives after it was dropped. Multisets do not mind twins. */
    boolean mayHaveTwins() {
        return comparer.keyed() && !(keyProven(Side.SOURCE) && keyProven(Side.TARGET));
    }

    public Column column(Side side, int position) {
        return scans.get(side).columns().get(position);
    }

    /** The larger of the two sides' estimates. */
    public Table.Size size() {
        Sides<Table.Size> sizes = scans.map(scan -> scan.table().size());
        return sizes.source().bytes() >= sizes.target().bytes() ? sizes.source() : sizes.target();
    }

    public void abort() {
        snapshots.forEach(Snapshot::abort);
    }

    PairInput withoutHalt() {
        return new PairInput(sources, snapshots, scans, comparer, Optional.empty(), resources, meter);
    }

    public PairInput withSnapshots(Sides<Snapshot> others) {
        return new PairInput(sources, others, scans, comparer, halt, resources, meter);
    }

    /** For some of the rows, which no halt cuts short. */
    public PairInput part(Sides<Snapshot> itsSnapshots, Sides<Scan> itsScans, Resources share, Meter own) {
        return new PairInput(sources, itsSnapshots, itsScans, comparer, Optional.empty(), share, own);
    }

    PairInput withScans(Sides<Scan> others) {
        return new PairInput(sources, snapshots, others, comparer, halt, resources, meter);
    }
}
