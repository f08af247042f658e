package dev.rowcall.internal.mapping;

import static java.util.stream.Collectors.toSet;

import dev.rowcall.internal.base.Names;
import dev.rowcall.internal.base.Problem;
import dev.rowcall.internal.base.Side;
import dev.rowcall.internal.base.Sides;
import dev.rowcall.internal.catalog.Column;
import dev.rowcall.internal.catalog.Table;
import dev.rowcall.internal.option.Option;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/**
 * Finds the columns of one pair that the names in options mean. A name may start with a table's, as in
 * {@code orders.total}, and then it means nothing in other pairs.
 */
public final class ColumnNames {
    private final Sides<Table> tables;
    private final NameUse use;
    private final Predicate<String> isOwnOption;
    private final List<String> ownNames;
    private final Sides<Set<String>> foldedColumns;

    public ColumnNames(Sides<Table> tables, NameUse use) {
        this(tables, use, flag -> false);
    }

    public ColumnNames(Sides<Table> tables, NameUse use, MappingSpec spec) {
        this(tables, use, spec::isOwn);
    }

    private ColumnNames(Sides<Table> tables, NameUse use, Predicate<String> isOwnOption) {
        this.isOwnOption = isOwnOption;
        this.tables = tables;
        this.use = use;
        this.ownNames = NameUse.foldedNames(tables.map(Table::name)).toList();
        this.foldedColumns = tables.map(
                table -> table.columnNames().stream().map(Names::fold).collect(Collectors.toSet()));
    }

    /** Of the columns given to an option that takes one for a pair: the pair's own, or else that for all. The last given wins. */
    public static Optional<String> forPair(List<String> typed, Sides<Table> tables) {
        Set<String> own = NameUse.foldedNames(tables.map(Table::name)).collect(toSet());
        Predicate<String> isColumn = name -> tables.either(
                table -> !Names.find(name, table.columns(), Column::name).isEmpty());
        return typed.stream()
                .filter(name -> !isColumn.test(name)
                        && NameUse.qualifier(name).filter(own::contains).isPresent())
                .reduce((earlier, later) -> later)
                .or(() -> typed.stream()
                        .filter(name ->
                                isColumn.test(name) || NameUse.qualifier(name).isEmpty())
                        .reduce((earlier, later) -> later));
    }

    /** Notes those that start with a table's name, so that a slip in it is no reason to pass them over. */
    public void expectQualified(Option option, List<String> typed) {
        typed.stream().filter(name -> NameUse.qualifier(name).isPresent()).forEach(name -> {
            expect(option.flagName(), name);
            exists(name);
        });
    }

    /** One side's columns that a name or a glob means; none if it means none. */
    public List<Column> find(Side side, String typed) {
        List<Column> found = lookUp(side, typed);
        if (found.isEmpty()) {
            found = withoutOwnTable(typed).map(bare -> lookUp(side, bare)).orElse(List.of());
        }
        if (!found.isEmpty()) {
            use.found(typed);
        }
        return found;
    }

    /** The one column that a name means on a side, if it means any. */
    public Optional<Column> one(Side side, String typed) {
        List<Column> found = find(side, typed);
        if (found.size() > 1) {
            throw Problem.usage(typed + " could be any of the " + side.label() + "'s "
                    + Names.list(found.stream().map(Column::name).toList()) + ". Spell it exactly");
        }
        return found.stream().findFirst();
    }

    /** Whether a name or glob means either column of a pair. */
    public boolean means(String typed, Sides<Column> pair) {
        List<Column> inSource = find(Side.SOURCE, typed);
        return inSource.contains(pair.source())
                || ((inSource.isEmpty() || Names.isGlob(typed))
                        && find(Side.TARGET, typed).contains(pair.target()));
    }

    /** Notes that an option gave this name, so that it is an error if no pair has it. A table's own option fails only that table. */
    public void expect(String option, String typed) {
        if (!isOwnOption.test(option) || Names.isGlob(typed)) {
            use.expected(option, typed, listing());
        } else if (!exists(typed)) {
            throw Problem.usage(option + " names " + typed + ", but there is no such column. " + listing());
        }
    }

    boolean exists(String typed) {
        return Arrays.stream(Side.values()).anyMatch(side -> !find(side, typed).isEmpty());
    }

    /** Whether the name starts with that of a table in another pair. */
    public boolean isForAnotherPair(String typed) {
        return use.isQualified(typed)
                && withoutOwnTable(typed).isEmpty()
                && Arrays.stream(Side.values())
                        .allMatch(side -> lookUp(side, typed).isEmpty());
    }

    /** Whether the name starts with that of one of this pair's tables. */
    boolean isForThisPair(String typed) {
        return withoutOwnTable(typed).isPresent()
                && Arrays.stream(Side.values())
                        .allMatch(side -> lookUp(side, typed).isEmpty());
    }

    /** The names in a list. A table's name holds for those after it too, as in {@code daily.d,status}. */
    List<String> listed(List<List<String>> lists) {
        List<String> names = new ArrayList<>();
        for (List<String> list : lists) {
            String table = "";
            for (String typed : list) {
                boolean qualified = isForThisPair(typed) || isForAnotherPair(typed);
                table = qualified ? typed.substring(0, typed.lastIndexOf('.') + 1) : table;
                names.add(qualified || NameUse.qualifier(typed).isPresent() ? typed : table + typed);
            }
        }
        return names;
    }

    public String listing() {
        return "The source has: " + Names.list(tables.source().columnNames()) + ". The target has: "
                + Names.list(tables.target().columnNames());
    }

    private List<Column> lookUp(Side side, String name) {
        List<Column> columns = tables.get(side).columns();
        // With many tables, nearly every name is another pair's.
        List<Column> named = foldedColumns.get(side).contains(Names.fold(name))
                ? Names.find(name, columns, Column::name)
                : List.of();
        return named.isEmpty() && Names.isGlob(name)
                ? columns.stream()
                        .filter(column -> Names.matchesGlob(name, column.name()))
                        .toList()
                : named;
    }

    private Optional<String> withoutOwnTable(String typed) {
        return NameUse.qualifier(typed)
                .filter(ownNames::contains)
                .map(table -> typed.substring(typed.lastIndexOf('.') + 1));
    }
}
