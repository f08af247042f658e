package dev.rowcall.internal.repair.plan;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import dev.rowcall.internal.base.Labels;
import dev.rowcall.internal.base.Names;
import dev.rowcall.internal.base.Problem;
import dev.rowcall.internal.base.Resources;
import dev.rowcall.internal.base.Side;
import dev.rowcall.internal.base.Words;
import dev.rowcall.internal.catalog.Table;
import dev.rowcall.internal.catalog.shape.ColumnShape;
import dev.rowcall.internal.option.SyncOptions;
import dev.rowcall.internal.repair.model.Alterations;
import dev.rowcall.internal.repair.model.Obstacles;
import dev.rowcall.internal.repair.model.PairRequest;
import dev.rowcall.internal.repair.model.RepairPlan;
import dev.rowcall.internal.repair.model.RepairSpec;
import dev.rowcall.internal.repair.model.RepairedDatabase;
import dev.rowcall.internal.repair.model.RowAction;
import dev.rowcall.internal.repair.model.TablePlan;
import dev.rowcall.internal.result.Counts;
import dev.rowcall.internal.result.DiffVerdict;
import dev.rowcall.internal.result.PairDetails;
import dev.rowcall.internal.result.PairSummary;
import dev.rowcall.internal.result.ResultFile;
import dev.rowcall.internal.result.RowStatus;
import dev.rowcall.internal.result.StructurePlan;
import dev.rowcall.internal.result.Summary;
import dev.rowcall.internal.source.Feed;
import dev.rowcall.internal.source.repair.RepairSchema;
import dev.rowcall.internal.source.repair.Safeguard;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;

/** Picks the pairs to repair, refuses those that cannot be, and notes what is left alone. */
public final class RepairPlanner {
    private final ResultFile result;
    private final RepairSpec spec;
    private final Supplier<RepairedDatabase> destination;
    private final Resources resources;
    private final List<String> notes = new ArrayList<>();
    private final List<String> views = new ArrayList<>();
    private final List<MassDelete> massDeletes = new ArrayList<>();
    private final Map<Feed, List<String>> fed = new LinkedHashMap<>();
    private final Obstacles obstacles = new Obstacles();
    private final StructurePlanner shapes;
    private Alterations structure = Alterations.NONE;

    /** The destination is opened only if there is something to repair. */
    public RepairPlanner(
            ResultFile result, RepairSpec spec, Supplier<RepairedDatabase> destination, Resources resources) {
        this.result = result;
        this.spec = spec;
        this.destination = destination;
        this.resources = resources;
        this.shapes = new StructurePlanner(result.summary(), spec, destination);
    }

    /** A script is read before it runs, so some things stand in the way only of a repair that is to be applied. */
    public RepairPlan plan(boolean toApply) {
        Summary summary = result.summary();
        Side side = spec.side();
        List<PairSummary> pairs = spec.select(summary.pairs(), shapes.tables()).stream()
                .filter(pair -> spec.structure() || !pair.fillsNewTable())
                .toList();
        structure = shapes.plan(pairs, obstacles, notes);
        obstacles.refuseIfAny();
        List<TablePlan> tables = new ArrayList<>();
        for (PairSummary pair : pairs) {
            refusal(pair)
                    .ifPresentOrElse(
                            reason -> obstacles.add("Cannot repair " + label(pair) + ": " + reason
                                    + (pairs.size() > 1
                                            ? ". To repair the others, add --exclude-table " + label(pair)
                                            : "")),
                            () -> plan(pair).ifPresent(tables::add));
        }
        refuseReplicas();
        boolean changes = !tables.isEmpty() || !structure.changes().isEmpty();
        if (toApply && changes) {
            refuseUnconfirmed();
        }
        if (!structure.transactional()) {
            // A value that does not fit would otherwise show only once the first statements stand.
            obstacles.survey();
        }
        obstacles.refuseIfAny();
        if (!changes && !views.isEmpty()) {
            throw Problem.unsupported("Cannot repair " + Names.list(views)
                    + ": a view holds no rows of its own. Compare the tables behind it");
        }
        if (tables.stream().map(table -> table.layout().relation()).distinct().count() < tables.size()) {
            throw Problem.usage("The result pairs one table of the " + side.label()
                    + " with several others. Choose one pair with --table");
        }
        List<String> missing = side == Side.TARGET
                ? summary.unmapped().source()
                : summary.unmapped().target();
        if (!missing.isEmpty() && !spec.structure()) {
            notes.add("Left alone: the " + side.label() + " has no table for " + Names.list(missing) + "."
                    + (side == Side.TARGET && summary.structure() == null
                            ? " To have it made, compare and repair with --structure."
                            : ""));
        }
        if (!tables.isEmpty() && !destination.get().isAtomic()) {
            notes.add(
                    "This engine has no transaction over several statements. Every row is checked first, but a failure after that leaves the repair half made.");
        }
        String place = !changes
                ? summary.origin(side).label()
                : destination.get().source().origin().label();
        return new RepairPlan(
                "Repairs " + place + " from " + summary.origin(side.other()).label() + ", as compared at "
                        + summary.started() + ".",
                place,
                side,
                tables,
                structure,
                spec.disabled(),
                List.copyOf(notes));
    }

