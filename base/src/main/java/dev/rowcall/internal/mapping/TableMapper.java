package dev.rowcall.internal.mapping;

import dev.rowcall.internal.base.Names;
import dev.rowcall.internal.base.Problem;
import dev.rowcall.internal.base.Side;
import dev.rowcall.internal.base.Sides;
import dev.rowcall.internal.catalog.TableName;
import dev.rowcall.internal.result.Unmapped;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Pairs the tables of two places. */
public final class TableMapper {
    private static final String TIE_ADVICE = "Choose with --table SOURCE_NAME=TARGET_NAME, or --exclude-table";

    private final Sides<Boolean> single;
    private final Sides<List<TableName>> tables;
    private final MappingSpec spec;
    private final Set<String> excludedViews;

    /** A side is {@code single} if it is a table in itself, as a CSV file or a query is. */
    public TableMapper(Sides<Boolean> single, Sides<List<TableName>> tables, MappingSpec spec) {
        this.single = single;
        this.tables = tables;
        this.spec = spec;
        this.excludedViews = Stream.concat(tables.source().stream(), tables.target().stream())
                .filter(table -> table.sort() != TableName.Sort.TABLE && spec.excludesViews())
                .map(table -> Names.fold(table.label()))
                .collect(Collectors.toSet());
    }

    /** Finding no pair is an error, unless {@code othersFollow}: later options, or the user, may still pair some. */
    public TableMapping map(boolean othersFollow) {
        Matching<TableName> matching =
                single.source() || single.target() ? againstSingleTable(othersFollow) : betweenDatabases();
        if (matching.pairs().isEmpty() && !othersFollow) {
            throw Problem.usage("No table of the source pairs with one of the target, so there is nothing to compare. "
                    + listing() + ". Pair them with --table SOURCE_NAME=TARGET_NAME");
        }
        Sides<List<String>> left = matching.left()
                .map(names -> names.stream().map(TableName::label).toList());
        List<Sides<TableName>> pairs = matching.pairs().stream()
                .sorted(Comparator.comparing(pair -> pair.source().label()))
                .toList();
        return new TableMapping(pairs, new Unmapped(left.source(), left.target()));
    }

    /** One file or query stands for one table of the other side, whose other tables are beside the point. */
    private Matching<TableName> againstSingleTable(boolean othersFollow) {
        Sides<List<TableName>> scope = Sides.of(side -> {
            if (single.get(side)) {
                return tables.get(side);
            }
            List<TableName> named = spec.tables().stream()
                    .flatMap(typed -> required(side, halves(typed).get(side)).stream())
                    .distinct()
                    .toList();
            return spec.tables().isEmpty() ? listed(side) : named;
        });
        Matching<TableName> matching = pair(Matching.start(scope), true);
        if (matching.pairs().isEmpty() && !othersFollow && scope.both(names -> !names.isEmpty())) {
            throw Problem.usage("Cannot tell which table to compare with. " + listing() + ". Name one with --table");
        }
        return new Matching<>(matching.pairs(), Sides.of(side -> List.of()));
    }

    private Matching<TableName> betweenDatabases() {
        Sides<List<TableName>> listed = Sides.of(this::listed);
        boolean oneEach = !spec.commonTables()
                && Arrays.stream(Side.values())
                        .allMatch(side -> tables.get(side).stream()
                                        .filter(table -> isInScope(side, table))
                                        .count()
                                == 1);
        if (spec.tables().isEmpty() || (oneEach && namesOnlyThose(listed))) {
            return pair(Matching.start(listed), oneEach);
        }
        Sides<Set<TableName>> named = Sides.of(side -> new LinkedHashSet<>());
        List<Sides<TableName>> explicit = new ArrayList<>();
        for (String typed : spec.tables()) {
            Sides<String> halves = halves(typed);
            if (!halves.source().equals(typed)) {
                explicit.add(Sides.of(side -> one(side, halves.get(side))));
            } else if (find(Side.SOURCE, typed).isEmpty()
                    && find(Side.TARGET, typed).isEmpty()) {
                throw Problem.usage("--table " + typed + " names no table. " + listing());
            } else {
                Arrays.stream(Side.values()).forEach(side -> named.get(side).addAll(find(side, typed)));
            }
        }
        Matching<TableName> matching = Matching.start(Sides.of(side -> withNamesakes(side, named)));
        for (Sides<TableName> pair : explicit) {
            matching = matching.with(pair);
        }
        matching = pair(matching, false);
        Sides<List<TableName>> left = matching.left();
        return new Matching<>(
                matching.pairs(),
                Sides.of(side -> left.get(side).stream()
                        .filter(named.get(side)::contains)
                        .toList()));
    }

