package dev.rowcall.internal.watch;

import dev.rowcall.internal.base.Cancellation;
import dev.rowcall.internal.base.Parallel;
import dev.rowcall.internal.base.Problem;
import dev.rowcall.internal.base.Resources;
import dev.rowcall.internal.base.Side;
import dev.rowcall.internal.base.Sides;
import dev.rowcall.internal.base.TableBusy;
import dev.rowcall.internal.catalog.Column;
import dev.rowcall.internal.catalog.Table;
import dev.rowcall.internal.diff.pace.Throttle;
import dev.rowcall.internal.diff.recheck.KeyLookup;
import dev.rowcall.internal.diff.setup.OpenPair;
import dev.rowcall.internal.diff.setup.OpenSnapshots;
import dev.rowcall.internal.diff.setup.PairSetup;
import dev.rowcall.internal.diff.setup.RowSelection;
import dev.rowcall.internal.diff.spec.TimeInterval;
import dev.rowcall.internal.judge.RowComparer;
import dev.rowcall.internal.row.Row;
import dev.rowcall.internal.row.RowBuilder;
import dev.rowcall.internal.screen.Meter;
import dev.rowcall.internal.source.Scan;
import dev.rowcall.internal.source.Snapshot;
import dev.rowcall.internal.source.Source;
import dev.rowcall.internal.value.ColumnComparer;
import dev.rowcall.internal.value.Value;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Reads the rows of some keys from both sides of a pair, each time in new snapshots. */
final class PairReader {
    /** With several columns, a server tries every combination of the values that are listed for each. */
    private static final int COMPOSITE_KEYS_AT_ONCE = 250;

    final PairSetup setup;
    final List<ColumnComparer> readings;
    final RowComparer comparer;
    private final Sides<Source> sources;
    private final Resources resources;
    private final Meter meter;
    private final RowComparer keysAlone;

    PairReader(PairSetup described, Sides<Source> sources, Resources resources, Meter meter) {
        OpenPair pair =
                OpenPair.with(described, Throttle.none(sources, resources.cancellation()), resources, opened -> opened);
        this.setup = pair.setup().withFixedKey();
        this.readings = pair.readings().of(setup.columns(true), OptionalLong.empty());
        this.comparer = setup.comparer(readings);
        this.sources = sources;
        this.resources = resources;
        this.meter = meter;
        this.keysAlone = new RowComparer(readings.subList(0, comparer.identityWidth()), setup.keyWidth());
    }

    /** From one side's values, which start with the key's. All keys that hold a NULL are one. */
    RowKey key(Side side, List<Value> values) {
        Row row = keysAlone.row(side, values.subList(0, comparer.identityWidth()));
        return new RowKey(
                row.hasNullKey()
                        ? keysAlone.row(side, Collections.nCopies(comparer.identityWidth(), Value.NULL))
                        : row);
    }

    /** For each of the keys, which are distinct, its rows. None where they meet the filter on neither side. */
    List<Sides<List<Row>>> read(List<Row> keys) {
        try {
            return read(keys, KeyLookup.Narrowing.ALL_KEYS);
        } catch (Problem refused) {
            if (refused instanceof TableBusy || Problem.isOutage(refused)) {
                throw refused;
            }
            resources.cancellation().check();
            return read(keys, KeyLookup.Narrowing.PLAIN_KEYS);
        }
    }

    private List<Sides<List<Row>>> read(List<Row> keys, KeyLookup.Narrowing narrowing) {
        try (OpenSnapshots open = open()) {
            Sides<Scan> inside = setup.scans(true);
            Sides<List<List<Row>>> found =
                    Parallel.onBothSides(side -> find(lookup(side, open, inside.get(side), narrowing), keys), () -> {});
            for (Side side : Side.values()) {
                RowSelection selection = setup.selections().get(side);
                List<Integer> outside = IntStream.range(0, keys.size())
                        .boxed()
                        .filter(i -> comparer.keyed()
                                && !selection.shared().isEmpty()
                                && !keys.get(i).hasNullKey()
                                && found.get(side).get(i).isEmpty()
                                && !found.get(side.other()).get(i).isEmpty())
                        .toList();
                List<List<Row>> partners = find(
                        lookup(side, open, selection.whole(inside.get(side).columns()), narrowing),
                        outside.stream().map(keys::get).toList());
                IntStream.range(0, outside.size()).forEach(i -> found.get(side).set(outside.get(i), partners.get(i)));
            }
            return IntStream.range(0, keys.size())
                    .mapToObj(i -> found.map(side -> side.get(i)))
                    .toList();
        }
    }

