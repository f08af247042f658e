package dev.rowcall.internal.screen;

import dev.rowcall.internal.base.Side;
import dev.rowcall.internal.base.Sides;
import dev.rowcall.internal.judge.KeyListener;
import dev.rowcall.internal.judge.Pairing;
import dev.rowcall.internal.judge.RowComparer;
import dev.rowcall.internal.row.Row;
import dev.rowcall.internal.row.RowBuilder;
import dev.rowcall.internal.row.RowStore;
import dev.rowcall.internal.value.ColumnComparer;
import dev.rowcall.internal.value.Family;
import dev.rowcall.internal.value.Reading;
import dev.rowcall.internal.value.Rules;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;

/** Each server sends a number for each row's key, and a hash of the row. Rows are fetched for suspect keys only. */
public final class FastScreen extends HashScreen {
    /** More would not fit a statement on every server. */
    private static final int MOST_SUSPECT_KEYS = 100_000;

    public FastScreen(HashPlan plan, FullScreen plainPass) {
        super(plan, plainPass);
    }

    @Override
    Optional<Doubt> compareHashes(PairInput input) {
        ColumnComparer integer =
                new ColumnComparer("hash", Reading.of(Sides.of(side -> Family.INTEGER)), Rules.NONE, ZoneOffset.UTC);
        boolean keyed = input.comparer().keyed();
        // Without a key, the key's number is the row's hash already.
        RowComparer hashes =
                keyed ? new RowComparer(List.of(integer, integer), 1) : new RowComparer(List.of(integer), 0);
        Sides<Consumer<RowBuilder>> reads = Sides.of(side -> out -> {
            String columns = keyed ? plan.keyNumber(side) + ", " + plan.rowHash(side) : plan.keyNumber(side);
            plan.queries(side)
                    .readHashes(
                            input.scans().get(side),
                            "SELECT " + columns + " " + input.scans().get(side).from(),
                            hashes.columns().size(),
                            out);
        });
        Streaming streaming = new Streaming(input, hashes);
        SuspectKeys keys = new SuspectKeys(hashes);
        try (RowStore unsettled =
                new RowStore(input.resources().scratch(), input.resources().heap())) {
            streaming.run(List.of(reads), unsettled);
            Pairing.run(unsettled, hashes, keys, input.resources().cancellation());
            input.meter().spilled(unsettled.bytesOnDisk());
        }
        Sides<Long> rows = Sides.of(streaming::rowsRead);
        boolean mayHalt = input.halt()
                .filter(rule -> rule.isMet(keys.numbers.size(), Math.max(rows.source(), rows.target())))
                .isPresent();
        if (keys.numbers.size() > Math.min(MOST_SUSPECT_KEYS, plan.mostListed()) || mayHalt) {
            return Optional.empty();
        }
        boolean settled = keys.numbers.isEmpty() && !keys.anyNull;
        return Optional.of(new Doubt(
                rows,
                settled ? Optional.empty() : Optional.of(Sides.of(side -> condition(side, keys))),
                Optional.empty()));
    }

    private String condition(Side side, SuspectKeys keys) {
        List<String> alternatives = new ArrayList<>();
        if (!keys.numbers.isEmpty()) {
            alternatives.add(plan.hashing(side)
                    .among(
                            plan.keyNumber(side),
                            keys.numbers.stream().mapToLong(Long::longValue).toArray()));
        }
        if (keys.anyNull) {
            alternatives.add(plan.keyNumber(side) + " IS NULL");
        }
        return "(" + String.join(" OR ", alternatives) + ")";
    }

    private static final class SuspectKeys implements KeyListener {
        private final RowComparer hashes;
        private final Set<Long> numbers = new TreeSet<>();
        private boolean anyNull;

        SuspectKeys(RowComparer hashes) {
            this.hashes = hashes;
        }

        @Override
        public void matched(Row source, Row target) {
            if (!hashes.same(source, target)) {
                alone(source);
            }
        }

        @Override
        public void alone(Row row) {
            if (numbers.size() <= MOST_SUSPECT_KEYS) {
                numbers.add(row.values().nextInteger());
            }
        }

        @Override
        public void duplicate(Row row, boolean firstOfKey) {
            alone(row);
        }

        @Override
        public void nullKey(Row row) {
            anyNull = true;
        }
    }
}
