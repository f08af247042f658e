package dev.rowcall.internal.screen;

import dev.rowcall.internal.catalog.Table;
import dev.rowcall.internal.source.Hashing;
import java.math.BigInteger;
import java.util.BitSet;
import java.util.Optional;
import java.util.stream.LongStream;

/**
 * How keys fall into buckets. A run of neighbouring keys shares one, which keeps the server's grouping in its cache.
 *
 * @param count a prime, so that keys with any stride spread evenly. It also numbers the bucket of NULL keys.
 */
record Buckets(int count, long run) {
    /** A signature takes about 40 bytes on the wire, so this keeps them under 1% of the table. */
    private static final long BUCKET_BYTES = 6000;

    private static final int FEWEST = 61;
    private static final int COARSE = 509;
    private static final int MOST = 1_000_000;
    private static final int COUNT_IF_UNKNOWN = 15_000;
    private static final int RUN_IF_UNKNOWN = 32;

    static Buckets of(Table.Size size, boolean keyItself) {
        long wanted = size.bytes() == 0
                ? COUNT_IF_UNKNOWN
                : Math.max(FEWEST, Math.min(MOST, Math.min(size.bytes() / BUCKET_BYTES, size.rows())));
        int prime = BigInteger.valueOf(wanted).nextProbablePrime().intValue();
        long run = size.bytes() == 0 ? RUN_IF_UNKNOWN : Math.max(1, (size.rows() + prime - 1) / prime);
        return new Buckets(prime, keyItself ? run : 1);
    }

    /** So few that their signatures are next to nothing, unless these are few already. */
    Optional<Buckets> coarser() {
        return Optional.of(new Buckets(COARSE, run == 1 ? 1 : run * (count / COARSE + 1)))
                .filter(unused -> count > 4 * COARSE);
    }

    String of(String keyNumber, Hashing hashing) {
        return hashing.toSmallInteger(
                "COALESCE(ABS(" + hashing.remainder(run == 1 ? keyNumber : hashing.divide(keyNumber, run), count)
                        + "), " + count + ")");
    }

    /** The first key of each run that falls into one of these buckets, between two keys that are not negative. */
    long[] runsIn(BitSet buckets, long least, long greatest) {
        return LongStream.rangeClosed(least / run, greatest / run)
                .filter(block -> buckets.get((int) (block % count)))
                .map(block -> block * run)
                .toArray();
    }

    /** A query for each bucket's number, its count of rows, and the sum of their hashes. */
    static String signatures(Hashing hashing, String bucket, String hash, String from) {
        String hashed = "SELECT " + bucket + " AS rowcall_bucket, " + hash + " AS rowcall_hash " + from;
        return "SELECT rowcall_bucket, " + hashing.rowCount() + ", "
                + hashing.toInteger(hashing.remainder(hashing.sum("rowcall_hash"), Long.MAX_VALUE)) + " FROM "
                + hashing.forGrouping(hashed) + " GROUP BY rowcall_bucket";
    }
}
