package dev.rowcall.internal.engine.postgres;

import static java.util.stream.Collectors.joining;

import dev.rowcall.internal.base.Sql;
import dev.rowcall.internal.catalog.Column;
import dev.rowcall.internal.catalog.Table;
import dev.rowcall.internal.source.HashSpelling;
import dev.rowcall.internal.source.HashedColumn;
import dev.rowcall.internal.source.Hashing;
import dev.rowcall.internal.value.Family;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.UUID;

/**
 * Chains PostgreSQL's seeded 64-bit hash functions, each value's hash seeding the next. Used bare they have blind
 * spots, which are closed here:
 *
 * <ul>
 *   <li>{@code hashint8} folds the two halves of its argument together, so whole numbers go into the seed instead;
 *   <li>timestamps and times fold the same way, so their bytes are hashed;
 *   <li>{@code hash_numeric} ignores the sign and mixes up NaN with infinity, so these choose the seed, and it leaves
 *       the exponent unmixed, so its result is mixed again;
 *   <li>a zero hashes to its seed, so each float and numeric column has a random constant of its own.
 * </ul>
 */
record PostgresNativeHash(PostgresHashing portable) implements Hashing.Native {
    /** Keeps expressions shallow in wide tables. */
    private static final int CHAIN_LENGTH = 32;

    /** Text is hashed as it is stored, and the same bytes are different text in another encoding. */
    @Override
    public String flavor() {
        return "postgresql " + portable.serverEncoding();
    }

    @Override
    public String hash(List<HashedColumn> columns, long salt) {
        SplittableRandom random = new SplittableRandom(salt);
        List<String> chains = new ArrayList<>();
        for (int first = 0; first < columns.size(); first += CHAIN_LENGTH) {
            String state = constant(random);
            for (HashedColumn column : columns.subList(first, Math.min(columns.size(), first + CHAIN_LENGTH))) {
                state = step(column, state, random);
            }
            chains.add(state);
        }
        return mix(Sql.balanced(chains, "#"));
    }

    /** The planner takes an array that it cannot see for a short one. A list of all the keys takes longer to parse than a scan. */
    @Override
    public String inRuns(String key, long[] starts, long length) {
        return key + " = ANY (ARRAY(SELECT generate_series(rowcall_start, rowcall_start + " + (length - 1)
                + ") FROM unnest('{"
                + Arrays.stream(starts).mapToObj(Long::toString).collect(joining(",")) + "}'::int8[]) rowcall_start))";
    }

    /** Without the index, each row would search the whole array. So would each partition. */
    @Override
    public String usesIndex(Table table) {
        return !PostgresCatalog.isChildless(table) ? "0::int8" : """
                (current_setting('enable_indexscan')::bool
                    AND current_setting('random_page_cost')::float8 <= 10 * current_setting('seq_page_cost')::float8)::int::int8
                """;
    }

    /** Both sides draw the same constants, though only one of them may know that its column has no NULL. */
    private String step(HashedColumn hashed, String state, SplittableRandom random) {
        Column column = hashed.column();
        String value = column.type().select(Sql.name(column.name()));
        Step step = new Step(column, state, constant(random));
        Family family = column.family();
        if (hashed.encoding() == HashSpelling.NUMBER
                && isExact(family)
                && isExact(hashed.partner())
                && (family == Family.DECIMAL || hashed.partner() == Family.DECIMAL)) {
            return step.numeric(value + "::numeric", random);
        }
        if (family != hashed.partner() || hashed.encoding() == HashSpelling.UUID_DIGITS) {
            return step.text(portable.spell(column, hashed.encoding()));
        }
        return switch (family) {
            case INTEGER -> step.whole(value);
            case BOOLEAN -> step.whole(value + "::int");
            case DATE ->
                step.whole(
                        "CASE WHEN isfinite(%1$s) THEN %1$s - DATE '2000-01-01' WHEN %1$s > DATE '2000-01-01' THEN 2147483647 WHEN %1$s IS NOT NULL THEN -2147483647 END"
                                .formatted(value));
            case FLOAT, DOUBLE -> step.shiftedBy(constant(random)).call("hashfloat8extended", value + "::float8", "0");
            case TIMESTAMP -> step.bytes("timestamp_send(" + value + ")");
            case INSTANT -> step.bytes("timestamptz_send(" + value + ")");
            case TIME -> step.bytes("time_send(" + value + ")");
            case BINARY -> step.bytes(value + "::bytea");
            case UUID -> step.call("uuid_hash_extended", value, "'00000000-0000-0000-0000-000000000000'");
            default -> step.text(portable.spell(column, hashed.encoding()));
        };
    }

    private static boolean isExact(Family family) {
        return family == Family.INTEGER || family == Family.DECIMAL;
    }

    private static String mix(String seed) {
        return "hashint4extended(0, " + seed + ")";
    }

    private static String constant(SplittableRandom random) {
        return "'" + random.nextLong() + "'::int8";
    }

    /** One link of the chain. A hash function gives NULL for NULL, so a stand-in is hashed with another seed. */
    private record Step(Column column, String state, String absent) {
        String whole(String value) {
            return mix(state + " # " + orElse("(" + value + ")::int8", absent));
        }

        /** NaN sorts above every other number, and a column with a precision cannot hold infinity. */
        String numeric(String value, SplittableRandom random) {
            String negative = "CASE WHEN " + value + " < 0 THEN " + constant(random);
            String notNumber = " WHEN " + value + " = 'NaN' THEN " + constant(random);
            String sign = negative + (column.declared().startsWith("numeric(") ? "" : notNumber) + " ELSE "
                    + constant(random) + " END";
            return mix(shiftedBy(sign).call("hash_numeric_extended", value, "0"));
        }

        String text(String value) {
            return call("hashtextextended", value, "''");
        }

        /** Before PostgreSQL 18, the hash of bytes can be called only through an array. */
        String bytes(String value) {
            return "hash_array_extended(ARRAY[" + orElse(value, "''") + "], " + seed() + ")";
        }

        String call(String function, String value, String standIn) {
            return function + "(" + orElse(value, standIn) + ", " + seed() + ")";
        }

        Step shiftedBy(String constant) {
            return new Step(column, "(" + state + " # " + constant + ")", absent);
        }

        private String seed() {
            return column.is(Column.Trait.NOT_NULL)
                    ? state
                    : state + " # CASE WHEN " + column.type().select(Sql.name(column.name())) + " IS NULL THEN "
                            + absent + " ELSE 0 END";
        }

        private String orElse(String value, String standIn) {
            return column.is(Column.Trait.NOT_NULL) ? value : "coalesce(" + value + ", " + standIn + ")";
        }
    }
}