    private void refuseReplicas() {
        fed.forEach((feed, tables) -> {
            String fact = Names.list(tables) + ": " + feed.name() + " is still filling "
                    + (tables.size() == 1 ? "it" : "them")
                    + (feed.state() == Feed.State.STOPPED ? ", though it is stopped now" : "");
            if (spec.allowsReplica()) {
                notes.add("Repaired under replication, " + fact + ".");
            } else {
                obstacles.add("Cannot repair " + fact
                        + ". A change that is on its way would clash with the repair, and stop the replication."
                        + " For differences that have outlasted its lag, as diff --recheck-after and watch tell, add "
                        + SyncOptions.ALLOW_REPLICA.flagName() + ". If it is no longer wanted, " + feed.wayOut());
            }
        });
    }

    private void refuseUnconfirmed() {
        if (!massDeletes.isEmpty() && !spec.allowsMassDelete()) {
            obstacles.add("Nothing was changed, since the repair would delete "
                    + massDeletes.stream().map(MassDelete::describe).collect(joining(", and ")) + ". Check that the "
                    + spec.side().other().label() + " is the right one, and whole. If it is, add "
                    + SyncOptions.ALLOW_MASS_DELETE.flagName());
        }
        if (!spec.allowsUntestedEngine() && !destination.get().isTested()) {
            obstacles.add("Nothing was changed, since Rowcall's repairs have never run on a real "
                    + destination.get().source().origin().engine() + " server. Write the script and read it, or add "
                    + SyncOptions.ALLOW_UNTESTED_ENGINE.flagName());
        }
    }

    /** Known once the repair is planned. */
    public List<MassDelete> massDeletes() {
        return List.copyOf(massDeletes);
    }

    private String label(PairSummary pair) {
        return spec.side() == Side.TARGET ? pair.target() : pair.source();
    }

    private Optional<String> refusal(PairSummary pair) {
        PairDetails details = pair.details();
        if (pair.verdict() == DiffVerdict.HALTED) {
            return Optional.of(
                    "its comparison was halted, so the result holds only some of the differences. Compare again without --halt-after");
        }
        if (details == null) {
            return pair.verdict() == DiffVerdict.ERROR
                    ? Optional.of("its comparison failed (" + pair.error() + ")")
                    : Optional.empty();
        }
        if (details.reconciledBy() != null) {
            return Optional.of(
                    "it was reconciled with --" + details.reconciledBy()
                            + ", so its rows are sums, guessed pairs or corrected keys, and none says what a row of the table should be");
        }
        String side = "the " + spec.side().label();
        boolean otherIsTable = details.forms().get(spec.side().other()) == Table.Form.TABLE;
        String otherWay = !otherIsTable
                ? ""
                : spec.side() == Side.TARGET
                        ? ". To repair the source, add --reverse"
                        : ". To repair the target, leave out --reverse";
        return Optional.ofNullable(
                switch (details.forms().get(spec.side())) {
                    case FILE -> side + " is a file, and only a database can be repaired" + otherWay;
                    case QUERY -> side + " is a query, so there is no table to write to" + otherWay;
                    case LATEST ->
                        side
                                + " was read with --latest, and changing one version of a row would bring an older one to light"
                                + otherWay;
                    case TABLE, LOOSE_TABLE, VIEW, PLANNED -> null;
                });
    }

    private Optional<TablePlan> plan(PairSummary pair) {
        PairDetails details = pair.details();
        if (details == null) {
            leave(pair, "the table, which was not compared");
            return Optional.empty();
        }
        PairRequest own = PairRequest.of(spec, details);
        noteSetApart(pair, own.classes());
        if (own.classes().stream().allMatch(rowClass -> pair.counts().of(rowClass) == 0)) {
            return Optional.empty();
        }
        RepairedDatabase opened = destination.get();
        try {
            return plan(pair, details, own, opened);
        } catch (Problem obstacle) {
            resources.cancellation().check();
            obstacles.add(Problem.describe(obstacle));
            return Optional.empty();
        }
    }

