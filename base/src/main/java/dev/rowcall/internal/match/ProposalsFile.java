package dev.rowcall.internal.match;

import static java.util.stream.Collectors.toSet;

import dev.rowcall.internal.base.Labels;
import dev.rowcall.internal.base.Problem;
import dev.rowcall.internal.base.Resources;
import dev.rowcall.internal.base.Side;
import dev.rowcall.internal.base.Words;
import dev.rowcall.internal.diff.spec.Endpoint;
import dev.rowcall.internal.mapping.MappingsFile;
import dev.rowcall.internal.mapping.Subject;
import dev.rowcall.internal.match.fuzzy.Guess;
import dev.rowcall.internal.option.MatchOptions;
import dev.rowcall.internal.option.Options;
import dev.rowcall.internal.source.Source;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;

/** A mappings file that holds every invalid value for review, and carries over all earlier decisions. */
public final class ProposalsFile {
    private static final int RUNNERS_UP = 3;

    private final List<String> context;
    private final boolean namesReferences;

    private ProposalsFile(List<MatchSummary> columns) {
        this.context = columns.stream()
                .flatMap(column -> column.context().stream())
                .distinct()
                .toList();
        this.namesReferences = columns.stream()
                        .map(column -> List.of(column.reference(), column.context()))
                        .distinct()
                        .count()
                > 1;
    }

    public static void write(List<MatchSummary> columns, Writer text) throws IOException {
        ProposalsFile file = new ProposalsFile(columns);
        Map<List<Object>, List<String>> rows = new LinkedHashMap<>();
        for (MatchSummary column : columns) {
            column.values().stream()
                    .filter(value ->
                            value.approved().isEmpty() || column.approvals().containsKey(value.subject()))
                    .forEach(value ->
                            rows.putIfAbsent(List.of(column.reference(), value.subject()), file.row(column, value)));
        }
        for (MatchSummary column : columns) {
            new TreeMap<>(column.approvals())
                    .forEach((subject, match) -> rows.putIfAbsent(
                            List.of(column.reference(), subject),
                            file.row(
                                    column,
                                    new InvalidValue(subject, 0, Optional.of(match), Optional.empty(), List.of()))));
        }
        new MappingsFile("", file.header(), List.copyOf(rows.values())).write(text, true);
    }

    /** Refuses to replace proposals that somebody has reviewed, unless this check has taken those decisions in. */
    static void checkReplaceable(Path path, List<MatchSummary> columns, Resources resources) {
        Set<String> decided = columns.stream()
                .flatMap(column -> column.approvals().keySet().stream())
                .map(Subject::value)
                .collect(toSet());
        long lost = reviewedIn(path, resources).stream()
                .filter(value -> !decided.contains(value))
                .count();
        if (lost > 0) {
            throw Problem.usage("Will not replace " + path + ", which holds " + Words.count(lost, "decision")
                    + " that would be lost. Rename it and give it with --mappings, or give --report another name");
        }
    }

    private static List<String> reviewedIn(Path path, Resources resources) {
        try (Source source =
                Endpoint.of(path.toString(), Optional.empty()).open(Side.SOURCE, Options.NONE, resources)) {
            return MappingsFile.read(source, MatchOptions.REPORT.flagName(), resources.cancellation())
                    .reviewedValues();
        } catch (Problem noMappings) {
            resources.cancellation().check();
            return List.of();
        }
    }

    private List<String> header() {
        List<String> names = new ArrayList<>(List.of(MappingsFile.VALUE, MappingsFile.MATCH, MappingsFile.APPROVED));
        context.forEach(name -> names.add(MappingsFile.CONTEXT_PREFIX + name));
        names.addAll(namesReferences ? List.of(MappingsFile.REFERENCE) : List.of());
        names.addAll(List.of("rows", "status", "score"));
        IntStream.rangeClosed(1, RUNNERS_UP).forEach(place -> names.add("candidate_" + place));
        names.addAll(List.of(MappingsFile.PROPOSED, MappingsFile.VERSION_COLUMN));
        return names;
    }

    private List<String> row(MatchSummary column, InvalidValue value) {
        Policy policy = column.policy().correctingAt(column.policy().strength());
        Subject subject = value.subject();
        String match = MappingsFile.protect(value.match(policy).orElse(""));
        List<String> cells = new ArrayList<>(List.of(
                MappingsFile.protect(subject.value()), match, value.approved().isPresent() ? "yes" : ""));
        context.stream()
                .map(column.context()::indexOf)
                .forEach(at -> cells.add(
                        at < 0 || subject.context().isEmpty()
                                ? MappingsFile.ANY
                                : MappingsFile.protect(subject.context().get(at))));
        cells.addAll(namesReferences ? List.of(MappingsFile.protect(column.reference())) : List.of());
        cells.addAll(List.of(
                value.rows() == 0 ? "" : Long.toString(value.rows()),
                Labels.of(value.status(policy)),
                value.score().map(String::valueOf).orElse("")));
        List<Guess> others = value.runnersUp(policy);
        IntStream.range(0, RUNNERS_UP)
                .forEach(i -> cells.add(
                        i < others.size()
                                ? MappingsFile.protect(others.get(i).entry().target())
                                : ""));
        cells.addAll(List.of(match, MappingsFile.VERSION));
        return cells;
    }
}
