package dev.rowcall.internal.screen;

import static java.util.stream.Collectors.joining;

import dev.rowcall.internal.base.Parallel;
import dev.rowcall.internal.base.Side;
import dev.rowcall.internal.base.Sides;
import dev.rowcall.internal.catalog.Column;
import dev.rowcall.internal.judge.RowComparer;
import dev.rowcall.internal.source.Dialect;
import dev.rowcall.internal.source.HashQueries;
import dev.rowcall.internal.source.HashSpelling;
import dev.rowcall.internal.source.HashedColumn;
import dev.rowcall.internal.source.Hashing;
import dev.rowcall.internal.source.Snapshot;
import dev.rowcall.internal.value.ColumnComparer;
import dev.rowcall.internal.value.Family;
import java.security.SecureRandom;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The SQL by which both sides of a pair hash their rows and keys. Every run has its own salt. */
public final class HashPlan {
    private final PairInput input;
    private final Sides<HashQueries> queries;
    private final long salt;
    private final List<Sides<HashedColumn>> values = new ArrayList<>();
    private final List<Sides<HashedColumn>> grouping = new ArrayList<>();
    private Optional<String> obstacle = Optional.empty();

    /** Shared with the plans for the pair's ranges. */
    private final AtomicReference<@Nullable Optional<String>> tried;

    private HashPlan(
            PairInput input, Sides<HashQueries> queries, long salt, AtomicReference<@Nullable Optional<String>> tried) {
        this.salt = salt;
        this.tried = tried;
        this.input = input;
        this.queries = queries;
        RowComparer comparer = input.comparer();
        for (int i = 0; i < comparer.columns().size(); i++) {
            add(i, comparer.columns().get(i), i < comparer.identityWidth());
        }
        if (comparer.keyed() && grouping.isEmpty() && obstacle.isEmpty()) {
            obstacle = Optional.of("the servers cannot tell which keys are equal");
        }
        for (Side side : Side.values()) {
            if (!hashing(side)
                    .canHash(
                            values.stream().map(pair -> pair.get(side).column()).toList())) {
                obstacle = Optional.of("the " + side.label() + " cannot hash columns of these types or sizes");
            }
        }
    }

    /** Empty unless both sides can hash. */
    public static Optional<HashPlan> of(PairInput input) {
        Sides<Optional<HashQueries>> queries = input.snapshots().map(Snapshot::hashQueries);
        return queries.both(Optional::isPresent)
                ? Optional.of(new HashPlan(
                        input,
                        queries.map(Optional::orElseThrow),
                        new SecureRandom().nextLong(),
                        new AtomicReference<>()))
                : Optional.empty();
    }

    /** For some of the pair's rows, perhaps in other snapshots. */
    public HashPlan on(PairInput part) {
        return new HashPlan(
                part, part.snapshots().map(snapshot -> snapshot.hashQueries().orElseThrow()), salt, tried);
    }

    private void add(int position, ColumnComparer column, boolean identifies) {
        Optional<Sides<HashSpelling>> encodings = HashSpellings.forValues(column, identifies);
        boolean inKey = identifies && input.comparer().keyed();
        if (encodings.isEmpty()) {
            obstacle = Optional.of("the servers cannot spell " + column.name() + " alike");
        } else if (inKey && column.hasRules()) {
            obstacle =
                    Optional.of("the servers cannot apply the rules on the key column " + column.name() + " exactly");
        }
        encodings.ifPresent(chosen -> values.add(hashed(position, chosen)));
        if (inKey) {
            HashSpellings.forGrouping(column).ifPresent(chosen -> grouping.add(hashed(position, chosen)));
        }
    }

    private Sides<HashedColumn> hashed(int position, Sides<HashSpelling> encodings) {
        return Sides.of(side -> new HashedColumn(
                input.column(side, position),
                encodings.get(side),
                input.column(side.other(), position).family()));
    }

    /** Why hashes could prove nothing for this pair. */
    public Optional<String> obstacle() {
        return obstacle;
    }

