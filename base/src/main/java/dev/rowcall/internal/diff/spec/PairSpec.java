package dev.rowcall.internal.diff.spec;

import dev.rowcall.internal.base.Amounts;
import dev.rowcall.internal.base.Labels;
import dev.rowcall.internal.base.Problem;
import dev.rowcall.internal.base.Side;
import dev.rowcall.internal.base.Sides;
import dev.rowcall.internal.mapping.ColumnNames;
import dev.rowcall.internal.mapping.MappingSpec;
import dev.rowcall.internal.mapping.PairMapping;
import dev.rowcall.internal.option.DiffOptions;
import dev.rowcall.internal.option.Options;
import dev.rowcall.internal.option.QueryText;
import dev.rowcall.internal.result.RowStatus;
import dev.rowcall.internal.source.Visibility;
import dev.rowcall.internal.value.RuleList;
import java.time.Duration;
import java.util.EnumSet;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * How some of a comparison's tables are compared.
 *
 * @param options as they were given, which the result stores and the places read their files by
 * @param shared the condition for both sides
 * @param own each side's own condition
 * @param queries as they were given: SQL, or {@code @FILE}
 * @param open present in a run that goes on from earlier ones, even if they left nothing open
 */
public record PairSpec(
        Options options,
        MappingSpec mapping,
        RuleList rules,
        Set<RowStatus> allowed,
        Optional<String> shared,
        Sides<Optional<String>> own,
        Sides<Optional<String>> queries,
        Sides<TimeInterval> intervals,
        DiffMethod method,
        boolean keepEqual,
        Optional<Duration> recheckAfter,
        Optional<Double> haltShare,
        Optional<OpenDifferences> open,
        Tuning tuning) {
    public static PairSpec of(Options options, Tuning tuning) {
        return of(options, MappingSpec.of(options, Set.of()), tuning);
    }

    /** For a table whose own options replace the shared ones. */
    public static PairSpec ofTable(Options shared, Options own) {
        Options options = shared.overriddenBy(own);
        return of(options, MappingSpec.of(options, own.given().keySet()), Tuning.DEFAULT);
    }

    private static PairSpec of(Options options, MappingSpec mapping, Tuning tuning) {
        RuleList rules = RuleList.of(options);
        PairSpec settings = new PairSpec(
                options,
                mapping,
                rules,
                RowStatus.allowedBy(options),
                options.one(DiffOptions.WHERE),
                Sides.of(side -> options.one(DiffOptions.WHERE.on(side))),
                Sides.of(side -> options.one(options.form(DiffOptions.QUERY, side))),
                Sides.of(side -> TimeInterval.of(options, side, rules.zone())),
                options.parse(DiffOptions.METHOD, (option, text) -> Labels.parse(DiffMethod.class, option, text))
                        .orElse(DiffMethod.AUTO),
                options.has(DiffOptions.KEEP_EQUAL),
                options.parse(DiffOptions.RECHECK_AFTER, Amounts::duration),
                options.parse(DiffOptions.HALT_AFTER, Amounts::share),
                Optional.empty(),
                tuning);
        if (options.has(DiffOptions.SPARK) && !settings.leavesScreenOpen()) {
            throw Problem.usage(
                    "--spark reads every row and sends back only suspects, so it cannot go with --keep-equal, --halt-after, or --method fast or vector");
        }
        Stream.of(DiffOptions.SUM, DiffOptions.PAIR_BY, DiffOptions.KEY_MAPPINGS)
                .filter(options::has)
                .findFirst()
                .ifPresent(option -> {
                    if (!EnumSet.of(DiffMethod.AUTO, DiffMethod.FULL).contains(settings.method)
                            || Stream.of(DiffOptions.SPARK, DiffOptions.RECHECK_AFTER, DiffOptions.HALT_AFTER)
                                    .anyMatch(options::has)) {
                        throw Problem.usage(
                                option.flagName()
                                        + " reads every row once, so it cannot go with --spark, --recheck-after, --halt-after, or --method fast, vector or key");
                    }
                });
        return settings;
    }

    /** Whether any screen that reads all rows and drops the equal ones will do. */
    public boolean leavesScreenOpen() {
        return !keepEqual && haltShare.isEmpty() && method != DiffMethod.FAST && method != DiffMethod.VECTOR;
    }

    public PairSpec with(Options others, Sides<TimeInterval> otherIntervals, boolean keeps) {
        return with(others, otherIntervals, keeps, open);
    }

    PairSpec carrying(OpenDifferences differences) {
        return hasInterval() ? with(options, intervals, keepEqual, Optional.of(differences)) : this;
    }

    public boolean hasInterval() {
        return intervals.either(interval -> interval.column().isPresent());
    }

    /** The interval that a side of this pair is read in. */
    public TimeInterval interval(Side side, PairMapping pair) {
        TimeInterval own = intervals.get(side).on(timeColumn(side, pair));
        return open.map(differences -> differences.reachingBack(own, side, pair, options))
                .orElse(own);
    }

    /** As it was typed. */
    public Optional<String> timeColumn(Side side, PairMapping pair) {
        return ColumnNames.forPair(options.all(options.form(DiffOptions.TIME_COLUMN, side)), pair.tables());
    }

    private PairSpec with(
            Options others, Sides<TimeInterval> otherIntervals, boolean keeps, Optional<OpenDifferences> carried) {
        return new PairSpec(
                others,
                mapping,
                rules,
                allowed,
                shared,
                own,
                queries,
                otherIntervals,
                method,
                keeps,
                recheckAfter,
                haltShare,
                carried,
                tuning);
    }

    /** The side's own query, if it has one. */
    public Optional<String> query(Side side) {
        return queries.get(side).map(text -> QueryText.of(text, options.folder()));
    }

    public Visibility visibility() {
        return mapping.visibility();
    }

    public boolean comparesStructure() {
        return options.has(DiffOptions.STRUCTURE) || options.has(DiffOptions.STRUCTURE_ONLY);
    }
}