    private boolean namesOnlyThose(Sides<List<TableName>> listed) {
        return spec.tables().stream()
                .allMatch(typed -> Arrays.stream(Side.values())
                        .anyMatch(side -> find(side, typed).equals(listed.get(side))));
    }

    /** A pattern that fits only one side's spelling of a name still means the pair. */
    private List<TableName> withNamesakes(Side side, Sides<Set<TableName>> named) {
        Set<String> wanted = named.get(side.other()).stream()
                .map(table -> Names.fold(table.name()))
                .collect(Collectors.toSet());
        Set<String> own =
                named.get(side).stream().map(table -> Names.fold(table.label())).collect(Collectors.toSet());
        boolean allPaired = named.get(side.other()).stream().allMatch(table -> own.contains(Names.fold(table.label())));
        return tables.get(side).stream()
                .filter(table ->
                        named.get(side).contains(table) || (!allPaired && wanted.contains(Names.fold(table.name()))))
                .filter(table -> !isExcluded(table))
                .toList();
    }

    private Matching<TableName> pair(Matching<TableName> start, boolean whateverTheirNames) {
        if (whateverTheirNames && start.left().both(names -> names.size() == 1)) {
            return start.byPosition();
        }
        boolean exact = spec.exactNames();
        // Schemas may have been merged into one, as when moving to an engine that has none.
        return start.byName(TableName::label, exact, TIE_ADVICE)
                .whereUnique(
                        table -> exact ? table.name() : Names.fold(table.name()), pair -> pair.either(TableName::home));
    }

    private List<TableName> listed(Side side) {
        return tables.get(side).stream()
                .filter(table -> isInScope(side, table) && !isExcluded(table))
                .toList();
    }

    private boolean isInScope(Side side, TableName table) {
        return table.listed()
                || (table.standing() == TableName.Standing.IF_PAIRED
                        && tables.get(side.other()).stream()
                                .anyMatch(other -> other.standing() != TableName.Standing.UNLISTED
                                        && Names.fold(other.label()).equals(Names.fold(table.label()))));
    }

    private boolean isExcluded(TableName table) {
        return excludedViews.contains(Names.fold(table.label()))
                || spec.excludedTables().stream()
                        .anyMatch(typed -> fits(typed, table)
                                || (!Names.isGlob(typed)
                                        && !isSomeExactName(typed)
                                        && Names.fold(typed).equals(Names.fold(table.label())))
                                || isPartnerOfExcluded(typed, table));
    }

    private boolean isSomeExactName(String typed) {
        return tables.either(
                names -> names.stream().anyMatch(table -> table.label().equals(typed)));
    }

    /** Leaving out {@code order_lines} leaves out the other side's {@code OrderLines} too. */
    private boolean isPartnerOfExcluded(String typed, TableName table) {
        String folded = Names.fold(table.label());
        return tables.either(names -> !names.contains(table)
                && names.stream()
                        .anyMatch(other ->
                                fits(typed, other) && Names.fold(other.label()).equals(folded)));
    }

    private static boolean fits(String typed, TableName table) {
        if (Names.isGlob(typed)) {
            return Names.matchesGlob(typed, table.label())
                    || (typed.contains(".") && Names.matchesGlob(typed, table.qualified()));
        }
        return typed.equals(table.label()) || typed.equals(table.qualified());
    }

    private List<TableName> find(Side side, String typed) {
        List<TableName> all = tables.get(side);
        if (Names.isGlob(typed)) {
            return all.stream()
                    .filter(table -> isInScope(side, table) && fits(typed, table))
                    .toList();
        }
        return Stream.<Function<TableName, String>>of(TableName::label, TableName::qualified, TableName::name)
                .map(name -> Names.find(typed, all, name))
                .filter(found -> !found.isEmpty())
                .findFirst()
                .orElse(List.of());
    }

    private List<TableName> required(Side side, String typed) {
        List<TableName> found = find(side, typed);
        if (found.isEmpty()) {
            throw Problem.usage("The " + side.label() + " has no table " + typed + ". " + listing());
        }
        return found;
    }

    private TableName one(Side side, String typed) {
        List<TableName> found = required(side, typed);
        if (found.size() > 1) {
            throw Problem.usage(typed + " could be any of the " + side.label() + "'s "
                    + Names.list(found.stream().map(TableName::label).toList()) + ". Spell it exactly");
        }
        return found.get(0);
    }

    private Sides<String> halves(String typed) {
        return Pairings.halves(typed, (side, name) -> !find(side, name).isEmpty())
                .filter(unused -> !isSomeExactName(typed))
                .orElse(new Sides<>(typed, typed));
    }

    private String listing() {
        Sides<String> names = tables.map(all -> Names.list(
                all.stream().filter(TableName::listed).map(TableName::label).toList()));
        return "The source has: " + names.source() + ". The target has: " + names.target();
    }
}
