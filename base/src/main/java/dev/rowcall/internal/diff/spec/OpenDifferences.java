package dev.rowcall.internal.diff.spec;

import dev.rowcall.internal.base.Resources;
import dev.rowcall.internal.base.Side;
import dev.rowcall.internal.catalog.Column;
import dev.rowcall.internal.catalog.TableName;
import dev.rowcall.internal.mapping.PairMapping;
import dev.rowcall.internal.option.DiffOptions;
import dev.rowcall.internal.option.Option;
import dev.rowcall.internal.option.Options;
import dev.rowcall.internal.result.DiffVerdict;
import dev.rowcall.internal.result.PairDetails;
import dev.rowcall.internal.result.PairSummary;
import dev.rowcall.internal.result.ResultFile;
import dev.rowcall.internal.result.RowStatus;
import dev.rowcall.internal.result.StoredColumn;
import dev.rowcall.internal.result.Unmapped;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * What earlier runs of a comparison found and has not been seen healed. An interval would pass it by.
 *
 * @param earlier the newest first
 */
public record OpenDifferences(List<Earlier> earlier) {

    /** One pair in a result file. */
    public record Earlier(Path file, PairSummary pair, PairDetails details) {
        /** Where its values hold these columns of the source. Empty if they do not hold them all. */
        public Optional<List<Integer>> positionsOf(List<String> key) {
            List<String> names =
                    details.columns().stream().map(StoredColumn::name).toList();
            return Optional.of(key.stream().map(names::indexOf).toList())
                    .filter(found -> !found.isEmpty() && !found.contains(-1));
        }

        private boolean isBeyondLookups(List<String> key) {
            return pair.verdict() != DiffVerdict.IN_SYNC
                    && (pair.partial()
                            || details.reconciledBy() != null
                            || !key.equals(pair.key())
                            || key.isEmpty()
                            || pair.counts().of(RowStatus.NULL_KEY) > 0);
        }
    }

    /** From result files, the newest first. */
    public static OpenDifferences in(List<Path> results, Resources resources) {
        List<Earlier> earlier = new ArrayList<>();
        for (Path file : results) {
            try (ResultFile result = ResultFile.open(file, resources)) {
                for (PairSummary pair : result.summary().pairs()) {
                    Optional.ofNullable(pair.details())
                            .ifPresent(details -> earlier.add(new Earlier(file, pair, details)));
                }
            }
        }
        return new OpenDifferences(earlier);
    }

    /** Back to the last run that did not halt, since that one took over all before it. */
    public List<Earlier> of(TableName source) {
        List<Earlier> found = new ArrayList<>();
        for (Earlier each : earlier) {
            if (each.pair.source().equals(source.label()) && found.stream().allMatch(newer -> newer.pair.partial())) {
                found.add(each);
            }
        }
        return found;
    }

    /**
     * Rows that no key can find again are found by an interval that starts where theirs did. A column that one side lacked was
     * not compared in any row meanwhile, so its return takes the start away once. A start that was edited holds at once.
     */
    TimeInterval reachingBack(TimeInterval interval, Side side, PairMapping mapping, Options options) {
        List<String> key = mapping.keyOf(Side.SOURCE).stream().map(Column::name).toList();
        Option since = options.form(DiffOptions.SINCE, side);
        TimeInterval wider = interval;
        for (Earlier each : of(mapping.tables().source().name())) {
            Unmapped lacked = each.pair.unmapped();
            if (mapping.compared().stream()
                    .anyMatch(column -> lacked.source().contains(column.source().name())
                            || lacked.target().contains(column.target().name()))) {
                return wider.startingBy("");
            }
            if (each.isBeyondLookups(key)) {
                wider = wider.startingBy(Optional.ofNullable(each.details.since())
                        .map(starts -> starts.get(side))
                        .orElse(""));
            }
            if (!options.all(since).equals(each.details.options().getOrDefault(since.name(), List.of()))) {
                wider = wider.startingBy(
                        TimeInterval.of(options, side, interval.zone()).start());
            }
        }
        return wider;
    }
}
