package dev.rowcall.internal.screen.embedded;

import dev.rowcall.internal.base.Side;
import dev.rowcall.internal.row.RowBuilder;
import java.util.List;
import java.util.Optional;

/** How DuckDB holds two sides' rows against each other. All expressions are over the {@link #relation}s' columns. */
interface JoinPlan {
    List<String> setUp();

    /** For a FROM clause. The names of its columns start with the side's label. */
    String relation(Side side);

    /** Expressions that agree for all equal keys of a side, and for rows that are {@link #operands alike}. */
    List<String> key(Side side);

    /** Whether the key is NULL. */
    String nullKey(Side side);

    /** Expressions whose equality on both sides proves two rows the same. */
    List<String> operands(Side side);

    /** Expressions that give a suspect row. */
    List<String> values(Side side);

    /** Whether a row is one that this plan can be trusted with. Empty if every row is. */
    Optional<String> check(Side side);

    /** Writes one row, from what the driver gave for its {@link #values}. */
    void read(Side side, List<Object> values, RowBuilder out);
}
