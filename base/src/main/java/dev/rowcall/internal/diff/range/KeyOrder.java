package dev.rowcall.internal.diff.range;

import dev.rowcall.internal.base.Side;
import dev.rowcall.internal.base.Sql;
import dev.rowcall.internal.catalog.Column;
import dev.rowcall.internal.catalog.Table;
import dev.rowcall.internal.diff.recheck.KeyLookup;
import dev.rowcall.internal.screen.PairInput;
import dev.rowcall.internal.source.Dialect;
import dev.rowcall.internal.source.RangeSyntax;
import dev.rowcall.internal.source.Scan;
import dev.rowcall.internal.source.Snapshot;
import dev.rowcall.internal.value.Family;
import dev.rowcall.internal.value.Value;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * One side's rows in its own order of some key columns. The two sides need not order alike: rows whose partners fall
 * into another range are suspects, and meet at the judge. It matters only that a side's ranges hold each of its rows
 * once, and all rows of one key together.
 *
 * @param positions of the columns, in the pair's scans
 * @param whole those columns of all the table's rows
 */
record KeyOrder(List<Integer> positions, Scan whole, Dialect dialect, boolean indexed) {
    private static final Set<Family> ORDERED = EnumSet.of(
            Family.INTEGER,
            Family.DECIMAL,
            Family.TEXT,
            Family.UUID,
            Family.BINARY,
            Family.DATE,
            Family.TIMESTAMP,
            Family.INSTANT);
    private static final int MOST_UNINDEXED_COLUMNS = 3;
    private static final int LONGEST_BOUND = 1000;

    /** With no index, each range scans the table. */
    private static final long MOST_UNINDEXED_BYTES = 256L << 20;

    /** Empty for what may give other rows each time that it is read, or has no columns to be ordered by. */
    static Optional<KeyOrder> of(PairInput input, Side side) {
        Table table = input.scans().get(side).table();
        Optional<Dialect> dialect =
                input.sources().get(side).dialect().filter(sql -> sql.ranges().isPresent());
        if (dialect.isEmpty() || (table.form() != Table.Form.TABLE && table.form() != Table.Form.LOOSE_TABLE)) {
            return Optional.empty();
        }
        Map<String, Integer> usable = new LinkedHashMap<>();
        IntStream.range(0, input.comparer().identityWidth())
                .filter(i -> isUsable(input, side, i))
                .forEach(i -> usable.put(input.column(side, i).name(), i));
        Optional<List<Integer>> ofIndex = table.keys().stream()
                .map(key -> key.columns().stream()
                        .takeWhile(usable::containsKey)
                        .map(usable::get)
                        .toList())
                .filter(found -> !found.isEmpty())
                .findFirst();
        return ofIndex.or(() -> Optional.of(usable.values().stream()
                                .filter(i -> !input.column(side, i).is(Column.Trait.LARGE_OBJECT))
                                .limit(MOST_UNINDEXED_COLUMNS)
                                .toList())
                        .filter(found -> !found.isEmpty() && table.size().bytes() <= MOST_UNINDEXED_BYTES))
                .map(found -> new KeyOrder(
                        found,
                        Scan.of(
                                table,
                                found.stream().map(i -> input.column(side, i)).toList()),
                        dialect.get(),
                        ofIndex.isPresent()));
    }

    private static boolean isUsable(PairInput input, Side side, int position) {
        Column column = input.column(side, position);
        boolean twinsStayTogether = input.comparer().columns().get(position).keepsApart(side)
                && (column.type().holdsOnlyItsFamily()
                        || column.family() == Family.INTEGER
                        || column.family() == Family.TEXT);
        return ORDERED.contains(column.family())
                && ((column.family() != Family.TEXT && column.family() != Family.BINARY) || isString(column))
                && (twinsStayTogether || !input.comparer().keyed());
    }

    /** Enums, XML, geometries and the like are read as text or bytes too, but do not compare as such. */
    private static boolean isString(Column column) {
        return column.declared().matches("(?i)[\\w ]*(char|text|binary|bytea)[\\w ]*(\\(\\w+\\))?[\\w ]*");
    }

    Column first() {
        return whole.columns().get(0);
    }

