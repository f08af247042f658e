package dev.rowcall.internal.match.fuzzy;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** The entries, indexed so as to find each value's candidates. */
final class EntryIndex {
    private static final int MOST_CANDIDATES = 24;
    /** An entry much further off than the nearest hardly ever wins, and weighing it is most of the work. */
    private static final double LEAST_NEARNESS = 0.45;

    private static final double WIDEST_GAP = 0.3;

    private final List<Entry> entries;
    private final List<Phrase> phrases;
    private final WordFrequencies vocabulary;
    private final TermIndex index;
    private final SlipIndex slips;
    private final int effort;

    EntryIndex(Collection<Entry> given, int effort) {
        this.entries = inOrder(given);
        this.phrases = entries.stream().map(entry -> Phrase.of(entry.text())).toList();
        this.vocabulary = new WordFrequencies(phrases);
        this.index = new TermIndex(phrases);
        this.slips = new SlipIndex(phrases);
        this.effort = effort;
    }

    /** Each once, and waypoints last. */
    private static List<Entry> inOrder(Collection<Entry> given) {
        Entry[] sorted = given.toArray(Entry[]::new);
        Arrays.sort(sorted, EntryIndex::compare);
        List<Entry> entries = new ArrayList<>(sorted.length);
        for (int i = 0; i < sorted.length; i++) {
            if (sorted[i].text().length() <= FuzzyMatcher.LONGEST
                    && (i == 0 || compare(sorted[i - 1], sorted[i]) != 0)) {
                entries.add(sorted[i]);
            }
        }
        return entries;
    }

    private static int compare(Entry first, Entry second) {
        int order = Boolean.compare(first.isWaypoint(), second.isWaypoint());
        order = order != 0 ? order : first.text().compareTo(second.text());
        return order != 0 ? order : first.target().compareTo(second.target());
    }

    int size() {
        return entries.size();
    }

    TermIndex.Search search() {
        return index.new Search();
    }

    List<Candidate> candidates(Phrase value, Lessons lessons, TermIndex.Search search) {
        List<TermIndex.Hit> hits = hits(value, lessons, search);
        List<Alignment> alignments = new ArrayList<>(hits.size());
        for (TermIndex.Hit hit : hits) {
            alignments.add(new Alignment(value, phrases.get(hit.entry())));
        }
        List<Candidate> candidates = new ArrayList<>(hits.size());
        for (int i = 0; i < hits.size(); i++) {
            int number = hits.get(i).entry();
            Alignment alignment = alignments.get(i);
            Evidence.Standing standing = standing(i, hits, alignments);
            Evidence evidence = new Evidence(alignment, hits.get(i), standing, vocabulary);
            boolean rejected = lessons.rejects(alignment);
            Optional<Rewording> rewording = rejected ? Optional.empty() : lessons.reword(alignment);
            candidates.add(rewording
                    .map(found -> new Candidate(
                            entries.get(number),
                            evidence,
                            reworded(found.phrase(), number, standing, search),
                            found.trust(),
                            false))
                    .orElseGet(() -> Candidate.untaught(entries.get(number), evidence, rejected)));
        }
        return candidates;
    }

    private Evidence reworded(Phrase value, int entry, Evidence.Standing standing, TermIndex.Search search) {
        return new Evidence(
                new Alignment(value, phrases.get(entry)), search.compare(value, entry), standing, vocabulary);
    }

    private List<TermIndex.Hit> hits(Phrase value, Lessons lessons, TermIndex.Search search) {
        List<TermIndex.Hit> hits = new ArrayList<>();
        for (TermIndex.Hit hit : search.nearest(value, MOST_CANDIDATES, effort)) {
            if (hits.size() < Ranking.GUESSES || isInReach(hit, hits.get(0))) {
                hits.add(hit);
            }
        }
        IntStream reworded = lessons.variants(value).stream()
                .flatMap(variant -> search.nearest(variant, Ranking.GUESSES, effort).stream())
                .mapToInt(TermIndex.Hit::entry);
        for (int entry :
                IntStream.concat(reworded, Arrays.stream(slips.near(value))).toArray()) {
            if (hits.stream().noneMatch(hit -> hit.entry() == entry)) {
                hits.add(search.compare(value, entry));
            }
        }
        return hits;
    }

    private static boolean isInReach(TermIndex.Hit hit, TermIndex.Hit nearest) {
        return hit.cosine() >= Math.max(LEAST_NEARNESS * nearest.cosine(), nearest.cosine() - WIDEST_GAP);
    }

    private Evidence.Standing standing(int candidate, List<TermIndex.Hit> hits, List<Alignment> alignments) {
        String target = entries.get(hits.get(candidate).entry()).target();
        Alignment.Half own = alignments.get(candidate).value;
        int rivals = 0;
        int better = 0;
        for (int i = 0; i < hits.size(); i++) {
            Alignment.Half other = alignments.get(i).value;
            if (other.findsAllOf(own)
                    && !entries.get(hits.get(i).entry()).target().equals(target)) {
                rivals++;
                better += own.findsAllOf(other) ? 0 : 1;
            }
        }
        return new Evidence.Standing(rivals, better, hits.get(0).cosine());
    }
}