    /** The {@link #obstacle}, or else a server that fails the trial of its hashes. That takes queries, once for each source. */
    public Optional<String> obstacleAfterTrial() {
        return obstacle.or(() -> tried.updateAndGet(known -> known != null
                ? known
                : Arrays.stream(Side.values())
                        .flatMap(side -> failedTrial(side).stream())
                        .findFirst()));
    }

    private Optional<String> failedTrial(Side side) {
        Dialect dialect = input.sources().get(side).requireSql();
        List<HashedColumn> sampled = Stream.concat(values.stream(), grouping.stream())
                .map(pair -> pair.get(side))
                .filter(hashed -> hashing(side).samples(hashed.column()).isPresent())
                .toList();
        for (HashedColumn hashed : sampled) {
            HashTrial trial = new HashTrial(hashing(side), dialect, hashed);
            if (queries(side).attempt(trial.sql(), 3).filter(trial::isRight).isEmpty()) {
                return Optional.of("the " + side.label() + " did not hash known values of "
                        + hashed.column().declared() + " as expected");
            }
        }
        boolean refused = !sampled.isEmpty()
                && queries(side)
                        .attempt(
                                "SELECT " + rowHash(side) + " "
                                        + input.scans().get(side).where("1 = 0").from() + dialect.limit(0),
                                1)
                        .isEmpty();
        return refused
                ? Optional.of("the " + side.label() + " refused the query that hashes its rows")
                : Optional.empty();
    }

    int mostListed() {
        return Math.min(hashing(Side.SOURCE).mostListed(), hashing(Side.TARGET).mostListed());
    }

    public boolean isNative() {
        Sides<Optional<String>> flavors =
                queries.map(side -> side.hashing().nativeHash().map(Hashing.Native::flavor));
        return flavors.source().isPresent() && flavors.source().equals(flavors.target());
    }

    /** The slower of the two sides'. */
    public Duration roundTrip() {
        Sides<Duration> times = Parallel.onBothSides(side -> queries.get(side).roundTrip(), input::abort);
        return Collections.max(List.of(times.source(), times.target()));
    }

    HashQueries queries(Side side) {
        return queries.get(side);
    }

    Hashing hashing(Side side) {
        return queries.get(side).hashing();
    }

    /** Never NULL. A row that is too long to hash gets a value that the other side's cannot have. */
    String rowHash(Side side) {
        String hash = hash(side, values, salt);
        return isNative() ? hash : "COALESCE(" + hash + ", " + (side == Side.SOURCE ? -1 : -2) + ")";
    }

    /** Whether {@link #keyNumber} is the key itself, so that neighbouring rows have neighbouring numbers. */
    boolean isKeyItself() {
        return grouping.size() == 1
                && grouping.get(0).both(hashed -> hashed.column().family() == Family.INTEGER);
    }

    /** A whole number that all of a side's rows with one key share. NULL for a NULL key. */
    String keyNumber(Side side) {
        Dialect dialect = input.sources().get(side).requireSql();
        if (!input.comparer().keyed()) {
            return rowHash(side);
        }
        Column first = grouping.get(0).get(side).column();
        String number = isKeyItself() ? first.type().select(dialect.quote(first.name())) : hash(side, grouping, ~salt);
        String anyNull = IntStream.range(0, input.comparer().identityWidth())
                .mapToObj(i -> input.column(side, i))
                .filter(column -> !column.is(Column.Trait.NOT_NULL))
                .map(column -> hashing(side).isNull(dialect.quote(column.name())))
                .collect(joining(" OR "));
        return anyNull.isEmpty() ? number : "CASE WHEN " + anyNull + " THEN NULL ELSE " + number + " END";
    }

    private String hash(Side side, List<Sides<HashedColumn>> pairs, long seed) {
        List<HashedColumn> columns = pairs.stream().map(pair -> pair.get(side)).toList();
        return isNative()
                ? hashing(side).nativeHash().orElseThrow().hash(columns, seed)
                : new PortableHash(hashing(side), input.sources().get(side).requireSql()).of(columns, seed);
    }
}
