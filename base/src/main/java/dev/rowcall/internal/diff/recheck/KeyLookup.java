package dev.rowcall.internal.diff.recheck;

import dev.rowcall.internal.base.Side;
import dev.rowcall.internal.base.Sql;
import dev.rowcall.internal.catalog.Column;
import dev.rowcall.internal.judge.RowComparer;
import dev.rowcall.internal.row.KeyTable;
import dev.rowcall.internal.row.Row;
import dev.rowcall.internal.screen.Meter;
import dev.rowcall.internal.source.Dialect;
import dev.rowcall.internal.source.RangeSyntax;
import dev.rowcall.internal.source.Scan;
import dev.rowcall.internal.source.Snapshot;
import dev.rowcall.internal.value.ColumnComparer;
import dev.rowcall.internal.value.Family;
import dev.rowcall.internal.value.Notation;
import dev.rowcall.internal.value.Tag;
import dev.rowcall.internal.value.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * Reads the rows of given keys from one side. SQL narrows the read where it safely can; Java then decides exactly.
 * @param narrowing which keys it dares to name in SQL
 */
public record KeyLookup(
        Side side,
        Snapshot snapshot,
        Scan scan,
        Optional<Dialect> sql,
        RowComparer comparer,
        Meter meter,
        Narrowing narrowing) {
    /** From the most careful. */
    public enum Narrowing {
        /** For once SQL has missed a row that was there. */
        NONE,
        PLAIN_KEYS,
        /** Also those that a server may refuse to compare, for a caller that can try again. */
        ALL_KEYS
    }
    /** How many keys to ask for at once, at the most. */
    static final int BATCH_KEYS = 100_000;

    private static final int KEYS_PER_STATEMENT = 5000;

    /** With no index, each statement scans the table, and past this many one plain read is quicker. */
    private static final int MOST_SCANS = 4;

    private static final int LONGEST_CONSTANT = 4000;
    private static final Pattern PLAIN_TEXT = Pattern.compile("[ -~]{0,200}");

    KeyLookup readingAll() {
        return new KeyLookup(side, snapshot, scan, sql, comparer, meter, Narrowing.NONE);
    }

    /** These alone are written the same way in every engine. */
    boolean isByWholeNumbers() {
        return scan.columns().stream()
                .limit(comparer.identityWidth())
                .allMatch(column -> column.family() == Family.INTEGER);
    }

    /** Whether SQL fails to find one of these rows, all of which the snapshot holds. */
    boolean misses(List<Row> present) {
        return narrowsFor(present) && find(present).stream().anyMatch(List::isEmpty);
    }

    /** Whether SQL can test every column of this row's key. */
    public boolean canName(Row row) {
        List<Value> key = row.key().remaining();
        return sql.isPresent()
                && IntStream.range(0, key.size())
                        .allMatch(i -> comparer.columns().get(i).keepsApart(side)
                                && constant(scan.columns().get(i), key.get(i)).isPresent());
    }

    private boolean narrowsFor(List<Row> keys) {
        boolean indexed = scan.table().provesUnique(scan.columns().subList(0, comparer.identityWidth()));
        return narrowing != Narrowing.NONE
                && sql.isPresent()
                && !keys.isEmpty()
                && (indexed || keys.size() <= KEYS_PER_STATEMENT * MOST_SCANS)
                && !conditions(keys).isEmpty();
    }

    /** For each of the given rows, which have distinct keys, this side's rows with its key. */
    public List<List<Row>> find(List<Row> keys) {
        List<List<Row>> found = new ArrayList<>();
        boolean narrow = narrowsFor(keys);
        int step = narrow ? KEYS_PER_STATEMENT : keys.size();
        for (int first = 0; first < keys.size(); first += step) {
            List<Row> part = keys.subList(first, Math.min(keys.size(), first + step));
            found.addAll(read(part, narrow ? scan.where(conditions(part)) : scan));
        }
        return found;
    }

    private List<List<Row>> read(List<Row> keys, Scan narrowed) {
        KeyTable wanted = new KeyTable();
        List<List<Row>> found = new ArrayList<>();
        for (Row key : keys) {
            wanted.number(key);
            found.add(new ArrayList<>(1));
        }
        snapshot.read(narrowed, comparer.builder(side, row -> {
            meter.read(1, row.valueBytes());
            int number = wanted.numberIfPresent(row);
            if (number >= 0) {
                found.get(number).add(row);
            }
        }));
        return found;
    }

    /** One for each key column that SQL can test without missing a row. Together they may select too many. */
    private List<String> conditions(List<Row> keys) {
        List<List<Value>> values =
                keys.stream().map(key -> key.key().remaining()).toList();
        List<String> conditions = new ArrayList<>();
        Dialect dialect = sql.orElseThrow();
        for (int i = 0; i < comparer.identityWidth(); i++) {
            int position = i;
            Column column = scan.columns().get(i);
            ColumnComparer pair = comparer.columns().get(i);
            List<Value> wanted =
                    values.stream().map(key -> key.get(position)).distinct().toList();
            List<String> constants = wanted.stream()
                    .flatMap(value -> constant(column, value).stream())
                    .toList();
            if (pair.keepsApart(side) && constants.size() == wanted.size()) {
                boolean time = column.family().kind().isDate();
                String name = dialect.quote(column.name());
                conditions.add(dialect.among(
                        column.family() == Family.TEXT
                                ? column.type().select(name)
                                : time ? dialect.moment(column) : name,
                        constants));
            }
        }
        return conditions;
    }

    private Optional<String> constant(Column column, Value value) {
        Dialect dialect = sql.orElseThrow();
        if (isTestable(column, value)) {
            return Optional.of(
                    column.family().kind().isDate() ? dialect.momentConstant(value) : dialect.constant(value));
        }
        boolean hasBytes =
                dialect.ranges().filter(syntax -> syntax != RangeSyntax.FETCH).isPresent()
                        && column.notation() == Notation.Simple.PLAIN;
        Value stored = column.family() == Family.BINARY && value instanceof Value.Uuid
                ? Value.parse(Tag.BYTES, "\\x" + value.text().replace("-", ""))
                : value;
        boolean fits = switch (column.family()) {
            case INTEGER, DECIMAL -> stored instanceof Value.Decimal;
            case TEXT -> stored instanceof Value.Text && stored.text().indexOf(0) < 0;
            case BINARY -> stored instanceof Value.Bytes && hasBytes;
            default -> false;
        };
        return Optional.of(stored)
                .filter(unused ->
                        fits && narrowing == Narrowing.ALL_KEYS && stored.text().length() <= LONGEST_CONSTANT)
                .map(dialect::constant);
    }

    /** The rows that have a NULL in their key. */
    public List<Row> findNullKeys() {
        List<Integer> key = IntStream.range(0, comparer.identityWidth()).boxed().toList();
        Optional<String> anyNull = sql.filter(unused -> key.stream()
                        .allMatch(i -> comparer.columns().get(i).keepsApart(side)
                                && !comparer.columns().get(i).reading().emptyIsNull()))
                .map(dialect -> Sql.balanced(
                        key.stream()
                                .map(i -> dialect.quote(scan.columns().get(i).name()) + " IS NULL")
                                .toList(),
                        "OR"));
        List<Row> found = new ArrayList<>();
        snapshot.read(scan.where(anyNull.stream().toList()), comparer.builder(side, row -> {
            meter.read(1, row.valueBytes());
            if (row.hasNullKey()) {
                found.add(row);
            }
        }));
        return found;
    }

    /** Other text might not exist in the column's character set, which some engines refuse to compare. */
    public static boolean isTestable(Column column, Value value) {
        return switch (column.family()) {
            case INTEGER, DECIMAL -> value instanceof Value.Int;
            case TEXT ->
                value instanceof Value.Text
                        && !column.is(Column.Trait.LARGE_OBJECT)
                        && PLAIN_TEXT.matcher(value.text()).matches();
            case UUID -> value instanceof Value.Uuid && column.type().holdsOnlyItsFamily();
            case DATE, TIMESTAMP, INSTANT ->
                value instanceof Value.Timestamp time
                        && column.type().holdsOnlyItsFamily()
                        && time.zoned() == (column.family() == Family.INSTANT)
                        && time.local().getYear() >= 1000
                        && time.local().getYear() <= 9999;
            default -> false;
        };
    }
}
