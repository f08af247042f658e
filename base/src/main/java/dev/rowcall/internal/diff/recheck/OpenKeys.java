package dev.rowcall.internal.diff.recheck;

import dev.rowcall.internal.base.Resources;
import dev.rowcall.internal.base.Side;
import dev.rowcall.internal.base.Sides;
import dev.rowcall.internal.catalog.Column;
import dev.rowcall.internal.diff.setup.PairSetup;
import dev.rowcall.internal.diff.spec.OpenDifferences;
import dev.rowcall.internal.judge.KeyListener;
import dev.rowcall.internal.judge.Pairing;
import dev.rowcall.internal.result.ResultFile;
import dev.rowcall.internal.result.RowFilter;
import dev.rowcall.internal.result.RowStatus;
import dev.rowcall.internal.row.Row;
import dev.rowcall.internal.row.RowBuilder;
import dev.rowcall.internal.row.RowStore;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * Reads again the keys that earlier runs found different and this run's interval does not hold.
 *
 * @param inInterval the lookups under all of the pair's conditions
 * @param atAnyTime under all but the interval
 * @param whole without the shared conditions
 */
public record OpenKeys(
        Sides<KeyLookup> inInterval, Sides<KeyLookup> atAnyTime, Sides<KeyLookup> whole, Resources resources) {

    /** Gives their rows to the listener, and returns how many keys there were. */
    public long readAgain(List<OpenDifferences.Earlier> earlier, PairSetup setup, KeyListener listener) {
        long[] count = {0};
        KeyBatch batch = new KeyBatch(resources, groups -> count[0] += lookUp(KeyBatch.keys(groups), listener));
        try (RowStore keys = new RowStore(resources.scratch(), resources.heap() / 8)) {
            earlier.forEach(result -> collect(result, setup, keys));
            Pairing.run(keys, whole.source().comparer(), eachOnce(batch), resources.cancellation());
        }
        batch.flush();
        return count[0];
    }

    private void collect(OpenDifferences.Earlier earlier, PairSetup setup, RowStore keys) {
        Set<RowStatus> open = EnumSet.complementOf(
                EnumSet.of(RowStatus.IN_SYNC, RowStatus.HEALED, RowStatus.SUMMED, RowStatus.NULL_KEY));
        open.removeAll(setup.settings().allowed());
        Optional<List<Integer>> key = earlier.positionsOf(
                setup.mapping().keyOf(Side.SOURCE).stream().map(Column::name).toList());
        if (key.isEmpty() || open.isEmpty()) {
            return;
        }
        Sides<RowBuilder> builders = whole.map(lookup -> lookup.comparer().builder(lookup.side(), keys::add));
        try (ResultFile result = ResultFile.open(earlier.file(), resources)) {
            result.forEachRow(earlier.details(), RowFilter.of(open), row -> {
                RowBuilder builder = builders.get(row.source().isEmpty() ? Side.TARGET : Side.SOURCE);
                key.get().forEach(position -> builder.put(row.either().get(position)));
                IntStream.range(
                                setup.keyWidth(),
                                whole.source().scan().columns().size())
                        .forEach(unused -> builder.putNull());
                builder.endRow();
            });
        }
    }

    private static KeyListener eachOnce(KeyBatch batch) {
        return new KeyListener() {
            @Override
            public void matched(Row source, Row target) {
                batch.add(source);
            }

            @Override
            public void alone(Row row) {
                batch.add(row);
            }

            @Override
            public void duplicate(Row row, boolean firstOfKey) {
                if (firstOfKey) {
                    batch.add(row);
                }
            }

            @Override
            public void nullKey(Row row) {}
        };
    }

    private int lookUp(List<Row> all, KeyListener listener) {
        List<Row> keys = having(false, all, inInterval);
        List<Row> present = having(true, keys, atAnyTime);
        // A key that seems to be gone from both sides may only have escaped the lookup's SQL.
        boolean doubtful = present.size() < keys.size() && !atAnyTime.both(KeyLookup::isByWholeNumbers);
        List<Row> wanted = doubtful
                ? having(
                        true,
                        having(false, keys, inInterval.map(KeyLookup::readingAll)),
                        atAnyTime.map(KeyLookup::readingAll))
                : present;
        Sides<List<List<Row>>> rows =
                whole.map(lookup -> (wanted.size() > present.size() ? lookup.readingAll() : lookup).find(wanted));
        IntStream.range(0, wanted.size()).forEach(i -> listener.group(rows.map(side -> side.get(i))));
        return keys.size();
    }

    /** The keys that have a row on some side, or else those that have none. */
    private static List<Row> having(boolean rows, List<Row> keys, Sides<KeyLookup> lookups) {
        Sides<List<List<Row>>> found = lookups.map(lookup -> lookup.find(keys));
        return IntStream.range(0, keys.size())
                .filter(i -> found.either(side -> !side.get(i).isEmpty()) == rows)
                .mapToObj(keys::get)
                .toList();
    }
}
