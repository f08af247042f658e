package dev.rowcall.internal.match.fuzzy;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;

/** Turns candidates into guesses. They compete with one another, and with the chance that none is right. */
final class Ranking {
    static final int GUESSES = 4;

    private static final List<Clue> CLUES = List.of(Clue.values());
    private static final double TIE = 1e-6;
    private static final double MOST_WHEN_DOUBTFUL = 0.5;
    private static final double MOST_UNLESS_SAME = 0.99;
    /** Added to the log odds where only punctuation and accents differ, and again where only case and spaces do. */
    private static final double SAME_BONUS = 10;

    /** The labelled sets hold too few acronyms for a weight to be fitted. */
    private static final double ACRONYM_BONUS = 3;

    /** They hold too few typing mistakes, too. */
    private static final double TYPO_BONUS = 2;

    /** Doubts stop many guesses that the fit lets pass, which leaves room to trust the rest a little more. */
    private static final double UNDOUBTED_BONUS = 0.3;

    private static final double REJECTED_PENALTY = 2;

    private record Weighed(Candidate candidate, double logOdds) {}

    private final double[] weights;
    private final Doubts doubts;

    Ranking(ToDoubleFunction<Clue> weight, int entries) {
        this.weights = CLUES.stream().mapToDouble(weight).toArray();
        this.doubts = new Doubts(entries);
    }

    /** A few guesses with different targets, the best first. */
    List<Guess> guesses(List<Candidate> candidates) {
        List<Weighed> ranked = ranked(candidates);
        double allOdds = Math.exp(-UNDOUBTED_BONUS);
        for (Weighed weighed : ranked) {
            allOdds += Math.exp(weighed.logOdds());
        }
        boolean tie =
                ranked.size() > 1 && ranked.get(0).logOdds() - ranked.get(1).logOdds() < TIE;
        List<Candidate> slips =
                candidates.stream().filter(Ranking::isOneLetterOff).toList();
        List<Guess> guesses = new ArrayList<>();
        for (Weighed weighed : ranked.subList(0, Math.min(GUESSES, ranked.size()))) {
            guesses.add(new Guess(
                    weighed.candidate().entry(),
                    score(weighed.candidate(), Math.exp(weighed.logOdds()) / allOdds, slips),
                    tie && ranked.get(0).logOdds() - weighed.logOdds() < TIE));
        }
        return List.copyOf(guesses);
    }

    private List<Weighed> ranked(List<Candidate> candidates) {
        List<Weighed> all = new ArrayList<>(candidates.size());
        for (Candidate candidate : candidates) {
            all.add(new Weighed(candidate, logOdds(candidate)));
        }
        all.sort(Comparator.comparingDouble(weighed -> -weighed.logOdds()));
        Set<String> targets = new HashSet<>();
        List<Weighed> ranked = new ArrayList<>(all.size());
        for (Weighed weighed : all) {
            if (targets.add(weighed.candidate().entry().target())) {
                ranked.add(weighed);
            }
        }
        return ranked;
    }

    private double logOdds(Candidate candidate) {
        Alignment alignment = candidate.evidence().alignment;
        double own = logOdds(candidate.evidence());
        double gain = candidate.trust() == 0 ? 0 : Math.max(0, logOdds(candidate.taught()) - own);
        return own
                + candidate.trust() * gain
                - (candidate.rejected() ? REJECTED_PENALTY : 0)
                + (alignment.hasSameText() ? 2 : alignment.hasSameLetters() ? 1 : 0) * SAME_BONUS;
    }

    private double logOdds(Evidence evidence) {
        double sum = (evidence.alignment.isAcronym() ? ACRONYM_BONUS : 0)
                + (evidence.alignment.differsOnlyBySlips() ? TYPO_BONUS : 0);
        for (int i = 0; i < weights.length; i++) {
            sum += weights[i] * evidence.measure(CLUES.get(i));
        }
        return sum;
    }

    private static boolean isOneLetterOff(Candidate candidate) {
        Alignment alignment = candidate.evidence().alignment;
        return !candidate.rejected()
                && SlipIndex.areOneLetterApart(alignment.value.phrase.plain(), alignment.entry.phrase.plain())
                && !Contradictions.areIn(alignment);
    }

    /** Whether one letter would mend a word that the candidate lacks, as Avago does for Aago beside AAG TV. */
    private static boolean passesOver(Candidate slip, Candidate candidate) {
        double[] bySlip = slip.evidence().alignment.value.found;
        double[] own = candidate.evidence().alignment.value.found;
        return candidate.trust() == 0
                && !candidate.evidence().alignment.hasSameLetters()
                && !isOneLetterOff(candidate)
                && IntStream.range(0, own.length).anyMatch(word -> bySlip[word] < 1 && own[word] < 1);
    }

    private double score(Candidate candidate, double chance, List<Candidate> slips) {
        double score;
        if (candidate.evidence().alignment.hasSameText()) {
            score = chance;
        } else if (candidate.rejected()
                || slips.stream().anyMatch(slip -> passesOver(slip, candidate))
                || doubts.areRaisedBy(candidate.taught())) {
            score = chance * MOST_WHEN_DOUBTFUL;
        } else {
            score = Math.min(chance, MOST_UNLESS_SAME);
        }
        return Math.round(score * 100) / 100.0;
    }
}
