package dev.rowcall;

import dev.rowcall.internal.base.Labels;
import dev.rowcall.internal.result.PairDetails;
import dev.rowcall.internal.result.PairSummary;
import dev.rowcall.internal.result.RowFilter;
import java.math.BigDecimal;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What was found for one pair of tables. */
public final class PairResult {
    private final PairSummary pair;
    private final Result result;

    PairResult(PairSummary pair, Result result) {
        this.pair = pair;
        this.result = result;
    }

    /** The source table's name. */
    public String source() {
        return pair.source();
    }

    /** The target table's name. */
    public String target() {
        return pair.target();
    }

    public Verdict verdict() {
        return Verdict.valueOf(pair.verdict().name());
    }

    /** Why the verdict is {@code ERROR}. */
    public Optional<String> error() {
        return Optional.ofNullable(pair.error());
    }

    public Optional<ErrorCode> errorCode() {
        return ErrorCode.of(pair.errorCode());
    }

    /** The findings and the warnings, each under its code in the JSON, such as {@code lost_batch}. */
    public List<Note> notes() {
        return pair.remarks().stream()
                .map(remark -> new Note(Labels.of(remark.code()), !remark.code().isFinding(), remark.message()))
                .toList();
    }

    /** A sentence about the pair beyond its counts. One that is no warning explains differences. */
    public record Note(String code, boolean warning, String message) {}

    /** The source's names of the key columns; none where whole rows were compared. */
    public List<String> key() {
        return List.copyOf(pair.key());
    }

    public long sourceRows() {
        return pair.counts().sourceRows();
    }

    public long targetRows() {
        return pair.counts().targetRows();
    }

    /** For {@code DUPLICATE} and {@code NULL_KEY}, the rows of both sides together. */
    public long count(RowClass rowClass) {
        return pair.counts().of(dev.rowcall.internal.result.RowStatus.valueOf(rowClass.name()));
    }

    /** For each column that differs, by the source's name, in how many rows. */
    public Map<String, Long> differencesByColumn() {
        Map<String, Long> counts = new LinkedHashMap<>();
        pair.columns().stream()
                .filter(column -> column.different() > 0)
                .forEach(column -> counts.put(column.source(), column.different()));
        return Collections.unmodifiableMap(counts);
    }

    /** For a reconciliation: one for each column that was summed, and each number that rows were paired by. */
    public List<Total> totals() {
        return Stream.ofNullable(pair.totals())
                .flatMap(List::stream)
                .map(total -> new Total(
                        total.column(),
                        new BigDecimal(total.source()),
                        new BigDecimal(total.target()),
                        total.byClass().entrySet().stream()
                                .collect(Collectors.toUnmodifiableMap(
                                        part -> RowClass.valueOf(part.getKey().toUpperCase(Locale.ROOT)),
                                        part -> new BigDecimal(part.getValue())))))
                .toList();
    }

    /**
     * What a column adds up to.
     *
     * @param differenceByClass the parts of the target's total less the source's
     */
    public record Total(
            String column, BigDecimal source, BigDecimal target, Map<RowClass, BigDecimal> differenceByClass) {}

    /** Streams the rows that are not in sync, by class and then by key. The result must still be open. */
    public void forEachDifference(Consumer<Difference> receiver) {
        forEach(Optional.empty(), receiver);
    }

    /** Only those that meet a condition, as in {@code rowcall show --where}. */
    public void forEachDifference(String condition, Consumer<Difference> receiver) {
        forEach(Optional.of(condition), receiver);
    }

    private void forEach(Optional<String> condition, Consumer<Difference> receiver) {
        PairDetails details = pair.details();
        if (details != null) {
            result.forEachRow(
                    details,
                    new RowFilter(RowFilter.problems().classes(), Optional.empty(), condition, 0, Long.MAX_VALUE),
                    row -> receiver.accept(new Difference(details, row)));
        }
    }
}
