package dev.rowcall.internal.mapping;

import dev.rowcall.internal.base.Names;
import dev.rowcall.internal.base.Problem;
import dev.rowcall.internal.base.Sides;
import dev.rowcall.internal.catalog.Column;
import dev.rowcall.internal.option.DiffOptions;
import dev.rowcall.internal.option.Option;
import java.util.List;

/**
 * What makes a comparison a reconciliation, in which a judged row need not be one row of a table.
 *
 * @param summed the columns that are added up over the rows of a key
 * @param pairedBy those by which rows with no partner find one
 */
public record Reconciling(List<Sides<Column>> summed, List<Sides<Column>> pairedBy) {
    public static final Reconciling NONE = new Reconciling(List.of(), List.of());

    static Reconciling of(MappingSpec spec, ColumnNames names, List<Sides<Column>> mapped) {
        return new Reconciling(
                columns(DiffOptions.SUM, spec.summed(), names, mapped),
                columns(DiffOptions.PAIR_BY, spec.pairedBy(), names, mapped));
    }

    private static List<Sides<Column>> columns(
            Option option, List<List<String>> lists, ColumnNames names, List<Sides<Column>> mapped) {
        return names.listed(lists).stream()
                .filter(typed -> !names.isForAnotherPair(typed))
                .flatMap(typed -> {
                    names.expect(option.flagName(), typed);
                    List<Sides<Column>> found = mapped.stream()
                            .filter(pair -> names.means(typed, pair))
                            .toList();
                    if (found.isEmpty() && names.exists(typed)) {
                        throw Problem.usage(option.flagName() + " names " + typed + ", which only one side has. "
                                + names.listing() + ". Pair it with --map");
                    }
                    return found.stream();
                })
                .distinct()
                .toList();
    }

    public boolean isNone() {
        return equals(NONE);
    }

    boolean names(Sides<Column> pair) {
        return summed.contains(pair) || pairedBy.contains(pair);
    }

    /** For a column that is not compared. */
    boolean ignoresCurrency(Column column) {
        return !summed.isEmpty()
                && Names.fold(column.name())
                        .matches(".*(currency|currencycode|ccy)|curr?|w(ä|ae|a)hrung|devise|moneda|valuta");
    }

    void check(KeyChoice key) {
        if (!summed.isEmpty() && key.columns().isEmpty()) {
            throw Problem.usage("--sum needs a key, to know which rows to add up. Give one with --key");
        }
        key.columns().stream().filter(this::names).findFirst().ifPresent(pair -> {
            throw Problem.usage(pair.source().name() + " is in the key, so it cannot be in "
                    + (summed.contains(pair) ? "--sum" : "--pair-by") + " too");
        });
    }
}
