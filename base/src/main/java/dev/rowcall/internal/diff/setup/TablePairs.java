package dev.rowcall.internal.diff.setup;

import static java.util.stream.Collectors.toSet;

import dev.rowcall.internal.base.Names;
import dev.rowcall.internal.base.Parallel;
import dev.rowcall.internal.base.Problem;
import dev.rowcall.internal.base.Side;
import dev.rowcall.internal.base.Sides;
import dev.rowcall.internal.catalog.TableName;
import dev.rowcall.internal.diff.spec.PairSpec;
import dev.rowcall.internal.mapping.Pairings;
import dev.rowcall.internal.mapping.TableMapper;
import dev.rowcall.internal.mapping.TableMapping;
import dev.rowcall.internal.result.Unmapped;
import dev.rowcall.internal.source.Source;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Which tables of two places are compared with which, before any of them is described.
 *
 * @param lost those that a project's entry names, and that cannot be found
 * @param partnerless the labels of the tables and views in scope that pair with nothing
 * @param leftOut phrases for the tables that are not compared
 */
public record TablePairs(
        Sides<List<TableName>> tables,
        List<Candidate> candidates,
        List<Lost> lost,
        Sides<Set<String>> partnerless,
        Unmapped missing,
        List<String> leftOut) {

    /** Two tables, and the settings that hold for them. */
    public record Candidate(Sides<TableName> names, PairSpec settings) {}

    /** As they were typed. */
    public record Lost(Sides<String> names, Problem problem) {}

    /** A table that a later group names is compared with that group's settings alone. */
    public static TablePairs of(
            Sides<Source> sources, List<PairSpec> groups, boolean firstIsCommon, boolean mayBeEmpty) {
        Sides<List<TableName>> tables = Parallel.onBothSides(
                side -> groups.stream().allMatch(group -> group.query(side).isPresent())
                        ? List.of()
                        : SchemaScope.tables(
                                sources.get(side), side, groups.get(0).options()),
                () -> {});
        List<Candidate> common = new ArrayList<>();
        List<Candidate> own = new ArrayList<>();
        List<Lost> lost = new ArrayList<>();
        Sides<Set<String>> unmapped = Sides.of(side -> new LinkedHashSet<>());
        HiddenTables hidden = new HiddenTables(sources);
        for (int group = 0; group < groups.size(); group++) {
            PairSpec settings = groups.get(group);
            boolean isCommon = group == 0 && firstIsCommon;
            boolean betweenLists = isBetweenLists(sources, settings);
            if (betweenLists && !mayBeEmpty) {
                hidden.checkScope(settings);
            }
            TableMapping mapping;
            try {
                mapping = mapper(sources, tables, settings)
                        .map(
                                isCommon
                                        ? (mayBeEmpty || groups.size() > 1 || settings.comparesStructure())
                                        : (groups.size() > 1 && betweenLists));
            } catch (Problem e) {
                if (groups.size() == 1 || isCommon) {
                    throw e;
                }
                lost.add(new Lost(namesIn(settings, tables), e));
                continue;
            }
            mapping.pairs().forEach(names -> (isCommon ? common : own).add(new Candidate(names, settings)));
            for (Side side : Side.values()) {
                unmapped.get(side)
                        .addAll(hidden.surelyLacking(
                                side.other(), mapping.unmapped().on(side), settings));
            }
        }
        for (Sides<String> taken : Stream.concat(
                        own.stream().map(candidate -> candidate.names.map(TableName::label)),
                        lost.stream().map(Lost::names))
                .toList()) {
            common.removeIf(other -> other.names.source().label().equals(taken.source()));
            Arrays.stream(Side.values()).forEach(side -> unmapped.get(side).remove(taken.get(side)));
        }
        common.addAll(own);
        UnpairedTables unpaired =
                new UnpairedTables(tables, common.stream().map(Candidate::names).toList());
        Set<String> named = groups.stream()
                .flatMap(group -> group.mapping().tables().stream())
                .map(Names::fold)
                .collect(toSet());
        Unmapped lacking = unpaired.missing(
                unmapped,
                table -> Stream.of(table.name(), table.qualified())
                        .map(Names::fold)
                        .anyMatch(named::contains));
        boolean commonOnly = groups.get(0).mapping().commonTables();
        Unmapped missing = commonOnly ? Unmapped.NONE : lacking;
        Stream<String> oneSided = Stream.of(Side.values())
                .filter(side -> commonOnly && !lacking.on(side).isEmpty())
                .map(side -> "what only the " + side.label() + " has: " + String.join(", ", lacking.on(side)));
        return new TablePairs(
                tables,
                common.stream()
                        .map(candidate ->
                                new Candidate(unpaired.withoutPairedDescendants(candidate.names), candidate.settings))
                        .toList(),
                lost,
                commonOnly ? Sides.of(side -> Set.of()) : unmapped,
                missing,
                Stream.of(
                                oneSided,
                                unpaired
                                        .leftOut(
                                                lacking,
                                                groups.stream().anyMatch(group -> isBetweenLists(sources, group)))
                                        .stream(),
                                hidden.leftOut().stream())
                        .flatMap(Function.identity())
                        .toList());
    }

    /** Whether the options ask for all that the two databases hold. */
    public static boolean coversAll(PairSpec common) {
        List<String> tables = common.mapping().tables();
        return (tables.isEmpty() || tables.contains("*"))
                && !common.mapping().commonTables()
                && !SchemaScope.isGiven(common.options());
    }

    /** The first that one group pairs. */
    public static Candidate first(Sides<Source> sources, PairSpec settings) {
        return new Candidate(
                mapper(
                                sources,
                                Sides.of(side -> settings.query(side).isPresent()
                                        ? List.of()
                                        : SchemaScope.tables(sources.get(side), side, settings.options())),
                                settings)
                        .map(false)
                        .pairs()
                        .get(0),
                settings);
    }

    public static TablePairs only(List<Candidate> candidates) {
        return new TablePairs(
                Sides.of(side -> List.of()),
                candidates,
                List.of(),
                Sides.of(side -> Set.of()),
                Unmapped.NONE,
                List.of());
    }

    /** The tables that the other side lacks, and the views. */
    public List<TableName> unpaired(Side side) {
        return tables.get(side).stream()
                .filter(table -> missing.on(side).contains(table.label())
                        || (table.sort() != TableName.Sort.TABLE
                                && partnerless.get(side).contains(table.label())))
                .toList();
    }

    private static Sides<String> namesIn(PairSpec settings, Sides<List<TableName>> tables) {
        String typed = String.join(", ", settings.mapping().tables());
        return Pairings.halves(
                        typed,
                        (side, name) -> !Names.find(name, tables.get(side), TableName::label)
                                .isEmpty())
                .orElse(new Sides<>(typed, typed));
    }

    /** Against one file or query, the other side's further tables are beside the point. */
    private static boolean isBetweenLists(Sides<Source> sources, PairSpec settings) {
        return Arrays.stream(Side.values())
                .noneMatch(side -> settings.query(side).isPresent()
                        || sources.get(side).origin().singleTable());
    }

    /** Between two queries, {@code --table} has no table to choose, and gives the pair its name. */
    private static TableMapper mapper(Sides<Source> sources, Sides<List<TableName>> tables, PairSpec settings) {
        Sides<Boolean> queried = Sides.of(side -> settings.query(side).isPresent());
        String name = settings.mapping().tables().stream()
                .findFirst()
                .filter(unused -> queried.both(is -> is))
                .orElse("query");
        return new TableMapper(
                Sides.of(side -> queried.get(side) || sources.get(side).origin().singleTable()),
                Sides.of(side -> queried.get(side) ? List.of(TableName.bare(name)) : tables.get(side)),
                settings.mapping());
    }
}
