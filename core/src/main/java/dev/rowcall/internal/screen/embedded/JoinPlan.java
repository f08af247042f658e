package dev.rowcall.internal.screen.embedded;

import dev.rowcall.internal.base.Side;
import dev.rowcall.internal.row.RowBuilder;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;

/** How DuckDB holds two sides' rows against each other. Each side's expressions name its columns bare. */
interface JoinPlan {
    List<String> setUp();

    /** For a FROM clause. */
    String relation(Side side);

    /** Expressions that agree for all equal keys of a side, and for rows that are {@link #operands alike}. */
    List<String> key(Side side);

    /** Whether the key is NULL. */
    String nullKey(Side side);

    /** Expressions whose equality on both sides proves two rows the same. */
    List<String> operands(Side side);

    /** Expressions that give a suspect row. Any that is also an operand is held only once. */
    List<String> values(Side side);

    /** Whether a row is one that this plan can be trusted with, given its operands. Empty if every row is. */
    Optional<String> check(List<String> operands);

    /** Writes one row from its {@link #values}, which start at the given column of the result. */
    void read(Side side, ResultSet row, int first, RowBuilder out) throws SQLException;
}
