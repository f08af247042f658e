package dev.rowcall.internal.mapping;

import dev.rowcall.internal.base.Side;
import dev.rowcall.internal.base.Sides;
import dev.rowcall.internal.catalog.Column;
import dev.rowcall.internal.catalog.Table;
import dev.rowcall.internal.result.Unmapped;
import java.util.List;
import java.util.stream.Stream;

/**
 * How the columns of two tables are paired.
 *
 * @param values the compared columns that are not in the key
 * @param carried paired, but left out of the comparison
 * @param unmapped columns that have no partner and that the user did not leave out
 * @param leftOut phrases for the columns that are not compared
 */
public record PairMapping(
        Sides<Table> tables,
        KeyChoice key,
        List<Sides<Column>> values,
        List<Sides<Column>> carried,
        Unmapped unmapped,
        List<String> leftOut,
        List<String> notes,
        Reconciling reconciling) {
    public boolean keyed() {
        return !key.columns().isEmpty();
    }

    /** The key, then the values. */
    public List<Sides<Column>> compared() {
        return Stream.concat(key.columns().stream(), values.stream()).toList();
    }

    public List<Column> keyOf(Side side) {
        return key.columns().stream().map(pair -> pair.get(side)).toList();
    }

    /** For a check of presence alone. Without a key, every column is part of what is present. */
    public PairMapping keyOnly() {
        return keyed()
                ? new PairMapping(
                        tables,
                        key,
                        List.of(),
                        List.of(),
                        Unmapped.NONE,
                        List.of("every column but the key"),
                        notes,
                        reconciling)
                : this;
    }

    /** With a key that no row can refute. */
    public PairMapping withFixedKey() {
        return !key.isEvident()
                ? this
                : new PairMapping(
                        tables,
                        new KeyChoice(key.columns(), "its name says so"),
                        values,
                        carried,
                        unmapped,
                        leftOut,
                        notes,
                        reconciling);
    }

    /** Where these are among the compared columns. */
    public List<Integer> positions(List<Sides<Column>> columns) {
        return columns.stream().map(compared()::indexOf).toList();
    }
}
