package dev.rowcall.internal.screen.embedded;

import dev.rowcall.internal.base.Side;
import dev.rowcall.internal.base.Sides;
import dev.rowcall.internal.base.Sql;
import java.util.ArrayList;
import java.util.List;

/**
 * The join of both sides on a hash of the key. It gives a row for each key: the hash, its {@link #EQUAL state}, and
 * both rows' values unless they are the same. A key that is NULL or listed as repeated joins nothing.
 */
record JoinQuery(JoinPlan plan, boolean keyed, boolean withRepeats) {
    static final int EQUAL = 0;
    static final int HAS_SOURCE = 1;
    static final int HAS_TARGET = 2;
    static final String REPEATS = "repeats";

    /** The values come as a list of one row, since a NULL list costs the same however many columns there are. */
    String sql() {
        Sides<List<String>> operands = Sides.of(plan::operands);
        List<String> same = new ArrayList<>(List.of("(source.hash IS NOT NULL AND target.hash IS NOT NULL)"));
        for (int i = 0; i < operands.source().size(); i++) {
            same.add("((" + operands.source().get(i) + ") IS NOT DISTINCT FROM ("
                    + operands.target().get(i) + "))");
        }
        // The target's rows are checked only where they are not the source's.
        String trusted = plan.check(Side.SOURCE)
                .map(source -> "coalesce(" + source + ", true) AND CASE WHEN same THEN true ELSE coalesce("
                        + plan.check(Side.TARGET).orElseThrow() + ", true) END")
                .orElse("true");
        return """
                SELECT hash,
                       CASE WHEN NOT (%s) THEN error('not an ordinary row') WHEN same THEN %d ELSE present END,
                       CASE WHEN NOT same THEN [row(%s, %s)] END
                FROM (SELECT coalesce(source.hash, target.hash) AS hash, %s AS same,
                             coalesce(source.present, 0) + coalesce(target.present, 0) AS present,
                             source.* EXCLUDE (hash, present), target.* EXCLUDE (hash, present)
                      FROM (%s) source FULL JOIN (%s) target ON source.hash = target.hash)
                """.formatted(
                        trusted,
                        EQUAL,
                        String.join(", ", plan.values(Side.SOURCE)),
                        String.join(", ", plan.values(Side.TARGET)),
                        Sql.balanced(same, "AND"),
                        side(Side.SOURCE),
                        side(Side.TARGET));
    }

    private String side(Side side) {
        String hash = "CAST(hash(" + String.join(", ", plan.key(side)) + ") >> 2 AS BIGINT)";
        List<String> apart = new ArrayList<>(List.of(keyed ? plan.nullKey(side) : "false"));
        if (withRepeats) {
            apart.add(hash + " IN (FROM " + REPEATS + ")");
        }
        return "SELECT CASE WHEN " + String.join(" OR ", apart) + " THEN NULL ELSE " + hash + " END AS hash, "
                + (side == Side.SOURCE ? HAS_SOURCE : HAS_TARGET) + " AS present, * FROM " + plan.relation(side);
    }
}
