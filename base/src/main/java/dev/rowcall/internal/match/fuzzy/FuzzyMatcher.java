package dev.rowcall.internal.match.fuzzy;

import dev.rowcall.internal.base.Cancellation;
import dev.rowcall.internal.base.Parallel;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.function.Function;

/**
 * Guesses which entry a value stands for. A guess depends on that value, the set of entries and the set of decisions,
 * and on nothing else.
 */
public final class FuzzyMatcher {
    /** Longer text is not a name, and is left out on both sides. */
    public static final int LONGEST = 500;

    static final int EFFORT = 20_000;

    private static final int BATCH = 512;

    private final EntryIndex reference;
    private final EmbeddedCodes codes;
    private final Ranking ranking;
    private final Lessons lessons;

    public FuzzyMatcher(Collection<Entry> entries) {
        this(entries, List.of());
    }

    /**
     * Also learns from a person's decisions which words stand for one another, and which differences matter.
     *
     * @param decided values, each with the match that was approved, or with an empty target if the guess was rejected
     */
    public FuzzyMatcher(Collection<Entry> entries, Collection<Entry> decided) {
        this(entries, decided, EFFORT);
    }

    FuzzyMatcher(Collection<Entry> entries, int effort) {
        this(entries, List.of(), effort);
    }

    private FuzzyMatcher(Collection<Entry> entries, Collection<Entry> decided, int effort) {
        this.reference = new EntryIndex(entries, effort);
        this.codes = new EmbeddedCodes(entries);
        this.ranking = new Ranking(clue -> clue.weight, reference.size());
        this.lessons = Decisions.lessons(decided, reference, ranking);
    }

    /** For each value, a few guesses with different targets, the best first. */
    public List<List<Guess>> guess(List<String> values, int threads, Cancellation cancellation) {
        List<List<String>> batches = new ArrayList<>();
        for (int from = 0; from < values.size(); from += BATCH) {
            batches.add(values.subList(from, Math.min(values.size(), from + BATCH)));
        }
        Function<List<String>, List<List<Guess>>> work = batch -> {
            cancellation.check();
            TermIndex.Search search = reference.search();
            return batch.stream().map(value -> guess(value, search)).toList();
        };
        return Parallel.map(batches, threads, work, () -> {}).stream()
                .flatMap(List::stream)
                .toList();
    }

    private List<Guess> guess(String value, TermIndex.Search search) {
        List<Guess> embedded = value.length() > LONGEST ? List.of() : codes.find(value);
        return value.length() > LONGEST || !embedded.isEmpty()
                ? embedded
                : ranking.guesses(reference.candidates(Phrase.of(value), lessons, search));
    }
}
