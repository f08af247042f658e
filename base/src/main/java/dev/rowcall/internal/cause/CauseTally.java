package dev.rowcall.internal.cause;

import dev.rowcall.internal.base.Side;
import dev.rowcall.internal.base.Sides;
import dev.rowcall.internal.base.Words;
import dev.rowcall.internal.result.Cause;
import dev.rowcall.internal.result.CauseSummary;
import dev.rowcall.internal.value.ColumnComparer;
import dev.rowcall.internal.value.Family;
import dev.rowcall.internal.value.Kind;
import dev.rowcall.internal.value.Numbers;
import dev.rowcall.internal.value.Value;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Works out why a column differs. Each pair of values is tried against every known change, and counted under all that
 * explain it exactly. At the end, the changes that explain the most rows claim them.
 */
public final class CauseTally {
    private static final int MOST_GROUPS = 2000;
    private static final int MOST_DETAILS = 3;

    private final ColumnComparer comparer;
    private final Map<Fit, long[]> groups = new HashMap<>();

    public CauseTally(ColumnComparer comparer) {
        this.comparer = comparer;
    }

    /** The changes that explain one pair of values. */
    public static final class Fit {
        public static final Fit NONE = new Fit(List.of());

        private final List<Explanation> explanations;

        /** Worked out by the thread that finds it, to spare the one that counts. */
        private final int hash;

        private Fit(List<Explanation> explanations) {
            this.explanations = explanations;
            this.hash = explanations.hashCode();
        }

        @Override
        public boolean equals(Object other) {
            return other instanceof Fit fit && hash == fit.hash && explanations.equals(fit.explanations);
        }

        @Override
        public int hashCode() {
            return hash;
        }
    }

    /** For any thread. */
    public Fit fit(Value source, Value target) {
        if (comparer.differInCurrency(source, target)) {
            return new Fit(List.of(new Explanation(ValueTransformation.CURRENCY, Side.TARGET)));
        }
        Sides<Value> values = new Sides<>(comparer.typed(Side.SOURCE, source), comparer.typed(Side.TARGET, target));
        List<Explanation> found = explain(values);
        return new Fit(
                comparer.reading().families().either(Family.UNTYPED::equals)
                        ? SpellingChanges.explain(values, found)
                        : found);
    }

    public void add(Fit fit) {
        long[] rows = groups.get(fit);
        if (rows == null) {
            rows = groups.computeIfAbsent(
                    groups.size() < MOST_GROUPS ? fit : new Fit(withoutRareAmounts(fit.explanations)),
                    unused -> new long[1]);
        }
        rows[0]++;
    }

    /** Keeps the number of groups bounded when nearly every row has an amount of its own. */
    private static List<Explanation> withoutRareAmounts(List<Explanation> fitting) {
        return fitting.stream()
                .filter(explanation -> explanation.change() != ValueTransformation.SHIFT)
                .map(explanation -> switch (explanation.change()) {
                    case FIRST_CHARACTERS, FIRST_BYTES, LOST_CHARACTER -> explanation.various();
                    default -> explanation;
                })
                .distinct()
                .toList();
    }

    private List<Explanation> explain(Sides<Value> values) {
        if (values.either(Value::isNull)) {
            Side missing = values.target().isNull() ? Side.TARGET : Side.SOURCE;
            boolean empty = values.get(missing.other()).equals(new Value.Text(""));
            return List.of(new Explanation(
                    empty
                            ? ValueTransformation.NULL_FOR_EMPTY
                            : missing == Side.TARGET ? ValueTransformation.BECAME_NULL : ValueTransformation.FILLED,
                    missing));
        }
        if (values.both(Value.Text.class::isInstance)) {
            return TextChanges.explain(values.map(Value::text));
        }
        if (values.either(Value.Text.class::isInstance)) {
            return List.of(new Explanation(
                    ValueTransformation.NOT_OF_KIND,
                    values.target() instanceof Value.Text ? Side.TARGET : Side.SOURCE));
        }
        if (values.source() instanceof Value.Bytes source && values.target() instanceof Value.Bytes target) {
            int kept = Math.min(source.value().length, target.value().length);
            Side shorter = target.value().length == kept ? Side.TARGET : Side.SOURCE;
            return Arrays.mismatch(source.value(), target.value()) == kept
                    ? List.of(new Explanation(ValueTransformation.FIRST_BYTES, shorter, kept))
                    : List.of();
        }
        if (comparer.kind() != Kind.NUMBER && comparer.kind() != Kind.MIXED) {
            return TimeChanges.explain(values);
        }
        BigDecimal source = Numbers.exact(values.source());
        BigDecimal target = Numbers.exact(values.target());
        return source == null || target == null
                ? List.of()
                : NumberChanges.explain(new Sides<>(source.stripTrailingZeros(), target.stripTrailingZeros()));
    }

