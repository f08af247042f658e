package dev.rowcall.internal.judge;

import dev.rowcall.internal.base.Resources;
import dev.rowcall.internal.base.Side;
import dev.rowcall.internal.base.Sides;
import dev.rowcall.internal.result.Counts;
import dev.rowcall.internal.result.DiffVerdict;
import dev.rowcall.internal.result.ResultRow;
import dev.rowcall.internal.result.RowRecorder;
import dev.rowcall.internal.result.RowStatus;
import dev.rowcall.internal.row.Row;
import dev.rowcall.internal.row.RowBuilder;
import dev.rowcall.internal.row.RowStore;
import dev.rowcall.internal.value.Value;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Puts each row that a screen handed over into its class. No other code does. For one thread. */
public final class Judge implements KeyListener, AutoCloseable {
    private final RowComparer comparer;
    private final Set<RowStatus> allowed;
    private final boolean keepEqual;
    private final Optional<RowRecorder> recorder;
    private final Resources resources;
    private final List<ColumnTally> columns;
    private final MatchedPairs matched;
    private final Samples samples;
    private final Extents missing;
    private final RowStore setApart;
    private final Sides<RowBuilder> setApartBuilders;
    private final Sides<Map<RowStatus, long[]>> counts = Sides.of(side -> new EnumMap<>(RowStatus.class));
    private Watcher watcher = (rowClass, source, target) -> {};
    private long duplicateKeys;

    /**
     * Which rows outlive their judging.
     *
     * @param equal whether those in sync are recorded too
     * @param samples how many of each class and differing column the judgement holds
     */
    public record Keeping(boolean equal, int samples, Optional<RowRecorder> recorder) {}

    /** The classes in {@code allowed} do not spoil the verdict. */
    public Judge(RowComparer comparer, Set<RowStatus> allowed, Keeping keeping, Resources resources) {
        this.comparer = comparer;
        this.allowed = allowed;
        this.keepEqual = keeping.equal();
        this.recorder = keeping.recorder();
        this.resources = resources;
        this.columns = comparer.columns().stream().map(ColumnTally::new).toList();
        this.matched = new MatchedPairs(comparer, columns, resources.threads(), this::classify);
        this.samples = new Samples(keeping.samples());
        this.missing = new Extents(comparer);
        this.setApart = new RowStore(resources.scratch(), resources.heap() / 4);
        RowComparer wholeRows = comparer.asMultiset();
        this.setApartBuilders = Sides.of(side -> wholeRows.builder(side, setApart::add));
    }

    /** Counts pairs of rows that a screen proved equal. */
    public void addEqual(long pairs) {
        counter(RowStatus.IN_SYNC, Side.SOURCE)[0] += pairs;
        counter(RowStatus.IN_SYNC, Side.TARGET)[0] += pairs;
    }

    @Override
    public void matched(Row source, Row target) {
        matched.add(source, target, 0);
    }

    /** Rows that were paired by something else than their keys, which therefore do not count. */
    public void pairedApart(Row source, Row target) {
        matched.add(source, target, comparer.keyWidth());
    }

    /** One of several rows that were added up into one. It is only kept, to be listed. */
    public void summed(Row row) {
        recorder.ifPresent(kept -> kept.record(new ResultRow(
                RowStatus.SUMMED,
                row.side() == Side.SOURCE ? values(row) : List.of(),
                row.side() == Side.TARGET ? values(row) : List.of(),
                List.of())));
    }

    /** The watcher is told the class of each row, or pair of rows. */
    public void tell(Watcher added) {
        watcher = added;
    }

    public interface Watcher {
        void classified(RowStatus rowClass, @Nullable Row source, @Nullable Row target);
    }

    private void classify(MatchedPairs.Comparison pair) {
        pair.findings().forEach(ColumnTally.Finding::count);
        RowStatus rowClass = pair.differing().isEmpty() ? RowStatus.IN_SYNC : RowStatus.DIFFERENT;
        classify(rowClass, pair.rows().source(), pair.rows().target(), pair.differing());
    }

    @Override
    public void alone(Row row) {
        classify(RowStatus.onlyIn(row.side()), row);
        if (row.side() == Side.SOURCE) {
            missing.add(row);
        }
    }

    @Override
    public void duplicate(Row row, boolean firstOfKey) {
        duplicateKeys += firstOfKey ? 1 : 0;
        setApart(RowStatus.DUPLICATE, row);
    }

    @Override
    public void nullKey(Row row) {
        setApart(RowStatus.NULL_KEY, row);
    }

    /**
     * Weighs a key that differed, by its rows at a second reading. It is blamed if some column differed both times and
     * did not change on both sides, as it would if replication were merely behind.
     *
     * @return healed, in flight, or empty if the key is blamed
     */
    public Optional<RowStatus> excuse(Sides<List<Row>> before, Sides<List<Row>> now) {
        if (now.either(rows -> rows.size() > 1)) {
            return Optional.empty();
        }
        Set<Integer> stillDiffering = new HashSet<>(differing(now));
        if (stillDiffering.isEmpty()) {
            return Optional.of(RowStatus.HEALED);
        }
        stillDiffering.retainAll(differing(before));
        boolean moving = stillDiffering.stream()
                .allMatch(column -> Arrays.stream(Side.values())
                        .allMatch(side -> !cell(before.get(side), column).equals(cell(now.get(side), column))));
        return moving ? Optional.of(RowStatus.IN_FLIGHT) : Optional.empty();
    }

