package dev.rowcall.internal.mapping;

import dev.rowcall.internal.base.Names;
import dev.rowcall.internal.base.Problem;
import dev.rowcall.internal.base.Side;
import dev.rowcall.internal.base.Sides;
import dev.rowcall.internal.catalog.Column;
import dev.rowcall.internal.catalog.Table;
import dev.rowcall.internal.option.DiffOptions;
import dev.rowcall.internal.option.Option;
import dev.rowcall.internal.result.Unmapped;
import dev.rowcall.internal.source.Visibility;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Pairs the columns of two tables, leaves out those that the user did, and picks the key. */
public final class ColumnMapper {
    private static final String TIE_ADVICE = "Choose with --map SOURCE_COL=TARGET_COL";

    private final Sides<Table> tables;

    private final MappingSpec spec;
    private final ColumnNames names;
    private final List<String> notes = new ArrayList<>();

    public ColumnMapper(Sides<Table> tables, MappingSpec spec, ColumnNames names) {
        this.tables = tables;
        this.spec = spec;
        this.names = names;
    }

    /** The test says which columns may still be taken for an evident key. */
    public PairMapping map(Predicate<Sides<Column>> mayBeKey) {
        GivenPairs given = new GivenPairs(spec, names);
        Matching<Column> matching = given.match(tables, this::pairTheRest);
        notes.addAll(given.notes());
        List<Sides<Column>> mapped = matching.pairs().stream()
                .sorted(Comparator.comparing(pair -> tables.source().columns().indexOf(pair.source())))
                .toList();
        HiddenColumns hidden = new HiddenColumns(tables, spec.visibility());
        if (spec.visibility() == Visibility.VISIBLE_PART) {
            hidden.checkAnyReadable();
        }
        Sides<Set<Column>> excluded = Sides.of(this::excluded);
        Arrays.stream(Side.values())
                .forEach(side -> excluded.get(side)
                        .addAll(hidden.toLeaveOut(side, matching.left().get(side))));
        Sides<Set<Column>> chosen = Sides.of(side -> named(DiffOptions.COLUMNS, spec.columns(), side));
        Reconciling reconciling = Reconciling.of(spec, names, mapped);
        // Beside a sum, no other column has one value for a key.
        boolean all = chosen.both(Set::isEmpty) && reconciling.summed().isEmpty();
        chosen.forEach(
                columns -> columns.removeIf(column -> !reconciling.summed().isEmpty()));
        List<Sides<Column>> allowed =
                mapped.stream().filter(pair -> !isIn(excluded, pair)).toList();
        List<Sides<Column>> wanted = mapped.stream()
                .filter(pair -> reconciling.names(pair) || (allowed.contains(pair) && (all || isIn(chosen, pair))))
                .toList();
        // Two books' own numbers for their rows have nothing to do with one another.
        KeyChoice key = KeyChoice.given(spec.key(), names, mapped)
                .or(() -> reconciling.pairedBy().isEmpty()
                        ? KeyChoice.declared(tables, allowed)
                        : Optional.of(new KeyChoice(List.of(), "none was given, so rows pair by --pair-by")))
                .or(() -> evident(reconciling.isNone() ? wanted : List.of(), mayBeKey))
                .orElseGet(() -> fallback(allowed));
        reconciling.check(key);
        if (wanted.isEmpty() && key.columns().isEmpty()) {
            throw Problem.usage("No column of the source pairs with one of the target. " + names.listing()
                    + ". Pair them with --map or --by-position");
        }
        Sides<List<String>> unmapped = Sides.of(side -> matching.left().get(side).stream()
                .filter(column -> !excluded.get(side).contains(column)
                        && (all || chosen.get(side).contains(column))
                        && !isVersion(side, column))
                .map(Column::name)
                .toList());
        List<Sides<Column>> values =
                wanted.stream().filter(pair -> !key.columns().contains(pair)).toList();
        Set<Sides<Column>> compared =
                Stream.concat(key.columns().stream(), values.stream()).collect(Collectors.toSet());
        List<Sides<Column>> skipped =
                mapped.stream().filter(pair -> !compared.contains(pair)).toList();
        Stream.concat(
                        skipped.stream().map(Sides::source),
                        Stream.of(Side.values()).flatMap(side -> matching.left().get(side).stream()))
                .filter(column ->
                        !excluded.either(columns -> columns.contains(column)) && reconciling.ignoresCurrency(column))
                .forEach(
                        column -> notes.add(
                                column.name()
                                        + " is not compared, so amounts in different currencies may have been added up. Put it into --key"));
        List<String> leftOut = Stream.concat(
                        skipped.stream().map(pair -> pair.source().name()),
                        Arrays.stream(Side.values())
                                .flatMap(side -> matching.left().get(side).stream()
                                        .filter(column -> !isVersion(side, column))
                                        .map(Column::name)
                                        .filter(name -> !unmapped.get(side).contains(name))))
                .toList();
        return new PairMapping(
                tables,
                key,
                values,
                skipped.stream()
                        .filter(pair -> !pair.either(column -> column.is(Column.Trait.UNREADABLE)))
                        .toList(),
                new Unmapped(
                        Stream.concat(
                                        unmapped.source().stream(),
                                        given.lost().stream()
                                                .filter(name -> !names.listed(spec.excluded())
                                                        .contains(name)))
                                .toList(),
                        unmapped.target()),
                Stream.concat(
                                leftOut.isEmpty() ? Stream.empty() : Stream.of(Names.the("column", leftOut)),
                                hidden.leftOut().stream())
                        .toList(),
                notes.stream().distinct().toList(),
                reconciling);
    }