    /** One for each cause, the commonest first. Their rows add up to the column's differences. */
    public List<CauseSummary> summaries() {
        Map<Cause, Map<Explanation, Long>> claimed = new EnumMap<>(Cause.class);
        Map<List<Explanation>, long[]> open = new HashMap<>();
        groups.forEach((fit, rows) -> open.put(fit.explanations, rows));
        for (Optional<Claim> best = bestClaim(open); best.isPresent(); best = bestClaim(open)) {
            Claim claim = best.get();
            claimed.computeIfAbsent(claim.explanation().change().cause(), unused -> new LinkedHashMap<>())
                    .put(claim.explanation(), claim.rows());
            open.keySet().removeIf(fitting -> fitting.contains(claim.explanation()));
        }
        long unexplained = open.values().stream().mapToLong(rows -> rows[0]).sum();
        if (unexplained > 0) {
            claimed.putIfAbsent(Cause.OTHER, Map.of());
        }
        return claimed.entrySet().stream()
                .map(cause ->
                        summary(cause.getKey(), cause.getValue(), cause.getKey() == Cause.OTHER ? unexplained : 0))
                .sorted(Comparator.comparing(CauseSummary::rows).reversed())
                .toList();
    }

    /** @param rank its best place among the explanations of any row, which breaks ties */
    private record Claim(Explanation explanation, long rows, int rank) {
        Claim plus(Claim other) {
            return new Claim(explanation, rows + other.rows, Math.min(rank, other.rank));
        }
    }

    private Optional<Claim> bestClaim(Map<List<Explanation>, long[]> open) {
        Map<Explanation, Claim> claims = new HashMap<>();
        open.forEach((fitting, rows) -> {
            for (int rank = 0; rank < fitting.size(); rank++) {
                claims.merge(fitting.get(rank), new Claim(fitting.get(rank), rows[0], rank), Claim::plus);
            }
        });
        long total = groups.values().stream().mapToLong(rows -> rows[0]).sum();
        return claims.values().stream()
                .filter(claim -> claim.explanation().change() != ValueTransformation.SHIFT
                        || (claim.rows() >= 2 && claim.rows() * 10 >= total))
                .min(Comparator.comparing((Claim claim) -> -claim.rows())
                        .thenComparing(Claim::rank)
                        .thenComparing(claim -> claim.explanation().change())
                        .thenComparing(claim -> claim.explanation().amount())
                        .thenComparing(claim -> claim.explanation().side()));
    }

    private CauseSummary summary(Cause cause, Map<Explanation, Long> claims, long unexplained) {
        long rows = claims.values().stream().mapToLong(Long::longValue).sum() + unexplained;
        boolean single = claims.size() + Long.signum(unexplained) == 1;
        List<String> details = new ArrayList<>();
        long told = 0;
        for (Map.Entry<Explanation, Long> claim :
                claims.entrySet().stream().limit(MOST_DETAILS).toList()) {
            details.add(claim.getKey().detail() + (single ? "" : " (" + Words.number(claim.getValue()) + ")"));
            told += claim.getValue();
        }
        if (told < rows) {
            details.add(claims.isEmpty() ? "no pattern found" : "others (" + Words.number(rows - told) + ")");
        }
        Set<Optional<String>> options = claims.keySet().stream()
                .map(explanation -> explanation.option(comparer))
                .collect(Collectors.toSet());
        String option = options.size() == 1 && unexplained == 0
                ? options.iterator().next().orElse(null)
                : null;
        return new CauseSummary(cause, rows, String.join("; ", details), option);
    }
}