    /** From the one bound, and short of the other. An empty bound is none. */
    List<String> between(List<Value> from, List<Value> to) {
        return Stream.of(nullable().map(name -> name + " IS NOT NULL"), compare(">=", from), compare("<", to))
                .flatMap(Function.identity())
                .toList();
    }

    /** Met by the rows that lie between no bounds. Empty if there can be none. */
    Optional<String> outside() {
        return Optional.of(nullable().map(name -> name + " IS NULL").toList())
                .filter(tests -> !tests.isEmpty())
                .map(tests -> Sql.balanced(tests, "OR"));
    }

    /**
     * A bound about so many rows on, or none if the table ends before.
     *
     * @param dense whether the last range's keys were numbers with few gaps, so that the rows need not be counted
     */
    List<Value> boundAfter(Snapshot snapshot, List<Value> from, long rows, boolean dense) {
        if (dense
                && !from.isEmpty()
                && from.get(0) instanceof Value.Int start
                && first().family() == Family.INTEGER
                && whole.table().provesUnique(List.of(first()))
                && start.value() < Long.MAX_VALUE - rows) {
            return boundAfter(snapshot, List.of(new Value.Int(start.value() + rows - 1)), 0, false);
        }
        Scan later = whole.where(between(List.of(), List.of()))
                .where(compare(">", from).toList());
        for (long skipped = rows; ; skipped = skipped * 2 + 1) {
            Optional<List<Value>> found = snapshot.rowAfter(later, skipped);
            if (found.isEmpty() || isBound(snapshot, later, found.get())) {
                return found.orElse(List.of());
            }
        }
    }

    /** The first bound in a range that is not before the other side's, so that both sides' ranges hold the same keys. */
    Optional<List<Value>> boundAt(Snapshot snapshot, List<Value> from, List<Value> to, List<Value> others) {
        if (others.isEmpty()
                || others.equals(to)
                || !IntStream.range(0, others.size())
                        .allMatch(i -> KeyLookup.isTestable(whole.columns().get(i), others.get(i))
                                || isBytes(i, others.get(i)))) {
            return Optional.empty();
        }
        Scan inside = whole.where(between(from, to));
        return snapshot.rowAfter(inside.where(compare(">=", others).toList()), 0)
                .filter(found -> isBound(snapshot, inside, found));
    }

    private boolean isBytes(int column, Value value) {
        return value instanceof Value.Bytes && whole.columns().get(column).family() == Family.BINARY;
    }

    /** Ranges would overlap if a value, written as a constant, came out as less than the bound before it. */
    private boolean isBound(Snapshot snapshot, Scan among, List<Value> values) {
        if (!values.stream().allMatch(this::hasConstant)) {
            return false;
        }
        List<String> same = IntStream.range(0, values.size())
                .mapToObj(i -> names().get(i) + " = " + dialect.constant(values.get(i)))
                .toList();
        return (values.stream().allMatch(Value.Int.class::isInstance)
                        && whole.columns().stream().allMatch(column -> column.family() == Family.INTEGER))
                || snapshot.rowAfter(among.where(same), 0).isPresent();
    }

    private boolean hasConstant(Value value) {
        return switch (value.tag()) {
            case INTEGER, DECIMAL, UUID -> true;
            case TEXT -> value.text().length() <= LONGEST_BOUND && value.text().indexOf(0) < 0;
            case BYTES ->
                value.text().length() <= LONGEST_BOUND && dialect.ranges().orElseThrow() != RangeSyntax.FETCH;
            case DATE, TIMESTAMP, INSTANT -> value.text().matches("[1-9]\\d{3}-.*");
            default -> false;
        };
    }

    private Stream<String> compare(String operator, List<Value> bound) {
        return bound.isEmpty()
                ? Stream.empty()
                : Stream.of(dialect.ranges()
                        .orElseThrow()
                        .compare(
                                names(),
                                operator,
                                bound.stream().map(dialect::constant).toList()));
    }

    private List<String> names() {
        return whole.columns().stream()
                .map(column -> dialect.quote(column.name()))
                .toList();
    }

    private Stream<String> nullable() {
        return whole.columns().stream()
                .filter(column -> !column.is(Column.Trait.NOT_NULL))
                .map(column -> dialect.quote(column.name()));
    }
}
