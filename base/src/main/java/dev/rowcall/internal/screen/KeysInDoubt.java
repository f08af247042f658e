package dev.rowcall.internal.screen;

import dev.rowcall.internal.base.Side;
import dev.rowcall.internal.catalog.Column;
import dev.rowcall.internal.catalog.Table;
import dev.rowcall.internal.row.Cursor;
import dev.rowcall.internal.row.RowBuilder;
import dev.rowcall.internal.source.Hashing;
import dev.rowcall.internal.source.Scan;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;

/** Names the keys that some buckets can hold, so that the second pass can use an index in place of another scan. */
record KeysInDoubt(HashPlan plan, PairInput input, Buckets buckets, BitSet open) {
    private static final int MOST_LISTED = 2_000_000;

    /** Past one row in so many, a scan is as quick. */
    private static final int ROWS_PER_LISTED = 20;

    /** How many times more numbers than rows may lie between the least and the greatest key. */
    private static final int MOST_SPARSE = 8;

    /** A condition that all the side's rows in those buckets meet, for a table of so many rows. Empty where it would not pay. */
    Optional<String> condition(Side side, long rows) {
        long most = Math.min(MOST_LISTED, rows / ROWS_PER_LISTED);
        if (!hasIndexedNumber(side) || open.cardinality() * buckets.run() > most) {
            return Optional.empty();
        }
        Hashing.Native engine = plan.hashing(side).nativeHash().orElseThrow();
        Span keys = span(side, engine);
        if (!keys.indexed
                || keys.least < 0
                || keys.greatest > Long.MAX_VALUE - buckets.run()
                || (keys.greatest - keys.least) / MOST_SPARSE > rows) {
            return Optional.empty();
        }
        long[] starts = buckets.runsIn(open, keys.least, keys.greatest);
        return starts.length * buckets.run() > most
                ? Optional.empty()
                : Optional.of(engine.inRuns(plan.keyNumber(side), starts, buckets.run()));
    }

    /** Under a further condition, the server may prefer another index. */
    private boolean hasIndexedNumber(Side side) {
        return plan.isNative()
                && plan.isKeyItself()
                && input.comparer().identityWidth() == 1
                && input.keyProven(side)
                && input.column(side, 0).is(Column.Trait.NOT_NULL)
                && input.scans().get(side).conditions().isEmpty()
                && input.scans().get(side).table().form() == Table.Form.TABLE;
    }

    private record Span(long least, long greatest, boolean indexed) {}

    private Span span(Side side, Hashing.Native engine) {
        Hashing hashing = plan.hashing(side);
        String key = plan.keyNumber(side);
        Scan scan = input.scans().get(side);
        String sql = "SELECT " + hashing.toInteger("MIN(" + key + ")") + ", " + hashing.toInteger("MAX(" + key + ")")
                + ", " + engine.usesIndex(scan.table()) + " " + scan.from();
        List<Span> found = new ArrayList<>();
        plan.queries(side).readIntegers(sql, 3, new RowBuilder(row -> {
            Cursor cursor = row.cursor();
            found.add(new Span(cursor.nextInteger(), cursor.nextInteger(), cursor.nextInteger() == 1));
        }));
        return found.get(0);
    }
}
