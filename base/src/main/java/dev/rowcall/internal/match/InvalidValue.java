package dev.rowcall.internal.match;

import dev.rowcall.internal.mapping.Subject;
import dev.rowcall.internal.match.fuzzy.Entry;
import dev.rowcall.internal.match.fuzzy.Guess;
import java.util.List;
import java.util.Optional;

/**
 * One distinct value that the reference lacks, with all that is needed to settle it under any policy.
 *
 * @param approved the match that the user approved, which is empty text for "leave it"
 * @param lapsed a match that was approved, and that the reference no longer holds. No guess takes its place unseen
 * @param guesses the best first
 */
public record InvalidValue(
        Subject subject, long rows, Optional<String> approved, Optional<String> lapsed, List<Guess> guesses) {
    public MatchStatus status(Policy policy) {
        if (approved.isPresent()) {
            return approved.get().isEmpty() ? MatchStatus.LEFT : MatchStatus.APPROVED;
        }
        if (guesses.isEmpty() || !policy.corrects()) {
            return MatchStatus.UNMATCHED;
        }
        Guess best = guesses.get(0);
        if (best.tied()) {
            return MatchStatus.TIE;
        }
        if (best.score() < policy.strength() || lapsed.isPresent()) {
            return MatchStatus.UNSURE;
        }
        return best.entry().target().isEmpty() ? MatchStatus.LEFT : MatchStatus.CORRECTED;
    }

    public Optional<String> match(Policy policy) {
        return switch (status(policy)) {
            case APPROVED -> approved;
            case CORRECTED -> Optional.of(guesses.get(0).entry().target());
            case LEFT, UNSURE, TIE, UNMATCHED -> Optional.empty();
        };
    }

    /** Of the best guess, accepted or not; 1 for an approved match. */
    public Optional<Double> score() {
        return approved.isPresent()
                ? approved.filter(match -> !match.isEmpty()).map(match -> 1.0)
                : guesses.stream().findFirst().map(Guess::score);
    }

    /** The approved value that settled this one by resembling it. */
    public Optional<String> via(Policy policy) {
        MatchStatus status = status(policy);
        return approved.isEmpty() && (status == MatchStatus.CORRECTED || status == MatchStatus.LEFT)
                ? Optional.of(guesses.get(0).entry()).filter(Entry::isWaypoint).map(Entry::text)
                : Optional.empty();
    }

    /** The guesses that name a reference value, other than the one that was accepted. */
    public List<Guess> runnersUp(Policy policy) {
        String match = match(policy).orElse("");
        return guesses.stream()
                .filter(guess -> !guess.entry().target().isEmpty()
                        && !guess.entry().target().equals(match))
                .toList();
    }
}
