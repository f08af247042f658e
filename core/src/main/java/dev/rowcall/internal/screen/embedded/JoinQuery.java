package dev.rowcall.internal.screen.embedded;

import static java.util.stream.Collectors.joining;

import dev.rowcall.internal.base.Side;
import dev.rowcall.internal.base.Sides;
import dev.rowcall.internal.base.Sql;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The join of both sides on a hash of the key. It gives a row for each key: the hash, its {@link #EQUAL state}, and the
 * two rows' values unless they are the same. A key that is NULL or listed as repeated joins nothing.
 */
record JoinQuery(JoinPlan plan, boolean keyed, boolean withRepeats) {
    static final int EQUAL = 0;
    static final int HAS_SOURCE = 1;
    static final int HAS_TARGET = 2;

    /** The columns before the values. */
    static final int LEADING_COLUMNS = 2;

    static final String REPEATS = "repeats";

    String sql() {
        Sides<List<String>> held =
                Sides.of(side -> Stream.concat(plan.operands(side).stream(), plan.values(side).stream())
                        .distinct()
                        .toList());
        Sides<List<String>> operands = Sides.of(side -> names(side, plan.operands(side), held.get(side)));
        List<String> same = new ArrayList<>(List.of("source.hash IS NOT NULL AND target.hash IS NOT NULL"));
        for (int i = 0; i < operands.source().size(); i++) {
            same.add(operands.source().get(i) + " IS NOT DISTINCT FROM "
                    + operands.target().get(i));
        }
        String values = Arrays.stream(Side.values())
                .flatMap(side -> names(side, plan.values(side), held.get(side)).stream())
                .map(name -> "CASE WHEN NOT same THEN " + name + " END")
                .collect(joining(", "));
        // The target's rows are checked only where they are not the source's.
        String trusted = plan.check(operands.source())
                .map(source -> "coalesce(" + source + ", true) AND CASE WHEN same THEN true ELSE coalesce("
                        + plan.check(operands.target()).orElseThrow() + ", true) END")
                .orElse("true");
        return """
                SELECT hash,
                       CASE WHEN NOT (%s) THEN error('not an ordinary row') WHEN same THEN %d ELSE present END,
                       %s
                FROM (SELECT coalesce(source.hash, target.hash) AS hash, %s AS same,
                             coalesce(source.present, 0) + coalesce(target.present, 0) AS present,
                             source.* EXCLUDE (hash, present), target.* EXCLUDE (hash, present)
                      FROM (%s) source FULL JOIN (%s) target ON source.hash = target.hash)
                """.formatted(
                        trusted,
                        EQUAL,
                        values,
                        Sql.balanced(same.stream().map(test -> "(" + test + ")").toList(), "AND"),
                        side(Side.SOURCE, held.source()),
                        side(Side.TARGET, held.target()));
    }

    private String side(Side side, List<String> held) {
        String hash = "CAST(hash(" + String.join(", ", plan.key(side)) + ") >> 2 AS BIGINT)";
        List<String> apart = new ArrayList<>(List.of(keyed ? plan.nullKey(side) : "false"));
        if (withRepeats) {
            apart.add(hash + " IN (FROM " + REPEATS + ")");
        }
        String columns = IntStream.range(0, held.size())
                .mapToObj(i -> held.get(i) + " AS " + side.label() + i)
                .collect(joining(", "));
        return "SELECT CASE WHEN " + String.join(" OR ", apart) + " THEN NULL ELSE " + hash + " END AS hash, "
                + (side == Side.SOURCE ? HAS_SOURCE : HAS_TARGET) + " AS present, " + columns + " FROM "
                + plan.relation(side);
    }

    private static List<String> names(Side side, List<String> expressions, List<String> held) {
        return expressions.stream()
                .map(expression -> side.label() + held.indexOf(expression))
                .toList();
    }
}
