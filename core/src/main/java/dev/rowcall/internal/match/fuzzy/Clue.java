package dev.rowcall.internal.match.fuzzy;

/**
 * What speaks for or against an entry. The weighted sum of the clues is the logarithm of the odds that the entry is
 * right, against the odds that none is. The weights were fitted together, so one cannot be changed alone.
 */
enum Clue {
    /** With no other evidence, an entry is wrong. */
    PRIOR(-5.77),
    SHARED_TERMS(4.27),
    /** How fully each side's words, outside brackets, are found in the other. */
    COVERAGE(2.30),
    RARE_WORDS_FOUND(3.20),
    DECISIVE_WORDS_FOUND(0.87),
    DECISIVE_WORDS_LEFT_IN_VALUE(-1.49),
    DECISIVE_WORDS_LEFT_IN_ENTRY(-1.58),
    ANY_WORD_LEFT_IN_VALUE(-0.56),
    /** How far the words that were found are from being equal. */
    SLIPS(-1.64),
    FIRST_WORD_FOUND(0.32),
    LAST_WORD_FOUND(0.67),
    SAME_START(0.96),
    LEFTOVERS_ALIKE(1.88),
    /** Letter pairs, punctuation included. */
    SPELLED_ALIKE(0.58),
    /** How many candidates account for the value's words at least as well. */
    RIVALS(-0.68),
    CONTRADICTION(-0.88);

    final double weight;

    Clue(double weight) {
        this.weight = weight;
    }
}