    private OpenSnapshots open() {
        OpenSnapshots open = new OpenSnapshots(
                Throttle.none(sources, resources.cancellation()),
                setup.scans(true),
                setup.settings().visibility(),
                resources.cancellation());
        try {
            for (Side side : Side.values()) {
                Table table = setup.mapping().tables().get(side);
                if (!open.get().get(side).current(table).definition().equals(table.definition())) {
                    throw Problem.data("the " + side.label() + "'s columns or keys have changed");
                }
            }
            return open;
        } catch (RuntimeException e) {
            open.close();
            throw e;
        }
    }

    private KeyLookup lookup(Side side, OpenSnapshots open, Scan scan, KeyLookup.Narrowing narrowing) {
        return new KeyLookup(side, open.get().get(side), scan, sources.get(side).dialect(), comparer, meter, narrowing);
    }

    /** The keys that SQL cannot name share one scan, and hold up no other. */
    private List<List<Row>> find(KeyLookup lookup, List<Row> keys) {
        List<List<Row>> found = new ArrayList<>(Collections.nCopies(keys.size(), List.of()));
        boolean indexed =
                lookup.scan().table().provesUnique(lookup.scan().columns().subList(0, comparer.identityWidth()));
        Map<Boolean, List<Integer>> byNamed = IntStream.range(0, keys.size())
                .boxed()
                .filter(i -> !keys.get(i).hasNullKey())
                .collect(Collectors.partitioningBy(i -> indexed && lookup.canName(keys.get(i))));
        byNamed.forEach((named, places) -> {
            int step = named && comparer.identityWidth() > 1 ? COMPOSITE_KEYS_AT_ONCE : places.size();
            for (int first = 0; first < places.size(); first += step) {
                List<Integer> some = places.subList(first, Math.min(places.size(), first + step));
                List<List<Row>> rows = lookup.find(some.stream().map(keys::get).toList());
                IntStream.range(0, some.size()).forEach(i -> found.set(some.get(i), rows.get(i)));
            }
        });
        IntStream.range(0, keys.size())
                .filter(i -> keys.get(i).hasNullKey())
                .forEach(i -> found.set(i, lookup.findNullKeys()));
        return found;
    }

    /** Whether every key can be found without a scan. */
    boolean isIndexed() {
        return Sides.of(side -> comparer.keyed()
                        && setup.selections()
                                .get(side)
                                .table()
                                .provesUnique(setup.mapping().keyOf(side))
                        && IntStream.range(0, setup.keyWidth())
                                .allMatch(i -> readings.get(i).keepsApart(side)))
                .both(is -> is);
    }

    /** Each row's key, then its time, for the rows of a side whose time column says that they were written since. */
    List<List<Value>> writtenSince(Side side, Instant since) {
        RowSelection selection = setup.selections().get(side);
        Column time = selection.timeColumn().orElseThrow();
        List<Column> columns = Stream.concat(
                        setup.scans(false).get(side).columns().stream().limit(comparer.identityWidth()),
                        Stream.of(time))
                .toList();
        Scan scan = selection
                .whole(columns)
                .where(TimeInterval.from(since, setup.settings().rules().zone())
                        .conditions(time, sources.get(side).requireSql()))
                .first(Suspects.MOST);
        List<List<Value>> rows = new ArrayList<>();
        try (Snapshot snapshot =
                        sources.get(side).snapshot(scan, setup.settings().visibility());
                Cancellation.Hook unused = resources.cancellation().onCancel(snapshot::abort)) {
            snapshot.read(scan, RowBuilder.unpacking(rows::add));
        }
        meter.read(rows.size(), 0);
        return rows;
    }
}
