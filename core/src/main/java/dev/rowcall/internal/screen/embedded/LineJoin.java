package dev.rowcall.internal.screen.embedded;

import static java.util.stream.Collectors.joining;

import dev.rowcall.internal.base.Side;
import dev.rowcall.internal.base.Sides;
import dev.rowcall.internal.base.Sql;
import dev.rowcall.internal.judge.RowComparer;
import dev.rowcall.internal.row.RowBuilder;
import dev.rowcall.internal.screen.PairInput;
import dev.rowcall.internal.source.EmbeddedScan;
import dev.rowcall.internal.value.ColumnComparer;
import dev.rowcall.internal.value.Kind;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * Joins two delimited files line by line, which is about three times as quick as field by field. DuckDB's own parser
 * passes over stray quotes and extra fields in silence, so a pattern checks every line instead.
 */
final class LineJoin implements JoinPlan {
    private final Sides<EmbeddedScan.Lines> scans;
    private final List<Integer> keyPositions;
    private final String pattern;

    private LineJoin(Sides<EmbeddedScan.Lines> scans, List<Integer> keyPositions, String pattern) {
        this.scans = scans;
        this.keyPositions = keyPositions;
        this.pattern = pattern;
    }

    /** Empty unless the same line means the same row in both files. */
    static Optional<JoinPlan> of(PairInput input, Sides<EmbeddedScan.Lines> scans) {
        EmbeddedScan.Lines source = scans.source();
        EmbeddedScan.Lines target = scans.target();
        LineGrammar grammar = new LineGrammar(source.delimiter());
        if (source.delimiter() != target.delimiter()
                || source.width() != target.width()
                || !source.positions().equals(target.positions())
                || !grammar.isUsable()) {
            return Optional.empty();
        }
        RowComparer comparer = input.comparer();
        List<Integer> key = source.positions().subList(0, comparer.keyed() ? comparer.identityWidth() : 0);
        int lastKey = key.stream().max(Comparator.naturalOrder()).orElse(-1);
        List<String> fields = new ArrayList<>(IntStream.range(0, source.width())
                .mapToObj(position -> grammar.text(position > lastKey))
                .toList());
        for (int i = 0; i < comparer.columns().size(); i++) {
            ColumnComparer column = comparer.columns().get(i);
            if (!column.reading().isPlain() || (i < key.size() && column.hasRules())) {
                return Optional.empty();
            }
            if (column.kind() != Kind.TEXT) {
                Optional<String> field =
                        i < key.size() ? grammar.key(column.reading()) : grammar.typed(column.reading());
                if (field.isEmpty()) {
                    return Optional.empty();
                }
                fields.set(source.positions().get(i), field.get());
            } else if (column.reading().open()) {
                fields.set(source.positions().get(i), LineGrammar.EMPTY);
            }
        }
        return Optional.of(new LineJoin(scans, key, grammar.line(fields)));
    }

    @Override
    public List<String> setUp() {
        return List.of();
    }

    /** Without the lines whose fields are all empty, which the parser skips too. Only short lines can be such. */
    @Override
    public String relation(Side side) {
        EmbeddedScan.Lines scan = scans.get(side);
        String blank =
                Sql.text(new LineGrammar(scan.delimiter()).line(Collections.nCopies(scan.width(), LineGrammar.EMPTY)));
        return "(SELECT line AS " + line(side) + " FROM " + scan.relation() + " WHERE CASE WHEN strlen(line) > "
                + 3 * scan.width() + " THEN true ELSE NOT regexp_full_match(line, " + blank + ") END)";
    }

    @Override
    public List<String> key(Side side) {
        String delimiter = Sql.text(String.valueOf(scans.source().delimiter()));
        return keyPositions.isEmpty()
                ? List.of(line(side))
                : keyPositions.stream()
                        .map(position -> "replace(split_part(" + line(side) + ", " + delimiter + ", " + (position + 1)
                                + "), '\"', '')")
                        .toList();
    }

    @Override
    public String nullKey(Side side) {
        return key(side).stream().map(field -> field + " = ''").collect(joining(" OR "));
    }

    @Override
    public List<String> operands(Side side) {
        return List.of(line(side));
    }

    @Override
    public List<String> values(Side side) {
        return operands(side);
    }

    @Override
    public Optional<String> check(Side side) {
        return Optional.of("regexp_full_match(" + line(side) + ", " + Sql.text(pattern) + ")");
    }

    @Override
    public void read(Side side, List<Object> values, RowBuilder out) {
        scans.get(side).parser().accept((String) values.get(0), out);
    }

    private static String line(Side side) {
        return side.label() + "_line";
    }
}
