package dev.rowcall.internal.screen;

import dev.rowcall.internal.base.Side;
import dev.rowcall.internal.catalog.Column;
import dev.rowcall.internal.row.Cursor;
import dev.rowcall.internal.row.RowBuilder;
import dev.rowcall.internal.source.Hashing;
import java.util.BitSet;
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
        if (!plan.isNative()
                || !plan.isKeyItself()
                || !input.keyProven(side)
                || input.comparer().identityWidth() > 1
                || !input.column(side, 0).is(Column.Trait.NOT_NULL)
                || open.cardinality() * buckets.run() > most) {
            return Optional.empty();
        }
        Hashing hashing = plan.hashing(side);
        String key = plan.keyNumber(side);
        long[] ends = new long[2];
        plan.queries(side)
                .readIntegers(
                        "SELECT " + hashing.toInteger("MIN(" + key + ")") + ", " + hashing.toInteger("MAX(" + key + ")")
                                + " " + input.scans().get(side).from(),
                        2,
                        new RowBuilder(row -> {
                            Cursor cursor = row.cursor();
                            ends[0] = cursor.nextInteger();
                            ends[1] = cursor.nextInteger();
                        }));
        if (ends[0] < 0 || ends[1] > Long.MAX_VALUE - buckets.run() || (ends[1] - ends[0]) / MOST_SPARSE > rows) {
            return Optional.empty();
        }
        long[] starts = buckets.runsIn(open, ends[0], ends[1]);
        return hashing.nativeHash()
                .filter(unused -> starts.length * buckets.run() <= most)
                .map(engine -> engine.inRuns(key, starts, buckets.run()));
    }
}
