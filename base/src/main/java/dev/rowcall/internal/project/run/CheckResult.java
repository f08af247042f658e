package dev.rowcall.internal.project.run;

import static java.util.stream.Collectors.joining;

import dev.rowcall.internal.base.Labels;
import dev.rowcall.internal.base.Problem;
import dev.rowcall.internal.option.OptionNames;
import dev.rowcall.internal.project.Check;
import dev.rowcall.internal.project.DataTest;
import dev.rowcall.internal.project.Identity;
import dev.rowcall.internal.project.definition.Keys;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * How one check ended.
 *
 * @param kind validation, test or reference_check
 * @param message a sentence, and for a failure the lines of a small table
 */
public record CheckResult(
        String name,
        Outcome result,
        String message,
        Problem.@Nullable Code errorCode,
        String kind,
        String suite,
        String testCase,
        String description,
        List<String> tags,
        String started,
        double seconds) {
    /** From best to worst. */
    public enum Outcome {
        PASSED,
        /** It failed, and its severity lets the run pass. */
        WARNED,
        FAILED,
        ERROR;

        public boolean letsPass() {
            return compareTo(WARNED) <= 0;
        }
    }

    /** What a check found. */
    public record Finding(Outcome outcome, List<String> lines, Problem.@Nullable Code errorCode) {
        static Finding of(boolean passed, List<String> lines) {
            return new Finding(passed ? Outcome.PASSED : Outcome.FAILED, lines, null);
        }

        static Finding failure(RuntimeException cause) {
            return new Finding(
                    Outcome.ERROR, List.of(OptionNames.asLabels(Problem.describe(cause))), Problem.codeOf(cause));
        }
    }

    static CheckResult of(Check check, Finding finding, Instant started) {
        Identity identity = check.identity();
        String kind = Labels.of(check.kind() == Check.Kind.SOURCE_LIST ? Check.Kind.TEST : check.kind());
        return new CheckResult(
                identity.name(),
                finding.outcome(),
                String.join("\n", check instanceof DataTest ? inDataSources(finding.lines()) : finding.lines()),
                finding.errorCode(),
                kind,
                identity.suite(),
                identity.testCase(),
                identity.description(),
                identity.tags(),
                started.truncatedTo(ChronoUnit.MILLIS).toString(),
                Duration.between(started, Instant.now()).toMillis() / 1000.0);
    }

    /** A test has no sides. How its files are read is for its data sources to say. */
    private static List<String> inDataSources(List<String> lines) {
        List<String> reworded = new ArrayList<>(lines);
        Keys.TEXT_OPTIONS.forEach(option -> option.forms()
                .forEach(form -> reworded.replaceAll(line -> line.replace(
                        "'" + OptionNames.label(form.name()) + "'", "'" + OptionNames.label(option.name()) + "'"))));
        return reworded;
    }

    public String fullName() {
        return Stream.of(suite, testCase, name).filter(part -> !part.isEmpty()).collect(joining("."));
    }

    public String headline() {
        return message.lines().findFirst().orElse("");
    }

    public Instant ended() {
        return Instant.parse(started).plusMillis(Math.round(seconds * 1000));
    }
}
