package dev.rowcall.internal.match;

import dev.rowcall.internal.base.Problem;
import dev.rowcall.internal.base.Resources;
import dev.rowcall.internal.base.Side;
import dev.rowcall.internal.base.Words;
import dev.rowcall.internal.mapping.Subject;
import dev.rowcall.internal.match.fuzzy.Entry;
import dev.rowcall.internal.match.fuzzy.FuzzyMatcher;
import dev.rowcall.internal.match.fuzzy.Guess;
import dev.rowcall.internal.value.Value;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiPredicate;
import java.util.stream.Stream;

/** Sorts the data's distinct values into valid and invalid, and gathers what might correct the invalid ones. */
final class Findings {
    static final int MOST_INVALID = 1_000_000;
    static final String TOO_MANY_INVALID = "The data has more than " + Words.number(MOST_INVALID)
            + " distinct invalid values, which is the limit. Check that --column names the right columns, or check a part with --where";

    private static final int MOST_TO_GUESS_AMONG = 1_000_000;

    private final Reference reference;
    private final Approvals approvals;
    private final Map<List<Value>, Map<Subject, Long>> invalidByContext = new HashMap<>();
    private long respelled;
    private long overruled;

    Findings(
            DistinctValueCounts data, Reference reference, Equality equality, Approvals approvals, boolean allowEmpty) {
        this.reference = reference;
        this.approvals = approvals;
        int invalid = 0;
        for (List<Value> cells : data.distinct()) {
            List<Value> context = equality.context(Side.SOURCE, cells);
            Subject subject = Subject.of(cells);
            Optional<Reference.Item> item = reference.exact(cells);
            if (item.isPresent()) {
                String spelling = item.get().value().text();
                respelled += equality.overlooksSpelling() && !spelling.equals(subject.value()) ? data.count(cells) : 0;
                overruled += approvals
                                .find(subject.value(), context)
                                .filter(match -> !match.isEmpty() && !match.equals(spelling))
                                .isPresent()
                        ? 1
                        : 0;
            } else if (!(allowEmpty && cells.get(0).isNull())) {
                if (++invalid > MOST_INVALID) {
                    throw Problem.unsupported(TOO_MANY_INVALID);
                }
                invalidByContext
                        .computeIfAbsent(context, unused -> new HashMap<>())
                        .merge(subject, data.count(cells), Long::sum);
            }
        }
    }

    /** Makes the guesses for some values of one context. */
    interface Guesser {
        List<List<Guess>> guess(List<Value> context, List<String> values);
    }

    Guesser fuzzy(boolean waypoints, Resources resources) {
        return (context, values) -> {
            List<Entry> entries = Stream.concat(
                            reference.texts(context).stream().map(Entry::of),
                            waypoints ? approvals.waypoints(context) : Stream.empty())
                    .toList();
            if (entries.size() > MOST_TO_GUESS_AMONG) {
                throw Problem.unsupported("Correction chooses among at most " + Words.number(MOST_TO_GUESS_AMONG)
                        + " reference values. Narrow them with --context or --reference-where");
            }
            return new FuzzyMatcher(entries, approvals.lessons(context))
                    .guess(values, resources.threads(), resources.cancellation());
        };
    }

    /** Those with most rows first. */
    List<InvalidValue> invalidValues(Optional<Guesser> guesser) {
        List<InvalidValue> all = new ArrayList<>();
        invalidByContext.forEach((context, subjects) -> {
            List<String> open = subjects.keySet().stream()
                    .map(Subject::value)
                    .filter(value -> !value.isEmpty() && !approvals.isForOtherContexts(value, context))
                    .toList();
            Map<String, List<Guess>> guesses = new HashMap<>();
            if (guesser.isPresent() && !open.isEmpty()) {
                Iterator<String> values = open.iterator();
                guesser.get().guess(context, open).forEach(guessed -> guesses.put(values.next(), guessed));
            }
            subjects.forEach((subject, rows) -> all.add(new InvalidValue(
                    subject,
                    rows,
                    approvals.find(subject.value(), context),
                    approvals.lapsed(subject.value(), context),
                    guesses.getOrDefault(subject.value(), List.of()))));
        });
        all.sort(Comparator.comparingLong(InvalidValue::rows).reversed().thenComparing(InvalidValue::subject));
        return List.copyOf(all);
    }

    List<String> warnings(boolean guessed) {
        List<String> warnings = new ArrayList<>();
        if (reference.items().findAny().isEmpty()) {
            warnings.add("the reference holds no values");
        }
        warn(
                warnings,
                respelled,
                "row",
                "counted as valid though the reference spells the value otherwise, as with 1.50 and 1.5; --exact-text turns that off");
        warn(warnings, overruled, "approved mapping", "ignored, since the reference holds the value itself");
        warn(
                warnings,
                countInvalid(approvals::isForOtherContexts),
                "value",
                "left alone, since the approved match belongs to another context");
        warn(
                warnings,
                guessed ? countInvalid((value, context) -> value.length() > FuzzyMatcher.LONGEST) : 0,
                "value",
                "not guessed at, being longer than " + FuzzyMatcher.LONGEST + " characters");
        warn(
                warnings,
                reference.items().filter(Reference.Item::disputed).count(),
                "reference value",
                "repeated with different values in a --join column, which is left empty there");
        return warnings;
    }

    private long countInvalid(BiPredicate<String, List<Value>> test) {
        return invalidByContext.entrySet().stream()
                .mapToLong(group -> group.getValue().keySet().stream()
                        .filter(subject -> test.test(subject.value(), group.getKey()))
                        .count())
                .sum();
    }

    private static void warn(List<String> warnings, long count, String noun, String what) {
        if (count > 0) {
            warnings.add(Words.count(count, noun) + " " + what);
        }
    }
}
