package dev.rowcall.internal.judge.reconcile;

import static java.util.Objects.requireNonNullElse;

import dev.rowcall.internal.base.Parallel;
import dev.rowcall.internal.base.Problem;
import dev.rowcall.internal.base.Resources;
import dev.rowcall.internal.base.Side;
import dev.rowcall.internal.base.Words;
import dev.rowcall.internal.judge.RowComparer;
import dev.rowcall.internal.row.Cursor;
import dev.rowcall.internal.row.KeyTable;
import dev.rowcall.internal.row.Row;
import dev.rowcall.internal.row.RowLog;
import dev.rowcall.internal.row.RowStore;
import dev.rowcall.internal.row.Spill;
import dev.rowcall.internal.value.ColumnComparer;
import dev.rowcall.internal.value.Kind;
import dev.rowcall.internal.value.Tolerance;
import dev.rowcall.internal.value.Value;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/**
 * Pairs rows by some columns, within their tolerances. The columns with none make a key, by which a store splits the rows.
 * Each part is sorted, and only a run of rows that reach one another need be in memory at once.
 */
public final class NearPairing {
    /** A point takes about so many times the memory of its row. */
    private static final int POINT_COST = 2;

    private static final long BATCH_BYTES = 3L << 20;
    private static final int SAMPLES_PER_BUCKET = 64;
    private static final Value MEASURED = new Value.Bool(true);

    private final RowComparer comparer;
    private final List<Integer> positions;
    private final List<ColumnComparer> columns;

    /** Amounts come before times, since they set rows further apart. */
    private final List<Integer> tolerant;

    private final List<Tolerance> tolerances;

    public NearPairing(RowComparer comparer, List<Integer> pairedBy) {
        this.comparer = comparer;
        this.positions = pairedBy.stream().sorted().toList();
        this.columns = positions.stream().map(comparer.columns()::get).toList();
        this.tolerant = IntStream.range(0, columns.size())
                .boxed()
                .filter(i -> columns.get(i).rules().tolerance().isPresent())
                .sorted(Comparator.comparing(i -> columns.get(i).kind() != Kind.NUMBER))
                .toList();
        this.tolerances = tolerant.stream()
                .map(i -> columns.get(i).rules().tolerance().orElseThrow())
                .toList();
    }

    /** Gives rows the keys that {@link #run} needs. */
    public RowComparer grouping() {
        return new RowComparer(comparer.columns(), 0).keyedBy((side, cursor) -> {
            List<Value> values = cursor.pick(positions);
            List<Value> key = new ArrayList<>(values.size());
            for (int i = 0; i < values.size(); i++) {
                Value form = form(i, side, values.get(i));
                key.add(
                        columns.get(i)
                                        .rules()
                                        .tolerance()
                                        .map(tolerance -> tolerance.measure(form))
                                        .isPresent()
                                ? MEASURED
                                : form);
            }
            return key;
        });
    }

    /** Whether one of the columns that pair is NULL or empty. */
    boolean hasBlank(Row row) {
        return row.values().pick(positions).stream()
                .anyMatch(value -> value.isNull()
                        || (value instanceof Value.Text text && text.text().isEmpty()));
    }

    /** How near two values are may depend on a reading that they leave open. */
    private Value form(int column, Side side, Value value) {
        ColumnComparer own = columns.get(column);
        if (own.rules().tolerance().isPresent()
                && own.reading().spellings().get(side).size() > 1) {
            own.unambiguous(side, value);
        }
        return own.keyForm(side, value);
    }

    private PlacedRow point(Row row) {
        List<Value> values = tolerant.isEmpty() ? List.of() : row.values().pick(positions);
        BigDecimal[] at = new BigDecimal[tolerant.size()];
        for (int i = 0; i < at.length; i++) {
            at[i] = requireNonNullElse(
                    tolerances
                            .get(i)
                            .measure(columns.get(tolerant.get(i)).keyForm(row.side(), values.get(tolerant.get(i)))),
                    BigDecimal.ZERO);
        }
        return new PlacedRow(row, at);
    }

    /** Small parts are matched side by side. The receivers are told on the caller's thread, in the parts' order. */
    public void run(RowStore rows, BiConsumer<Row, Row> paired, Consumer<Row> alone, Resources resources) {
        rows.forEachBatch(Math.min(BATCH_BYTES, resources.heap() / 8), parts -> {
            if (parts.size() == 1) {
                run(parts.get(0), paired, alone, resources);
                return;
            }
            Parallel.map(
                            parts,
                            resources.threads(),
                            part -> {
                                List<Runnable> outcomes = new ArrayList<>();
                                run(
                                        part,
                                        (source, target) -> outcomes.add(() -> paired.accept(source, target)),
                                        row -> outcomes.add(() -> alone.accept(row)),
                                        resources);
                                return outcomes;
                            },
                            () -> {})
                    .forEach(outcomes -> outcomes.forEach(Runnable::run));
        });
    }