    private Optional<TablePlan> plan(PairSummary pair, PairDetails details, PairRequest own, RepairedDatabase opened) {
        Optional<StructurePlan.Change> altered = structure.of(details.tables().get(spec.side()));
        Optional<RepairSchema> layout = altered.isPresent()
                ? altered.map(shapes::layout)
                : details.forms().get(spec.side()) == Table.Form.VIEW
                        ? Optional.empty()
                        : Optional.of(opened.layout(details.tables().get(spec.side())))
                                .filter(found -> found.table().form() != Table.Form.VIEW);
        if (layout.isEmpty()) {
            views.add(label(pair));
            leave(pair, "the view, which holds no rows of its own");
            return Optional.empty();
        }
        TablePlan table = new TablePlanner(
                        result,
                        pair,
                        own,
                        opened,
                        layout.get(),
                        altered.stream()
                                .flatMap(change -> change.columns().stream())
                                .map(ColumnShape::name)
                                .collect(toSet()),
                        obstacles,
                        resources)
                .plan(what -> leave(pair, what));
        if (table.tally().total() == 0) {
            return Optional.empty();
        }
        if (!pair.leftOut().isEmpty()) {
            notes.add("The comparison of " + label(pair) + " left out " + String.join("; ", pair.leftOut()) + ".");
        }
        if (table.tally().deletes() > 0
                && details.hidesRows().get(spec.side().other())
                && spec.only().isEmpty()) {
            obstacles.add("Cannot repair " + label(pair) + ": the "
                    + spec.side().other().label()
                    + "'s login saw only some rows, so those that it seems to lack may only be hidden. Add "
                    + own.without(RowAction.DELETE) + ", or name " + Labels.of(own.classOf(RowAction.DELETE))
                    + " in --only to delete them all the same");
        }
        MassDelete.of(
                        table,
                        spec.side() == Side.TARGET
                                ? pair.counts().targetRows()
                                : pair.counts().sourceRows(),
                        opened)
                .ifPresent(found -> {
                    massDeletes.add(found);
                    notes.add("This deletes " + found.describe() + ".");
                });
        if (!layout.get().triggers().isEmpty() && !spec.disabled().contains(Safeguard.TRIGGERS)) {
            String fact = "Triggers on " + table.label() + " will fire: "
                    + Names.list(layout.get().triggers()) + ".";
            notes.add(fact);
            obstacles.addCaution(
                    fact + " One that changes or refuses a row stops the repair, unless you add --disable triggers");
        }
        if (table.tally().inserts() > 0 && layout.get().table().heirs().inherited()) {
            notes.add("Missing rows go into " + table.label()
                    + " itself. To have each in its own table, compare its inherited tables too.");
        }
        if (layout.get().obstacle().isEmpty() && !pair.fillsNewTable()) {
            opened.source()
                    .feeds(layout.get().table())
                    .forEach(feed -> fed.computeIfAbsent(
                                    new Feed(feed.name(), feed.state(), feed.upstream(), -1, feed.wayOut()),
                                    unused -> new ArrayList<>())
                            .add(table.label()));
        }
        return Optional.of(table);
    }

    private void noteSetApart(PairSummary pair, Set<RowStatus> repaired) {
        Counts counts = pair.counts();
        if (counts.duplicateKeys() > 0) {
            leave(
                    pair,
                    Words.count(counts.of(RowStatus.DUPLICATE), "row") + " of "
                            + Words.count(counts.duplicateKeys(), "duplicate key") + ", which cannot be paired");
        }
        if (counts.of(RowStatus.NULL_KEY) > 0) {
            leave(pair, Words.count(counts.of(RowStatus.NULL_KEY), "row") + " with a NULL key, which cannot be paired");
        }
        if (pair.recheck() != null && pair.recheck().inFlight() > 0) {
            leave(pair, Words.count(pair.recheck().inFlight(), "key") + " that kept changing during the recheck");
        }
        for (RowStatus rowClass : RowStatus.REPAIRABLE) {
            if (!repaired.contains(rowClass) && counts.of(rowClass) > 0) {
                leave(
                        pair,
                        Words.count(counts.of(rowClass), "row") + " of class " + Labels.of(rowClass) + ", which "
                                + (spec.only().isEmpty() ? "the comparison allowed" : "--only leaves out"));
            }
        }
        List<String> lacking = spec.side() == Side.TARGET
                ? pair.unmapped().source()
                : pair.unmapped().target();
        if (!lacking.isEmpty() && !spec.structure()) {
            leave(pair, "the values of " + Names.list(lacking) + ", for which it has no column");
        }
    }

    private void leave(PairSummary pair, String what) {
        notes.add("Left alone in " + label(pair) + ": " + what + ".");
    }
}
