package dev.rowcall.internal.match;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toSet;

import dev.rowcall.internal.base.Sides;
import dev.rowcall.internal.mapping.Subject;
import dev.rowcall.internal.match.fuzzy.Guess;
import dev.rowcall.internal.report.Coverage;
import dev.rowcall.internal.result.SummaryJson;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A report as the server keeps it. The names of the components are the format. */
public record StoredMatch(int format, List<Checked> checked, long invalid, long remaining, List<String> warnings) {
    private static final int FORMAT = 2;

    /** One column. In format 1 it was the whole file, and had no reference and no decisions. */
    public record Checked(
            Sides<String> tables,
            Sides<String> columns,
            List<String> context,
            @Nullable String reference,
            long rows,
            List<Invalid> values,
            @Nullable List<Decided> decisions,
            Policy policy,
            @Nullable List<String> leftOut,
            @Nullable List<String> rules,
            List<String> warnings) {

        private MatchSummary summary() {
            Map<Subject, String> approvals = new HashMap<>();
            if (decisions == null) {
                values.forEach(value ->
                        Optional.ofNullable(value.approved).ifPresent(match -> approvals.put(value.subject, match)));
            } else {
                decisions.forEach(decided -> approvals.put(decided.subject, decided.match));
            }
            return new MatchSummary(
                    tables,
                    columns,
                    context,
                    requireNonNullElse(reference, ""),
                    rows,
                    values.stream()
                            .map(value -> new InvalidValue(
                                    value.subject,
                                    value.rows,
                                    Optional.ofNullable(value.approved),
                                    Optional.ofNullable(value.lapsed),
                                    value.guesses))
                            .toList(),
                    approvals,
                    policy,
                    new Coverage(requireNonNullElse(leftOut, List.of()), requireNonNullElse(rules, List.of())),
                    warnings);
        }

        public Set<Subject> fresh() {
            return values.stream().filter(Invalid::fresh).map(Invalid::subject).collect(toSet());
        }

        private Set<Subject> subjects() {
            return values.stream().map(Invalid::subject).collect(toSet());
        }
    }

    /** An {@link InvalidValue}, which is {@code fresh} if it came with the data's last change. */
    public record Invalid(
            Subject subject,
            long rows,
            @Nullable String approved,
            @Nullable String lapsed,
            boolean fresh,
            List<Guess> guesses) {}

    /** A row of the mappings file. */
    public record Decided(Subject subject, String match) {}

    /** A run on the same data keeps what was new in the run before. */
    public static StoredMatch of(MatchReport report, Optional<StoredMatch> earlier) {
        return new StoredMatch(
                FORMAT,
                report.columns().stream()
                        .map(column -> checked(
                                column,
                                earlier.flatMap(before -> before.checked.stream()
                                        .filter(each -> each.columns
                                                .source()
                                                .equals(column.columns().source()))
                                        .findFirst())))
                        .toList(),
                report.invalid(),
                report.remaining(),
                report.outputWarnings());
    }

    private static Checked checked(MatchSummary column, Optional<Checked> earlier) {
        Set<Subject> subjects =
                column.values().stream().map(InvalidValue::subject).collect(toSet());
        Set<Subject> known = earlier.map(Checked::subjects).orElse(subjects);
        Set<Subject> stillFresh = earlier.filter(before -> before.rows == column.rows() && known.containsAll(subjects))
                .map(Checked::fresh)
                .orElse(Set.of());
        return new Checked(
                column.tables(),
                column.columns(),
                column.context(),
                column.reference(),
                column.rows(),
                column.values().stream()
                        .map(value -> new Invalid(
                                value.subject(),
                                value.rows(),
                                value.approved().orElse(null),
                                value.lapsed().orElse(null),
                                !known.contains(value.subject()) || stillFresh.contains(value.subject()),
                                value.guesses()))
                        .toList(),
                column.approvals().entrySet().stream()
                        .map(each -> new Decided(each.getKey(), each.getValue()))
                        .toList(),
                column.policy(),
                column.coverage().leftOut(),
                column.coverage().rules(),
                column.warnings());
    }

    /**
     * Reads any format.
     *
     * @param keptApart what format 1 left to the history. A value that was decided at the time has no guesses there
     */
    public static StoredMatch parse(String json, Supplier<Map<Subject, String>> keptApart) {
        if (!json.startsWith("{\"format\":1,")) {
            return SummaryJson.parse(json, StoredMatch.class);
        }
        Checked old = SummaryJson.parse(json.replaceFirst("\"format\":1,", ""), Checked.class);
        Map<Subject, String> decided = keptApart.get();
        Checked whole = new Checked(
                old.tables,
                old.columns,
                old.context,
                null,
                old.rows,
                old.values.stream()
                        .map(value -> value.approved != null || !value.guesses.isEmpty()
                                ? value
                                : new Invalid(
                                        value.subject,
                                        value.rows,
                                        decided.get(value.subject),
                                        null,
                                        false,
                                        value.guesses))
                        .toList(),
                null,
                old.policy,
                old.leftOut,
                old.rules,
                old.warnings);
        return new StoredMatch(
                FORMAT,
                List.of(whole),
                whole.summary().invalid(),
                whole.summary().remaining(),
                List.of());
    }

    public MatchReport report() {
        return new MatchReport(checked.stream().map(Checked::summary).toList(), invalid, remaining, warnings);
    }
}