    /** Whether {@code --columns} names each column that is to be compared. */
    public boolean namesEveryColumn() {
        List<String> listed = names.listed(spec.columns()).stream()
                .filter(typed -> !names.isForAnotherPair(typed))
                .toList();
        return listed.stream().noneMatch(Names::isGlob)
                && Arrays.stream(Side.values())
                        .anyMatch(side -> !named(DiffOptions.COLUMNS, spec.columns(), side)
                                .isEmpty());
    }

    /** A query's rows could change if it were run again, and {@code --latest} would repeat the key on purpose. */
    private Optional<KeyChoice> evident(List<Sides<Column>> wanted, Predicate<Sides<Column>> mayBeKey) {
        boolean open = !tables.either(table -> table.form() == Table.Form.QUERY)
                && spec.fallback().isEmpty()
                && Sides.of(side -> spec.latestIn(side, tables)).both(Optional::isEmpty);
        return EvidentKeys.among(open ? wanted : List.of(), tables).stream()
                .filter(mayBeKey)
                .findFirst()
                .map(pair -> new KeyChoice(List.of(pair), EvidentKeys.REASON));
    }

    private Matching<Column> pairTheRest(Matching<Column> explicit) {
        if (spec.byPosition()
                || tables.either(
                        table -> table.columns().stream().anyMatch(column -> column.is(Column.Trait.UNNAMED)))) {
            return explicit.byPosition();
        }
        Matching<Column> byName = explicit.byName(Column::name, spec.exactNames(), TIE_ADVICE);
        boolean sameWidth =
                explicit.left().source().size() == explicit.left().target().size();
        if (tables.either(table -> table.form() == Table.Form.QUERY)
                && sameWidth
                && !byName.left().source().isEmpty()) {
            notes.add("columns were paired by position, since their names do not all match");
            return explicit.byPosition();
        }
        return byName;
    }

    private Set<Column> excluded(Side side) {
        Set<Column> excluded = named(DiffOptions.EXCLUDE, spec.excluded(), side);
        for (Column.Trait trait : spec.excludedGroups()) {
            tables.get(side).columns().stream()
                    .filter(column -> column.is(trait))
                    .forEach(excluded::add);
        }
        return excluded;
    }

    private Set<Column> named(Option option, List<List<String>> lists, Side side) {
        Set<Column> columns = new HashSet<>();
        for (String typed : names.listed(lists)) {
            // What is gone needs no leaving out, and a slip here can only have more compared.
            if (option.equals(DiffOptions.EXCLUDE)
                    && spec.isOwn(option.flagName())
                    && !Names.isGlob(typed)
                    && !names.exists(typed)) {
                notes.add("--exclude names " + typed + ", but there is no such column");
            } else {
                names.expect(option.flagName(), typed);
            }
            columns.addAll(names.find(side, typed));
        }
        return columns;
    }

    /** The column that orders an append-mode table is not expected on the other side. */
    private boolean isVersion(Side side, Column column) {
        return spec.latestIn(side, tables)
                .filter(typed -> names.find(side, typed).contains(column))
                .isPresent();
    }

    private static boolean isIn(Sides<Set<Column>> columns, Sides<Column> pair) {
        return columns.source().contains(pair.source()) || columns.target().contains(pair.target());
    }

    private KeyChoice fallback(List<Sides<Column>> allowed) {
        if (spec.fallsBackTo(KeyChoice.Fallback.FIRST_COLUMN) && !allowed.isEmpty()) {
            return new KeyChoice(List.of(allowed.get(0)), "the first column");
        }
        return new KeyChoice(List.of(), "neither side declares one");
    }
}
