package dev.rowcall.internal.screen.embedded;

import static java.util.stream.Collectors.joining;

import dev.rowcall.internal.base.Side;
import dev.rowcall.internal.base.Sides;
import dev.rowcall.internal.base.Sql;
import dev.rowcall.internal.catalog.Column;
import dev.rowcall.internal.duckdb.DuckDbHashing;
import dev.rowcall.internal.duckdb.DuckDbType;
import dev.rowcall.internal.judge.RowComparer;
import dev.rowcall.internal.row.RowBuilder;
import dev.rowcall.internal.screen.HashSpellings;
import dev.rowcall.internal.screen.PairInput;
import dev.rowcall.internal.source.EmbeddedScan;
import dev.rowcall.internal.source.HashSpelling;
import dev.rowcall.internal.value.ColumnComparer;
import dev.rowcall.internal.value.Family;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** How DuckDB holds two sides' rows against each other. All expressions are over the {@link #relation}s' columns. */
final class TypedJoin {
    private final PairInput input;
    private final Sides<EmbeddedScan> scans;
    private final List<Sides<String>> operands;

    private TypedJoin(PairInput input, Sides<EmbeddedScan> scans, List<Sides<String>> operands) {
        this.input = input;
        this.scans = scans;
        this.operands = operands;
    }

    /** Whether DuckDB can find the repeats of a key, and values that are stored alike are equal. */
    static boolean suits(PairInput input) {
        return encodings(input.comparer()).isPresent();
    }

    /** Empty if some column cannot be compared exactly in SQL. */
    static Optional<TypedJoin> of(PairInput input, Sides<EmbeddedScan> scans) {
        return encodings(input.comparer())
                .map(all -> new TypedJoin(
                        input,
                        scans,
                        IntStream.range(0, all.size())
                                .mapToObj(position ->
                                        operands(Sides.of(side -> renamed(input, side, position)), all.get(position)))
                                .toList()));
    }

    private static Optional<List<Sides<HashSpelling>>> encodings(RowComparer comparer) {
        List<Sides<HashSpelling>> all = new ArrayList<>();
        for (ColumnComparer column : comparer.columns()) {

            boolean identifies = all.size() < comparer.identityWidth();
            Optional<Sides<HashSpelling>> encodings = HashSpellings.forValues(column, identifies);
            boolean groups =
                    !column.hasRules() && HashSpellings.forGrouping(column).equals(encodings);
            if (encodings.isEmpty() || (identifies && comparer.keyed() && !groups)) {
                return Optional.empty();
            }
            all.add(encodings.get());
        }
        return Optional.of(all);
    }

    /** Columns pass through the join as they are stored, which keeps its table small, under names of their own. */
    private static Column renamed(PairInput input, Side side, int position) {
        return input.column(side, position).named(side.label() + position);
    }

    /** Like types compare as they are, which is quickest. DuckDB would round one of two unlike types. */
    private static Sides<String> operands(Sides<Column> columns, Sides<HashSpelling> encodings) {
        boolean alike = columns.source().declared().equals(columns.target().declared());
        if (alike && encodings.source() != HashSpelling.TEXT && columns.source().type() != DuckDbType.GEOMETRY) {
            return columns.map(column -> Sql.name(column.name()));
        }
        if (columns.both(column -> column.family() == Family.INTEGER)) {
            return columns.map(TypedJoin::value);
        }
        return Sides.of(side -> new DuckDbHashing().spell(columns.get(side), encodings.get(side)));
    }

    private static String value(Column column) {
        return column.type().select(Sql.name(column.name()));
    }

    List<String> setUp() {
        return Stream.concat(scans.source().setUp().stream(), scans.target().setUp().stream())
                .toList();
    }

    /** For a FROM clause. The names of its columns start with the side's label. */
    String relation(Side side) {
        return positions(side)
                .mapToObj(i -> Sql.name(input.column(side, i).name()) + " AS "
                        + renamed(input, side, i).name())
                .collect(joining(", ", "(SELECT ", " FROM " + scans.get(side).relation() + ")"));
    }

    /** For a FROM clause: the key's columns as {@link #relation} calls them, and one more. */
    String keyRelation(Side side, String other) {
        return IntStream.range(0, input.comparer().keyed() ? input.comparer().identityWidth() : 0)
                .mapToObj(i -> Sql.name(input.column(side, i).name()) + " AS "
                        + renamed(input, side, i).name() + ", ")
                .collect(joining(
                        "", "(SELECT ", other + " FROM " + scans.get(side).relation() + ")"));
    }

    /** Expressions that agree for all equal keys of a side, and for rows that are {@link #operands alike}. */
    List<String> key(Side side) {
        return operands(side).subList(0, input.comparer().identityWidth());
    }

    /** The key's first column, if its type's text reads back exactly and orders one way on both sides. */
    Optional<Sides<Column>> sliceableKey() {
        Sides<Column> first = Sides.of(side -> renamed(input, side, 0));
        boolean alike = first.source().declared().equals(first.target().declared())
                && first.source().declared().matches("VARCHAR|DATE|TIMESTAMP|UUID")
                && scans.both(scan -> scan.setUp().isEmpty());
        return Optional.of(first)
                .filter(key -> input.comparer().keyed()
                        && (alike
                                || key.both(
                                        column -> column.declared().matches("U?(TINYINT|SMALLINT|INTEGER|BIGINT)"))));
    }

    String nullKey(Side side) {
        return key(side).stream().map(operand -> operand + " IS NULL").collect(joining(" OR "));
    }

    /** Expressions whose equality on both sides proves two rows the same. */
    List<String> operands(Side side) {
        return operands.stream().map(pair -> pair.get(side)).toList();
    }

    List<String> values(Side side) {
        return positions(side).mapToObj(i -> value(renamed(input, side, i))).toList();
    }

    /** Writes one side's row from a result that has one column, then the source's {@link #values}, then the target's. */
    void read(Side side, ResultSet rows, RowBuilder out) throws SQLException {
        int width = input.scans().get(side).columns().size();
        int first = side == Side.SOURCE ? 2 : 2 + width;
        for (int i = 0; i < width; i++) {
            ((DuckDbType) input.column(side, i).type()).put(rows.getObject(first + i), out);
        }
        out.endRow();
    }

    private IntStream positions(Side side) {
        return IntStream.range(0, input.scans().get(side).columns().size());
    }
}