    private void run(RowLog part, BiConsumer<Row, Row> paired, Consumer<Row> alone, Resources resources) {
        List<PlacedRow> run = new ArrayList<>();
        long[] footprint = {0};
        Runnable match = () -> {
            new NearMatching(run, tolerances, this::likeness).run(paired, alone, resources.cancellation());
            run.clear();
            footprint[0] = 0;
        };
        inOrder(part, paired, resources, point -> {
            if (!run.isEmpty() && !reaches(run.get(run.size() - 1), point)) {
                match.run();
            }
            run.add(point);
            footprint[0] += (long) POINT_COST * point.row().footprint();
            if (footprint[0] > resources.memory() / 2) {
                throw Problem.unsupported(
                        "Over " + Words.count(run.size(), "row")
                                + " lie within the tolerance of one another, which is more than the memory holds. Pair by a further column, lower the tolerance, or raise --memory");
            }
        });
        match.run();
    }

    private boolean reaches(PlacedRow earlier, PlacedRow later) {
        return earlier.row().hasKeyOf(later.row())
                && (tolerances.isEmpty() || tolerances.get(0).covers(earlier.at()[0], later.at()[0]));
    }

    private List<Value> likeness(Row row) {
        List<Value> values = row.values().remaining();
        List<ColumnComparer> all = comparer.columns();
        return IntStream.range(comparer.keyed() ? comparer.identityWidth() : 0, all.size())
                .filter(i -> !positions.contains(i))
                .mapToObj(i -> all.get(i).keyForm(row.side(), values.get(i)))
                .toList();
    }

    /** A part that is too large to sort is first split on disk, at points that a sample of it gives. */
    private void inOrder(RowLog part, BiConsumer<Row, Row> paired, Resources resources, Consumer<PlacedRow> receiver) {
        resources.cancellation().check();
        long buckets = 1 + part.footprint() * POINT_COST / (resources.heap() / 2);
        if (buckets == 1) {
            sorted(withoutEvidentPairs(part, paired)::forEach, 1).forEach(receiver);
            return;
        }
        List<PlacedRow> sample = sorted(part::forEach, Math.max(1, part.rows() / buckets / SAMPLES_PER_BUCKET));
        List<PlacedRow> bounds = LongStream.range(1, buckets)
                .mapToObj(i -> sample.get((int) (i * sample.size() / buckets)))
                .toList();
        try (Spill spill = new Spill(resources.scratch(), 0)) {
            List<RowLog> logs =
                    Stream.generate(() -> new RowLog(spill)).limit(buckets).toList();
            part.forEach(row -> {
                int place = Collections.binarySearch(bounds, point(row), PlacedRow.ORDER);
                logs.get(place < 0 ? -place - 1 : place).add(row);
            });
            logs.forEach(log -> sorted(log::forEach, 1).forEach(receiver));
        }
    }

    /** Most keys have one row on each side, and those spell their values alike. They need no measuring. */
    private List<Row> withoutEvidentPairs(RowLog part, BiConsumer<Row, Row> paired) {
        KeyTable keys = new KeyTable();
        List<List<Row>> groups = new ArrayList<>();
        part.forEach(row -> {
            int number = keys.number(row);
            if (number == groups.size()) {
                groups.add(new ArrayList<>(2));
            }
            groups.get(number).add(row);
        });
        List<Row> rest = new ArrayList<>();
        for (List<Row> group : groups) {
            if (group.size() == 2
                    && group.get(0).side() != group.get(1).side()
                    && areAtOnePlace(group.get(0), group.get(1))) {
                int source = group.get(0).side() == Side.SOURCE ? 0 : 1;
                paired.accept(group.get(source), group.get(1 - source));
            } else {
                rest.addAll(group);
            }
        }
        return rest;
    }

    private boolean areAtOnePlace(Row first, Row second) {
        Cursor own = first.values();
        Cursor other = second.values();
        for (int at = 0, i = 0; i < positions.size(); at++) {
            own.next();
            other.next();
            if (at == positions.get(i) && !(columns.get(i++).equalWhenIdentical() && own.isIdentical(other))) {
                return false;
            }
        }
        return true;
    }

    /** Of one row in so many. */
    private List<PlacedRow> sorted(Consumer<Consumer<Row>> rows, long oneIn) {
        List<PlacedRow> points = new ArrayList<>();
        long[] seen = {0};
        rows.accept(row -> {
            if (seen[0]++ % oneIn == 0) {
                points.add(point(row));
            }
        });
        points.sort(PlacedRow.ORDER.thenComparing(PlacedRow::isSource));
        return points;
    }
}
