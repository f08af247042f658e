package dev.rowcall.internal.source.postgres;

import dev.rowcall.internal.base.Sql;
import dev.rowcall.internal.source.Column;
import dev.rowcall.internal.source.Encoding;
import dev.rowcall.internal.source.HashedColumn;
import dev.rowcall.internal.source.Hashing;
import dev.rowcall.internal.value.Family;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.UUID;

/**
 * Chains PostgreSQL's seeded 64-bit hash functions, each value's hash seeding the next. Used bare they have blind spots,
 * which are closed here:
 *
 * <ul>
 *   <li>{@code hashint8} folds the two halves of its argument together, so the high half is hashed as well;
 *   <li>timestamps and times fold the same way, so their bytes are hashed instead;
 *   <li>{@code hash_numeric} ignores the sign and mixes up NaN with the infinities, so these choose the seed;
 *   <li>some values hash to their seed, so every step mixes in its own random constant.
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
        return "hashint4extended(0, " + Sql.balanced(chains, "#") + ")";
    }

    /** Both sides draw the same constants, though only one of them may know that its column has no NULL. */
    private String step(HashedColumn hashed, String state, SplittableRandom random) {
        Column column = hashed.column();
        String value = column.type().select(Sql.name(column.name()));
        String present = constant(random);
        String absent = constant(random);
        Operand operand = new Operand(
                column,
                "(" + state + " # "
                        + (column.is(Column.Trait.NOT_NULL)
                                ? present
                                : "CASE WHEN " + value + " IS NULL THEN " + absent + " ELSE " + present + " END")
                        + ")");
        Family family = column.family();
        if (hashed.encoding() == Encoding.NUMBER
                && isExact(family)
                && isExact(hashed.partner())
                && (family == Family.DECIMAL || hashed.partner() == Family.DECIMAL)) {
            return numeric(operand.orElse(value, "0") + "::numeric", operand.seed(), random);
        }
        if (family != hashed.partner() || hashed.encoding() == Encoding.UUID_DIGITS) {
            return operand.hash("hashtextextended", portable.spell(column, hashed.encoding()), "''");
        }
        return switch (family) {
            case INTEGER -> {
                String wide = operand.orElse(value, "0") + "::int8";
                yield "hashint8extended(" + wide + ", hashint8extended(" + wide + " >> 32, " + operand.seed() + "))";
            }
            case BOOLEAN -> operand.hash("hashint4extended", value + "::int", "0");
            case FLOAT, DOUBLE -> operand.hash("hashfloat8extended", value + "::float8", "0");
            case DATE ->
                operand.hash(
                        "hashint4extended",
                        "CASE WHEN isfinite(" + value + ") THEN " + value + " - DATE '2000-01-01' WHEN " + value
                                + " > DATE '2000-01-01' THEN 2147483647 ELSE -2147483647 END",
                        "0");
            case TIMESTAMP -> operand.hashBytes("timestamp_send(" + value + ")");
            case INSTANT -> operand.hashBytes("timestamptz_send(" + value + ")");
            case TIME -> operand.hashBytes("time_send(" + value + ")");
            case BINARY -> operand.hashBytes(value + "::bytea");
            case UUID -> operand.hash("uuid_hash_extended", value, "'00000000-0000-0000-0000-000000000000'");
            default -> operand.hash("hashtextextended", portable.spell(column, hashed.encoding()), "''");
        };
    }

    private static boolean isExact(Family family) {
        return family == Family.INTEGER || family == Family.DECIMAL;
    }

    /** NaN sorts above every other number, infinity included. */
    private static String numeric(String value, String seed, SplittableRandom random) {
        return "hash_numeric_extended(%1$s, %2$s # CASE WHEN %1$s < 0 THEN %3$s WHEN %1$s < 'NaN' THEN %4$s ELSE %5$s END)"
                .formatted(value, seed, constant(random), constant(random), constant(random));
    }

    private static String constant(SplittableRandom random) {
        return "'" + random.nextLong() + "'::int8";
    }

    /** A hash function gives NULL for NULL, so a stand-in is hashed, and the seed tells the two apart. */
    private record Operand(Column column, String seed) {
        String orElse(String value, String standIn) {
            return column.is(Column.Trait.NOT_NULL) ? "(" + value + ")" : "coalesce(" + value + ", " + standIn + ")";
        }

        String hash(String function, String value, String standIn) {
            return function + "(" + orElse(value, standIn) + ", " + seed + ")";
        }

        /** Before PostgreSQL 18, the hash of bytes can be called only through an array. */
        String hashBytes(String bytes) {
            return "hash_array_extended(ARRAY[" + orElse(bytes, "''") + "], " + seed + ")";
        }
    }
}
