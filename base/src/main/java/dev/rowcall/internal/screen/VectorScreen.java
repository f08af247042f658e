package dev.rowcall.internal.screen;

import dev.rowcall.internal.base.Parallel;
import dev.rowcall.internal.base.Side;
import dev.rowcall.internal.base.Sides;
import dev.rowcall.internal.row.Cursor;
import dev.rowcall.internal.row.RowBuilder;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Optional;
import java.util.stream.IntStream;

/** Each server groups its rows into buckets by key, and sends a count and a sum of row hashes for each. */
public final class VectorScreen extends HashScreen {
    private final Aim aim;

    /** What is worth more. */
    public enum Aim {
        ONE_HASHING,
        /** A few large buckets go first, and the small ones are hashed only within those that differ. */
        FEW_BYTES
    }

    public VectorScreen(HashPlan plan, FullScreen plainPass, Aim aim) {
        super(plan, plainPass);
        this.aim = aim;
    }

    @SuppressWarnings("ArrayRecordComponent")
    private record Signatures(long[] counts, long[] sums) {}

    @Override
    Optional<Doubt> compareHashes(PairInput input) {
        Buckets fine = Buckets.of(input.size(), plan.isKeyItself());
        Optional<Buckets> coarse = fine.coarser().filter(unused -> aim == Aim.FEW_BYTES);
        Round first = round(input, coarse.orElse(fine));
        Round last = first;
        if (coarse.isPresent() && !first.open.isEmpty()) {
            Round within = round(
                    input.withScans(Sides.of(side -> input.scans().get(side).where(first.conditions.get(side)))), fine);
            if (!within.rows.equals(first.inDoubt)) {
                throw rowsMoved();
            }
            last = new Round(
                    first.rows,
                    within.inDoubt,
                    within.open,
                    Sides.of(side -> first.conditions.get(side) + " AND " + within.conditions.get(side)));
        }
        int open = last.open.cardinality();
        if (open > plan.mostListed()
                || (open > 1
                        && (last.inDoubt.source() + last.inDoubt.target()) * 2
                                > last.rows.source() + last.rows.target())) {
            return Optional.empty();
        }
        return Optional.of(new Doubt(
                last.rows,
                open == 0 ? Optional.empty() : Optional.of(conditions(input, fine, last)),
                Optional.of(last.inDoubt)));
    }

    private Sides<String> conditions(PairInput input, Buckets fine, Round last) {
        KeysInDoubt keys = new KeysInDoubt(plan, input, fine, last.open);
        return Parallel.onBothSides(
                side -> keys.condition(side, last.rows.get(side))
                                .map(listed -> listed + " AND ")
                                .orElse("")
                        + last.conditions.get(side),
                input::abort);
    }

    /** The conditions select the rows of the buckets that are open. */
    private record Round(Sides<Long> rows, Sides<Long> inDoubt, BitSet open, Sides<String> conditions) {}

    private Round round(PairInput input, Buckets buckets) {
        Sides<String> bucketSql = Sides.of(side -> buckets.of(plan.keyNumber(side), plan.hashing(side)));
        BitSet repeats = new BitSet();
        Sides<Signatures> signatures = Parallel.onBothSides(
                side -> {
                    Signatures read = signatures(input, side, bucketSql.get(side), buckets.count());
                    if (side == Side.SOURCE
                            && input.comparer().keyed()
                            && !input.keyProven(Side.SOURCE)
                            && !input.keyProven(Side.TARGET)) {
                        findRepeats(input, buckets, repeats);
                    }
                    return read;
                },
                input::abort);
        Signatures source = signatures.source();
        Signatures target = signatures.target();
        BitSet open = IntStream.rangeClosed(0, buckets.count())
                .filter(i -> source.counts()[i] != target.counts()[i]
                        || source.sums()[i] != target.sums()[i]
                        || repeats.get(i)
                        || (i == buckets.count() && source.counts()[i] > 0))
                .collect(BitSet::new, BitSet::set, BitSet::or);
        return new Round(
                signatures.map(side -> Arrays.stream(side.counts()).sum()),
                signatures.map(
                        side -> open.stream().mapToLong(i -> side.counts()[i]).sum()),
                open,
                Sides.of(side -> open.isEmpty()
                        ? ""
                        : plan.hashing(side)
                                .among(
                                        bucketSql.get(side),
                                        open.stream().asLongStream().toArray())));
    }

    private Signatures signatures(PairInput input, Side side, String bucket, int count) {
        Signatures signatures = new Signatures(new long[count + 1], new long[count + 1]);
        String sql = Buckets.signatures(
                plan.hashing(side),
                bucket,
                plan.rowHash(side),
                input.scans().get(side).from());
        plan.queries(side).readHashes(input.scans().get(side), sql, 3, new RowBuilder(row -> {
            Cursor cursor = row.cursor();
            int index = (int) cursor.nextInteger();
            signatures.counts()[index] = cursor.nextInteger();
            signatures.sums()[index] = cursor.nextInteger();
            input.meter().read(signatures.counts()[index], row.length());
        }));
        return signatures;
    }

    /** Twins on both sides alike leave the signatures equal. Where they are equal, the source's twins are the target's. */
    private void findRepeats(PairInput input, Buckets buckets, BitSet repeats) {
        String repeated = "SELECT rowcall_key FROM (SELECT " + plan.keyNumber(Side.SOURCE) + " AS rowcall_key "
                + input.scans().source().from() + ") keyed GROUP BY rowcall_key HAVING COUNT(*) > 1";
        String sql = "SELECT DISTINCT " + buckets.of("rowcall_key", plan.hashing(Side.SOURCE)) + " FROM (" + repeated
                + ") repeated";
        plan.queries(Side.SOURCE)
                .readIntegers(
                        sql,
                        1,
                        new RowBuilder(row -> repeats.set((int) row.cursor().nextInteger())));
    }
}
