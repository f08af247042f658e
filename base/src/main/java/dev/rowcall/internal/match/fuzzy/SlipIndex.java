package dev.rowcall.internal.match.fuzzy;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/**
 * Finds the entries that are one letter from a value: one more, one fewer, another, or two swapped. A search by shared terms
 * can miss them, since a slip spoils most terms of a short name, and the rarest of a long one. Such a pair has either its
 * first or its second half in common.
 */
final class SlipIndex {
    private static final int SHORTEST = 3;

    /** Entries that share a half with so many others are codes or a series, in which one letter makes another thing. */
    private static final int MOST_WITH_ONE_HALF = 2000;

    /** The same holds for a value that is one letter from more entries than this. */
    private static final int MOST_NEAR = 2;

    private final List<Phrase> phrases;

    /** Each holds the hash of a half, then an entry's number. */
    private final long[] halves;

    SlipIndex(List<Phrase> phrases) {
        this.phrases = phrases;
        this.halves = IntStream.range(0, phrases.size())
                .filter(entry -> phrases.get(entry).plain().length() >= SHORTEST)
                .boxed()
                .flatMapToLong(entry -> {
                    String text = phrases.get(entry).plain();
                    return LongStream.of(first(text, text.length()) | entry, second(text, text.length()) | entry);
                })
                .sorted()
                .toArray();
    }

    /** In the order of the entries. None where they are many. */
    int[] near(Phrase value) {
        String text = value.plain();
        int[] found = text.length() < SHORTEST
                ? new int[0]
                : IntStream.rangeClosed(text.length() - 1, text.length() + 1)
                        .flatMap(length -> IntStream.concat(with(first(text, length)), with(second(text, length))))
                        .filter(entry ->
                                areOneLetterApart(text, phrases.get(entry).plain()))
                        .sorted()
                        .distinct()
                        .toArray();
        return found.length > MOST_NEAR ? new int[0] : found;
    }

    /** The text's start, as far as the first half of an entry of this length reaches. */
    private static long first(String text, int length) {
        return hash(text.substring(0, (length - 1) / 2), length);
    }

    /** A letter between the halves is in neither, so that no swap touches both. */
    private static long second(String text, int length) {
        return hash(text.substring(text.length() - length / 2), -length);
    }

    private static long hash(String half, int length) {
        return (long) (half.hashCode() * 31 + length) << Integer.SIZE;
    }

    private IntStream with(long hash) {
        int from = after(hash - 1);
        int to = after(hash | Integer.MAX_VALUE);
        return to - from > MOST_WITH_ONE_HALF
                ? IntStream.empty()
                : IntStream.range(from, to).map(at -> (int) halves[at]);
    }

    /** For a number that is none of them. */
    private int after(long number) {
        return -Arrays.binarySearch(halves, number) - 1;
    }

    static boolean areOneLetterApart(String first, String second) {
        String shorter = first.length() <= second.length() ? first : second;
        String longer = first.length() <= second.length() ? second : first;
        int at = WordLikeness.commonStart(shorter, longer);
        if (at == longer.length() || longer.length() - shorter.length() > 1 || !Character.isLetter(longer.charAt(at))) {
            return false;
        }
        if (longer.length() > shorter.length()) {
            return longer.regionMatches(at + 1, shorter, at, shorter.length() - at);
        }
        boolean swapped = at + 1 < longer.length()
                && longer.charAt(at) == shorter.charAt(at + 1)
                && longer.charAt(at + 1) == shorter.charAt(at);
        int rest = at + (swapped ? 2 : 1);
        return Character.isLetter(shorter.charAt(at))
                && longer.regionMatches(rest, shorter, rest, longer.length() - rest);
    }
}
