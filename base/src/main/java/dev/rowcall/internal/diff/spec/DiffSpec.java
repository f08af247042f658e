package dev.rowcall.internal.diff.spec;

import dev.rowcall.internal.base.Cancellation;
import dev.rowcall.internal.base.Scratch;
import dev.rowcall.internal.option.Budget;
import dev.rowcall.internal.option.DiffOptions;
import dev.rowcall.internal.option.Options;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * A comparison, read and checked before anything is opened.
 *
 * @param common as given for the places as a whole, and for every table that has no options of its own
 * @param groups a later one names its tables, or gives queries, and holds all settings for them
 * @param firstIsCommon whether the first group covers the tables that no other names
 * @param spark the master that screens the rows
 */
public record DiffSpec(
        Options common,
        List<PairSpec> groups,
        boolean firstIsCommon,
        Budget budget,
        Optional<String> spark,
        Pace pace) {
    public static DiffSpec of(Options options) {
        return of(options, Tuning.DEFAULT);
    }

    public static DiffSpec of(Options options, Tuning tuning) {
        return of(options, List.of(PairSpec.of(options, tuning)), true);
    }

    public static DiffSpec of(Options common, List<PairSpec> groups, boolean firstIsCommon) {
        return new DiffSpec(
                common, groups, firstIsCommon, Budget.of(common), common.one(DiffOptions.SPARK), Pace.of(common));
    }

    /** Those that {@code --key-mappings} may mean, with or without a column in front. */
    public List<Path> mappingFiles() {
        return groups.stream()
                .map(PairSpec::options)
                .flatMap(options -> options.all(DiffOptions.KEY_MAPPINGS).stream()
                        .flatMap(typed -> Stream.of(typed, typed.substring(typed.indexOf('=') + 1)))
                        .map(options::path))
                .distinct()
                .toList();
    }

    /** For a result file that no later run will name, so that unfinished work beside it would only be litter. */
    public DiffSpec keepingNoWork() {
        return new DiffSpec(common, groups, firstIsCommon, budget, spark, pace.forgetful());
    }

    /** Adds the options by which the places' text files are read. */
    public DiffSpec reading(UnaryOperator<Options> addition) {
        return with(
                addition.apply(common),
                group -> group.with(addition.apply(group.options()), group.intervals(), group.keepEqual()));
    }

    /** Fixes what an age such as 2h means, so that it is one time for every table. */
    public DiffSpec startingAt(Instant now) {
        return withIntervals(interval -> interval.at(now));
    }

    /** Each interval that ends at an age starts where it ended in the run at {@code covered}, however long ago that was. */
    public DiffSpec continuing(Optional<Instant> covered, Instant now) {
        return withIntervals(interval -> interval.continuing(covered, now));
    }

    /** Where it has an interval, it also looks again at what these results, the newest first, left open. */
    public DiffSpec carrying(List<Path> results, Cancellation cancellation) {
        if (groups.stream().noneMatch(PairSpec::hasInterval)) {
            return this;
        }
        try (Scratch scratch = Scratch.temporary()) {
            OpenDifferences open = OpenDifferences.in(results, budget.resources(scratch, cancellation));
            return with(common, group -> group.carrying(open));
        }
    }

    private DiffSpec withIntervals(UnaryOperator<TimeInterval> change) {
        return with(
                common, group -> group.with(group.options(), group.intervals().map(change), group.keepEqual()));
    }

    private DiffSpec with(Options otherCommon, UnaryOperator<PairSpec> change) {
        return new DiffSpec(otherCommon, groups.stream().map(change).toList(), firstIsCommon, budget, spark, pace);
    }
}
