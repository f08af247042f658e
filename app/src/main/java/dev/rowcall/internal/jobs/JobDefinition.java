package dev.rowcall.internal.jobs;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.rowcall.internal.base.Digests;
import dev.rowcall.internal.base.Secrets;
import dev.rowcall.internal.base.Sides;
import dev.rowcall.internal.base.Words;
import dev.rowcall.internal.diff.spec.PairSpec;
import dev.rowcall.internal.history.JobTraits;
import dev.rowcall.internal.history.Run;
import dev.rowcall.internal.match.ColumnSpec;
import dev.rowcall.internal.option.DiffOptions;
import dev.rowcall.internal.option.MatchOptions;
import dev.rowcall.internal.option.Option;
import dev.rowcall.internal.option.Options;
import dev.rowcall.internal.project.Check;
import dev.rowcall.internal.project.NamedSource;
import dev.rowcall.internal.project.ProjectFile;
import dev.rowcall.internal.project.ReferenceCheckEntry;
import dev.rowcall.internal.project.Timing;
import dev.rowcall.internal.project.Validation;
import dev.rowcall.internal.watch.WatchSpec;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * What a file says of one job: a validation, a reference check, or all of a project's tests.
 *
 * @param saved whether it was set up in the browser
 */
public record JobDefinition(
        String name, Run.Kind kind, ProjectFile project, List<Check> checks, Optional<Timing> timing, boolean saved) {

    /** Throws a mistake in any schedule. */
    static List<JobDefinition> allIn(ProjectFile project, boolean saved) {
        List<JobDefinition> jobs = new ArrayList<>();
        List<Check> rest = new ArrayList<>();
        for (Check check : project.checks()) {
            if (check.kind() == Check.Kind.VALIDATION || check.kind() == Check.Kind.REFERENCE_CHECK) {
                jobs.add(new JobDefinition(
                        check.identity().name(),
                        Run.Kind.valueOf(check.kind().name()),
                        project,
                        List.of(check),
                        check.schedule(),
                        saved));
            } else {
                rest.add(check);
            }
        }
        if (rest.stream().anyMatch(check -> check.kind() == Check.Kind.TEST)) {
            jobs.add(new JobDefinition(
                    "Tests of " + project.name(), Run.Kind.TESTS, project, rest, project.schedule(), false));
        }
        jobs.forEach(JobDefinition::schedule);
        return jobs;
    }

    JobDefinition named(String other) {
        return new JobDefinition(other, kind, project, checks, timing, saved);
    }

    public Optional<Schedule> schedule() {
        return timing.map(given -> given.spot().blame(() -> Schedule.parse(given.text(), zone())));
    }

    String zone() {
        return validation()
                .flatMap(validation -> validation.spec().common().one(DiffOptions.TIME_ZONE))
                .orElse("UTC");
    }

    public Optional<Validation> validation() {
        return checks.get(0) instanceof Validation validation ? Optional.of(validation) : Optional.empty();
    }

    public Optional<WatchSpec> watch() {
        return validation().flatMap(Validation::watch);
    }

    public Optional<ReferenceCheckEntry> referenceCheck() {
        return checks.get(0) instanceof ReferenceCheckEntry check ? Optional.of(check) : Optional.empty();
    }

    boolean hasMistake() {
        return checks.stream().anyMatch(check -> check instanceof Check.Broken broken && broken.inFiles());
    }

    public String describe() {
        return validation()
                .map(each -> places(each.sources(), " → "))
                .or(() -> referenceCheck().map(each -> places(each.sources(), " against ")))
                .orElse(kind == Run.Kind.TESTS ? Words.count(checks.size(), "test") : "");
    }

    private static String places(Sides<NamedSource> sources, String between) {
        Sides<String> names = sources.map(source -> source.name().replaceFirst("^(\\.\\./)+", ""));
        return names.source() + between + names.target();
    }

    JobTraits traits() {
        List<Options> options = validation()
                .map(each ->
                        each.spec().groups().stream().map(PairSpec::options).toList())
                .or(() -> referenceCheck()
                        .map(each -> each.spec().columns().stream()
                                .map(ColumnSpec::reading)
                                .toList()))
                .orElse(List.of());
        List<Option> naming = Stream.concat(
                        DiffOptions.QUERY.forms().stream(),
                        Stream.of(DiffOptions.TABLE, MatchOptions.TABLE, MatchOptions.COLUMN))
                .toList();
        String places = kind == Run.Kind.TESTS ? "tests" : describe();
        return new JobTraits(
                name,
                kind.name(),
                saved ? String.valueOf(project.file().getFileName()) : JobTraits.PROJECT,
                digest(places, options.stream().map(each -> each.only(naming))),
                digest(places, options.stream()));
    }

    private static String digest(String places, Stream<Options> options) {
        String text = places + options.map(each -> new TreeMap<>(each.given())).toList();
        return places.isEmpty()
                ? ""
                : HexFormat.of()
                        .formatHex(Digests.sha256().digest(Secrets.mask(text).getBytes(UTF_8)), 0, 12);
    }
}
