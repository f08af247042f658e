package dev.rowcall.internal.web;

import dev.rowcall.internal.mapping.Subject;
import dev.rowcall.internal.match.MatchSummary;
import dev.rowcall.internal.match.MatchText;
import dev.rowcall.internal.match.Policy;
import dev.rowcall.internal.match.StoredMatch;
import dev.rowcall.internal.option.OptionNames;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One column's invalid values for a person to decide on. The names of the components are the API's JSON.
 *
 * @param columns all that the run checked
 * @param file where the decisions are kept
 * @param omitted how many more values there are, with fewer rows
 */
record ReviewSheet(
        long run,
        List<String> columns,
        String column,
        String title,
        long rows,
        boolean corrects,
        double strength,
        String file,
        List<String> warnings,
        List<Line> values,
        int omitted) {
    private static final int MOST_VALUES = 20_000;

    /** The decision is absent if there is none, and empty for "leave it". */
    record Line(
            String value,
            List<String> context,
            long rows,
            @Nullable String decision,
            @Nullable String lapsed,
            boolean fresh,
            List<Candidate> candidates) {}

    record Candidate(String match, double score, boolean tied) {}

    static ReviewSheet of(long run, StoredMatch stored, int position, MatchSummary now, Policy policy, String file) {
        Set<Subject> fresh = stored.checked().get(position).fresh();
        List<Line> lines = now.values().stream()
                .sorted(Comparator.comparing(value -> value.approved().isPresent()))
                .limit(MOST_VALUES)
                .map(value -> new Line(
                        value.subject().value(),
                        value.subject().context(),
                        value.rows(),
                        value.approved().orElse(null),
                        value.lapsed().orElse(null),
                        fresh.contains(value.subject()),
                        value.guesses().stream()
                                .map(guess -> new Candidate(guess.entry().target(), guess.score(), guess.tied()))
                                .toList()))
                .toList();
        return new ReviewSheet(
                run,
                stored.checked().stream().map(each -> each.columns().source()).toList(),
                now.columns().source(),
                MatchText.title(now),
                now.rows(),
                policy.corrects(),
                policy.strength(),
                file,
                Stream.concat(now.warnings().stream(), stored.warnings().stream())
                        .map(OptionNames::asLabels)
                        .toList(),
                lines,
                now.values().size() - lines.size());
    }
}