    /** Takes a key's rows as they were last read, with their {@link #excuse}. */
    public void rechecked(Sides<List<Row>> rows, Optional<RowStatus> excuse) {
        excuse.ifPresentOrElse(
                rowClass -> classify(
                        rowClass,
                        rows.source().isEmpty() ? null : rows.source().get(0),
                        rows.target().isEmpty() ? null : rows.target().get(0),
                        List.of()),
                () -> group(rows));
    }

    /** Where one side has no row, every column differs. */
    private List<Integer> differing(Sides<List<Row>> rows) {
        if (rows.either(List::isEmpty)) {
            return rows.both(List::isEmpty)
                    ? List.of()
                    : IntStream.range(0, columns.size()).boxed().toList();
        }
        return comparer.differing(rows.source().get(0), rows.target().get(0), (column, likeness, first, second) -> {});
    }

    private static Optional<Value> cell(List<Row> rows, int column) {
        return rows.stream().findFirst().map(row -> row.values().remaining().get(column));
    }

    private void setApart(RowStatus rowClass, Row row) {
        classify(rowClass, row);
        if (!allowed.contains(rowClass)) {
            row.copyValuesTo(setApartBuilders.get(row.side()));
        }
    }

    private void classify(RowStatus rowClass, Row row) {
        classify(rowClass, row.side() == Side.SOURCE ? row : null, row.side() == Side.TARGET ? row : null, List.of());
    }

    private void classify(RowStatus rowClass, @Nullable Row source, @Nullable Row target, List<Integer> differing) {
        counter(rowClass, Side.SOURCE)[0] += source == null ? 0 : 1;
        counter(rowClass, Side.TARGET)[0] += target == null ? 0 : 1;
        watcher.classified(rowClass, source, target);
        Row either = source != null ? source : target;
        if (either == null || (rowClass == RowStatus.IN_SYNC && !keepEqual)) {
            return;
        }
        Supplier<ResultRow> row = () -> new ResultRow(rowClass, values(source), values(target), differing);
        if (!rowClass.isInSync()) {
            samples.offer(rowClass, differing, either, row);
        }
        if (recorder.isPresent()) {
            recorder.get().record(row.get());
        }
    }

    private static List<Value> values(@Nullable Row row) {
        return row == null ? List.of() : row.values().remaining();
    }

    /** To be called once, after the last row. */
    public Judgement finish() {
        matched.flush();
        Counts total = counts();
        Surplus surplus = new Surplus();
        Pairing.run(setApart, comparer.asMultiset(), surplus, resources.cancellation());
        boolean spoiled = Stream.of(RowStatus.DIFFERENT, RowStatus.ONLY_IN_SOURCE, RowStatus.ONLY_IN_TARGET)
                .anyMatch(rowClass -> total.of(rowClass) > 0 && !allowed.contains(rowClass));
        return new Judgement(
                spoiled || !surplus.sides.isEmpty() ? DiffVerdict.OUT_OF_SYNC : DiffVerdict.IN_SYNC,
                total,
                surplus.sides,
                columns,
                samples.rows(),
                missing.ranges());
    }

    private Counts counts() {
        long inSync = count(RowStatus.IN_SYNC, Side.SOURCE) + count(RowStatus.HEALED, Side.SOURCE);
        Sides<Long> rows = Sides.of(side -> Arrays.stream(RowStatus.values())
                .filter(rowClass -> rowClass != RowStatus.IN_FLIGHT)
                .mapToLong(rowClass -> count(rowClass, side))
                .sum());
        return new Counts(
                rows.source(),
                rows.target(),
                inSync,
                count(RowStatus.DIFFERENT, Side.SOURCE),
                count(RowStatus.ONLY_IN_SOURCE, Side.SOURCE),
                count(RowStatus.ONLY_IN_TARGET, Side.TARGET),
                duplicateKeys,
                count(RowStatus.DUPLICATE, Side.SOURCE),
                count(RowStatus.DUPLICATE, Side.TARGET),
                count(RowStatus.NULL_KEY, Side.SOURCE),
                count(RowStatus.NULL_KEY, Side.TARGET));
    }

    private long count(RowStatus rowClass, Side side) {
        return counter(rowClass, side)[0];
    }

    private long[] counter(RowStatus rowClass, Side side) {
        return counts.get(side).computeIfAbsent(rowClass, unused -> new long[1]);
    }

    @Override
    public void close() {
        matched.close();
        setApart.close();
    }

    private static final class Surplus extends SingleKeyListener {
        private final Set<Side> sides = EnumSet.noneOf(Side.class);

        @Override
        public void matched(Row source, Row target) {}

        @Override
        public void alone(Row row) {
            sides.add(row.side());
        }
    }
}
