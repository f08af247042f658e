package dev.rowcall.internal.web;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import dev.rowcall.internal.base.Amounts;
import dev.rowcall.internal.base.Cancellation;
import dev.rowcall.internal.base.Names;
import dev.rowcall.internal.base.Problem;
import dev.rowcall.internal.base.Resources;
import dev.rowcall.internal.base.Scratch;
import dev.rowcall.internal.history.Run;
import dev.rowcall.internal.jobs.ServerJob;
import dev.rowcall.internal.mapping.Subject;
import dev.rowcall.internal.match.ColumnSpec;
import dev.rowcall.internal.match.InvalidValue;
import dev.rowcall.internal.match.MatchReport;
import dev.rowcall.internal.match.MatchSummary;
import dev.rowcall.internal.match.MatchText;
import dev.rowcall.internal.match.ReferenceList;
import dev.rowcall.internal.match.StoredMatch;
import dev.rowcall.internal.option.Budget;
import dev.rowcall.internal.project.ReferenceCheckEntry;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A run of a reference check under today's decisions, which are in the mappings files and not in the run. */
final class MappingReview implements AutoCloseable {
    private static final int MOST_FOUND = 12;

    private final Site site;
    private final Run run;
    private final ReferenceCheckEntry check;
    private final StoredMatch stored;
    private final List<MatchSummary> columns;
    private final Resources resources;

    /** A decision as the API takes and gives it. Empty text as its match leaves the value, and none takes a decision back. */
    record Decision(
            String value,
            List<String> context,
            @Nullable String match,
            @Nullable Sight seen) {
        Decision {
            value = requireNonNullElse(value, "");
            context = requireNonNullElse(context, List.of());
        }
    }

    /** What its sender takes the file to hold for a value. If that is no longer so, the decision is refused. */
    record Sight(@Nullable String match) {}

    MappingReview(Site site, Run run) {
        this.site = site;
        this.run = run;
        this.stored = site.matches().of(run);
        this.columns = stored.report().columns();
        this.check = check(
                site.jobOf(run).orElseThrow(() -> Problem.usage(run.job() + " has been removed from the project")));
        site.matches().moveDecisions(run.jobId(), check);
        this.resources = Budget.DEFAULT.resources(Scratch.temporary(), new Cancellation());
    }

    static ReferenceCheckEntry check(ServerJob job) {
        return job.definition()
                .referenceCheck()
                .orElseThrow(() -> Problem.usage(job.name() + " is no reference check, or has a mistake"));
    }

    /** The first, if none is named. */
    MatchSummary column(Optional<String> name) {
        return columns.stream()
                .filter(column -> name.map(column.columns().source()::equals).orElse(true))
                .findFirst()
                .orElseThrow(() -> Problem.usage("Run " + run.id() + " did not check a column " + name.orElse("")));
    }

    private ColumnSpec spec(MatchSummary column) {
        String name = Names.fold(column.columns().source());
        return check.spec().columns().stream()
                .filter(spec -> spec.column()
                                .map(Names::fold)
                                .map(typed -> typed.equals(name) || typed.startsWith(name + "="))
                                .orElse(true)
                        && spec.context().size() == column.context().size())
                .findFirst()
                .orElseThrow(() -> Problem.usage(
                        run.job() + " no longer checks " + column.columns().source() + " in that way. Run it again"));
    }

    private ReferenceList reference(MatchSummary column) {
        return site.references().of(spec(column), check.sources().target(), resources);
    }

    private MatchSummary now(MatchSummary column) {
        return column.under(reference(column).decisions().decisions(resources));
    }

    /** With several columns, the counts of whole rows stay those of the run. */
    MatchReport now(Optional<Double> strength) {
        List<MatchSummary> all = columns.stream()
                .map(this::now)
                .map(column -> strength.filter(unused -> column.policy().corrects())
                        .map(column::correctingAt)
                        .orElse(column))
                .toList();
        return all.size() == 1
                ? MatchReport.of(all.get(0))
                : new MatchReport(all, stored.invalid(), stored.remaining(), List.of());
    }

    ReviewSheet sheet(MatchSummary column) {
        return ReviewSheet.of(
                run.id(),
                stored,
                columns.indexOf(column),
                now(column),
                spec(column).policy(),
                reference(column).decisions().name());
    }

    List<String> search(MatchSummary column, String text, List<String> context) {
        return reference(column).search(text, context, MOST_FOUND);
    }

    /** Stores all or none, and returns them with the reference's own spellings. */
    List<Decision> decide(MatchSummary column, List<Decision> decisions) {
        Map<Subject, InvalidValue> values =
                now(column).values().stream().collect(toMap(InvalidValue::subject, value -> value));
        Set<List<Object>> lapsed = column.values().stream()
                .flatMap(value -> value.lapsed().stream().map(match -> List.<Object>of(value.subject(), match)))
                .collect(toSet());
        Map<Subject, Optional<String>> settled = new LinkedHashMap<>();
        for (Decision decision : decisions) {
            InvalidValue value = Optional.ofNullable(values.get(new Subject(decision.value, decision.context)))
                    .orElseThrow(() -> Problem.usage(
                            MatchText.shown(decision.value) + " is not among the invalid values of run " + run.id()));
            String filed = value.approved().or(value::lapsed).orElse(null);
            if (decision.seen != null
                    && !Objects.equals(filed, decision.seen.match)
                    && !Objects.equals(filed, decision.match)) {
                throw Problem.usage("The decision on " + MatchText.shown(decision.value)
                        + " has been changed elsewhere, so nothing was stored. Load the page again");
            }
            settled.put(
                    value.subject(),
                    Optional.ofNullable(decision.match)
                            .map(typed -> typed.isBlank()
                                    ? ""
                                    : lapsed.contains(List.of(value.subject(), typed))
                                            ? typed
                                            : spelling(column, value, typed)));
        }
        reference(column).decisions().decide(settled, resources);
        return settled.entrySet().stream()
                .map(each -> new Decision(
                        each.getKey().value(),
                        each.getKey().context(),
                        each.getValue().orElse(null),
                        null))
                .toList();
    }

    private String spelling(MatchSummary column, InvalidValue value, String typed) {
        if (value.approved().equals(Optional.of(typed))
                || value.guesses().stream()
                        .anyMatch(guess -> guess.entry().target().equals(typed))) {
            return typed;
        }
        List<String> context = value.subject().context();
        return reference(column)
                .spelling(typed, context)
                .or(() -> {
                    site.references().forget();
                    return reference(column).spelling(typed, context);
                })
                .orElseThrow(() -> Problem.usage("The reference does not hold " + MatchText.shown(typed)
                        + (context.isEmpty() ? "" : " in that context")
                        + ". Choose one of its values, or leave this one"));
    }

    /** The parameter {@code value} is a position among the mappings, from 1. No {@code match} means "leave it", and {@code forget} takes a decision back. */
    void decide(Parameters given) {
        List<Map.Entry<MatchSummary, Subject>> all = columns.stream()
                .flatMap(column -> column.values().stream().map(value -> Map.entry(column, value.subject())))
                .toList();
        Map.Entry<MatchSummary, Subject> chosen =
                all.get(Amounts.whole("value", given.required("value"), 1, all.size()) - 1);
        decide(
                chosen.getKey(),
                List.of(new Decision(
                        chosen.getValue().value(),
                        chosen.getValue().context(),
                        given.text("forget").isPresent()
                                ? null
                                : given.text("match").orElse(""),
                        null)));
    }

    @Override
    public void close() {
        resources.scratch().close();
    }
}
