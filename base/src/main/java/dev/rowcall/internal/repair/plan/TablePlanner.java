package dev.rowcall.internal.repair.plan;

import static java.util.Objects.requireNonNull;

import dev.rowcall.internal.base.Jdbc;
import dev.rowcall.internal.base.Labels;
import dev.rowcall.internal.base.Names;
import dev.rowcall.internal.base.Problem;
import dev.rowcall.internal.base.Resources;
import dev.rowcall.internal.base.Side;
import dev.rowcall.internal.base.Sql;
import dev.rowcall.internal.base.Words;
import dev.rowcall.internal.catalog.Column;
import dev.rowcall.internal.diff.spec.DiffMethod;
import dev.rowcall.internal.option.DiffOptions;
import dev.rowcall.internal.option.Options;
import dev.rowcall.internal.repair.convert.RowChangeReader;
import dev.rowcall.internal.repair.model.ChangeCounts;
import dev.rowcall.internal.repair.model.Obstacles;
import dev.rowcall.internal.repair.model.PairRequest;
import dev.rowcall.internal.repair.model.RepairedDatabase;
import dev.rowcall.internal.repair.model.RowAction;
import dev.rowcall.internal.repair.model.TablePlan;
import dev.rowcall.internal.repair.model.TargetColumn;
import dev.rowcall.internal.result.ColumnSummary;
import dev.rowcall.internal.result.PairDetails;
import dev.rowcall.internal.result.PairSummary;
import dev.rowcall.internal.result.ResultFile;
import dev.rowcall.internal.result.StoredColumn;
import dev.rowcall.internal.source.repair.DirectRepairs;
import dev.rowcall.internal.source.repair.RepairField;
import dev.rowcall.internal.source.repair.RepairSchema;
import dev.rowcall.internal.value.Family;
import dev.rowcall.internal.value.Kind;
import dev.rowcall.internal.value.Notation;
import java.sql.ResultSet;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Fits one pair of the result to its table as that is now. */
record TablePlanner(
        ResultFile result,
        PairSummary pair,
        PairRequest request,
        RepairedDatabase destination,
        RepairSchema layout,
        Set<String> redefined,
        Obstacles obstacles,
        Resources resources) {
    /** The receiver is told what is left alone. */
    public TablePlan plan(Consumer<String> leftAlone) {
        layout.obstacle().ifPresent(this::refuse);
        if (details().keyWidth() == 0 && destination.sql() instanceof DirectRepairs) {
            refuse("in this engine, a repair finds its rows by their key. Compare again with --key");
        }
        List<StoredColumn> stored = result.withReadings(details()).columns();
        List<TargetColumn> columns = IntStream.range(0, stored.size())
                .mapToObj(i -> column(i, stored.get(i)))
                .toList();
        Set<String> differing = pair.columns().stream()
                .filter(column -> column.different() > 0)
                .map(ColumnSummary::source)
                .collect(Collectors.toSet());
        Map<Boolean, List<TargetColumn>> byGenerated = columns.stream()
                .filter(column -> differing.contains(stored.get(column.index()).name()))
                .collect(Collectors.partitioningBy(TargetColumn::isGenerated));
        List<TargetColumn> generated = requireNonNull(byGenerated.get(true));
        List<TargetColumn> updated = requireNonNull(byGenerated.get(false));

        RowChangeReader changes =
                new RowChangeReader(result, details(), request, destination, layout, columns, obstacles, resources);
        obstacles.addSurvey(changes::misfits);
        ChangeCounts selected = Arrays.stream(RowAction.values())
                .filter(action -> request.classes().contains(request.classOf(action)))
                .map(action -> ChangeCounts.of(action, pair.counts().of(request.classOf(action))))
                .reduce(ChangeCounts.NONE, ChangeCounts::plus);
        boolean filtered = request.where().isPresent();
        ChangeCounts tally = filtered || !generated.isEmpty() ? changes.count() : selected;
        if (tally.total() < selected.total()) {
            leftAlone.accept(Words.count(selected.total() - tally.total(), "row") + " that "
                    + (!filtered
                            ? ""
                            : (request.spec().picks().isEmpty() ? "--where" : "the selection") + " leaves out"
                                    + (generated.isEmpty() ? "" : " or that "))
                    + (generated.isEmpty()
                            ? ""
                            : "differ only in the generated "
                                    + names(generated.stream().map(TargetColumn::column))));
        }
        checkWholeRows(columns, tally);
        if (tally.updates() > 0 && updated.stream().anyMatch(column -> column.is(RepairField.Trait.NEVER_UPDATED))) {
            refuse("the database lets no update set "
                    + names(updated.stream()
                            .filter(column -> column.is(RepairField.Trait.NEVER_UPDATED))
                            .map(TargetColumn::column))
                    + ". Compare again with it as the --key, or in --exclude");
        }
        return new TablePlan(
                layout,
                columns,
                tally,
                updated.stream().map(TargetColumn::index).collect(Collectors.toSet()),
                tally.total() == 0
                        ? List.of()
                        : Stream.concat(layout.table().heirs().conditions().stream(), scope(columns).stream())
                                .toList(),
                request.side() == Side.TARGET
                        ? pair.counts().targetRows()
                        : pair.counts().sourceRows(),
                request.undoable() ? TablePlan.Purpose.UNDOABLE_REPAIR : TablePlan.Purpose.REPAIR,
                changes::forEach);
    }

    private PairDetails details() {
        return requireNonNull(pair.details());
    }

    private TargetColumn column(int index, StoredColumn stored) {
        StoredColumn.Declared then = stored.declared().get(request.side());
        Column now = layout.table().columns().stream()
                .filter(column -> column.name().equals(then.name()))
                .findFirst()
                .orElseThrow(() -> refusal("it no longer has the column " + then.name() + ". Compare again"));
        if (!details().holdsReadings() && wasMisread(stored, now)) {
            throw refusal("the result is from a release that read " + then.name() + " in another way. Compare again");
        }
        if (now.family() != then.family() && !redefined.contains(now.name())) {
            throw refusal("its column " + then.name() + " was " + then.type() + " when it was compared, and is "
                    + now.declared() + " now. Compare again");
        }
        return new TargetColumn(index, now, layout.field(now.name()), stored.role(), stored.comparer());
    }

    /** Format 1 took the text of unknown types, and of bits, for numbers, and a large object for its number. */
    private boolean wasMisread(StoredColumn stored, Column now) {
        return stored.declared()
                        .either(side -> side.type().equals("oid")
                                || (side.family() == Family.OTHER && stored.kind() != Kind.TEXT))
                || (now.notation() instanceof Notation.BitField
                        && stored.declared()
                                .get(request.side().other())
                                .family()
                                .isTextual());
    }

    /** The result may lack columns that an insert needs, or that would bring a deleted row back. */
    private void checkWholeRows(List<TargetColumn> columns, ChangeCounts tally) {
        List<Column> held = columns.stream().map(TargetColumn::column).toList();
        List<Column> lacking = layout.table().columns().stream()
                .filter(column -> !held.contains(column) && !column.is(Column.Trait.COMPUTED))
                .toList();
        List<Column> required = lacking.stream()
                .filter(column -> column.is(Column.Trait.NOT_NULL)
                        && !layout.field(column.name()).traits().contains(RepairField.Trait.HAS_DEFAULT))
                .toList();
        boolean keysOnly =
                Labels.of(DiffMethod.KEY).equals(pair.method()) && details().keyWidth() > 0;
        if (tally.inserts() > 0 && keysOnly && !lacking.isEmpty()) {
            refuse(
                    "a result of --method key holds only keys, so it cannot supply missing rows. Compare again with another method, or add "
                            + request.without(RowAction.INSERT));
        }
        if (tally.inserts() > 0 && !keysOnly && !required.isEmpty()) {
            refuse("an insert needs a value for " + names(required.stream())
                    + " (NOT NULL, no default), and the "
                    + request.side().other().label() + " has none. Give it a default, pair it with --map, or add "
                    + request.without(RowAction.INSERT));
        }
        if (tally.deletes() > 0 && request.undoable() && !lacking.isEmpty()) {
            refuse("--undo could not bring deleted rows back whole, since the result does not hold "
                    + names(lacking.stream()) + ". Leave out --undo, or add " + request.without(RowAction.DELETE));
        }
    }

    /** A unique key finds its row wherever that is. A key that met a shared filter on one side was also sought outside it. */
    private List<String> scope(List<TargetColumn> columns) {
        Options compared = request.compared();
        List<Column> key = columns.stream()
                .filter(TargetColumn::isKey)
                .map(TargetColumn::column)
                .toList();
        if (!key.isEmpty() && layout.table().provesUnique(key)) {
            return List.of();
        }
        if (key.isEmpty()
                && compared.has(compared.form(DiffOptions.TIME_COLUMN, request.side()))
                && Stream.of(DiffOptions.SINCE, DiffOptions.UNTIL)
                        .anyMatch(option -> compared.has(compared.form(option, request.side())))) {
            throw refusal(
                    "with no key, the rows within --since and --until cannot be counted again. Compare with --key, or give the interval as --where");
        }
        List<String> conditions = Stream.of(
                        compared.one(DiffOptions.WHERE.on(request.side())),
                        compared.one(DiffOptions.WHERE).filter(shared -> key.isEmpty()))
                .flatMap(Optional::stream)
                .toList();
        if (conditions.stream().anyMatch(condition -> condition.contains(";") || condition.contains("\\"))) {
            throw refusal(
                    "the comparison's --where holds a semicolon or a backslash, which a client could read as a command. Compare again with a unique key, or without them");
        }
        for (String condition : conditions) {
            destination
                    .target()
                    .inquire(
                            "run the comparison's --where on",
                            connection -> Jdbc.withResult(
                                    connection,
                                    "SELECT 1 FROM " + layout.relation() + " WHERE 1 = 0 AND " + Sql.enclose(condition),
                                    ResultSet::next));
        }
        return conditions.stream().map(Sql::enclose).toList();
    }

    private static String names(Stream<Column> columns) {
        List<String> names = columns.map(Column::name).toList();
        return (names.size() == 1 ? "column " : "columns ") + Names.list(names);
    }

    /** For an obstacle past which planning can go on. */
    private void refuse(String reason) {
        obstacles.add(Problem.describe(refusal(reason)));
    }

    private Problem refusal(String reason) {
        return Problem.data("Cannot repair " + layout.table().name().label() + ": " + reason);
    }
}
