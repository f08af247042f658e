package dev.rowcall.internal.sync;

import dev.rowcall.internal.base.Resources;
import dev.rowcall.internal.base.Words;
import dev.rowcall.internal.report.Visible;
import dev.rowcall.internal.source.repair.RepairDialect;
import dev.rowcall.internal.source.repair.Safeguard;
import dev.rowcall.internal.source.repair.Suspension;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Composes the statements of one transaction. A script and {@code --apply} both get theirs from here. */
record Transaction(Repair repair, Schedule schedule, Schedule.Span span, Destination destination, Resources resources) {
    /** The positions of the tables that it changes. */
    List<Integer> tables() {
        return IntStream.range(0, schedule.tables().size())
                .filter(table -> schedule.tally(table, span).total() > 0)
                .boxed()
                .toList();
    }

    List<String> describe() {
        if (span.equals(Schedule.Span.WHOLE)) {
            return repair.describe();
        }
        Map<String, Tally> counts = new LinkedHashMap<>();
        tables().forEach(table -> counts.put(schedule.tables().get(table).label(), schedule.tally(table, span)));
        return repair.describe(counts);
    }

    void write(Sink sink, SyncProgress progress) {
        RepairDialect sql = destination.sql();
        List<TablePlan> plans = tables().stream().map(schedule.tables()::get).toList();
        List<Suspension> suspensions = destination.suspensions(repair.disabled(), plans);
        sink.comment(describe());
        sink.comment(List.of(
                "One transaction: if a row is no longer as it was compared, or anything fails, nothing changes."));
        sql.clientSettings().forEach(sink::clientSetting);
        sql.begin(repair.disabled()).forEach(sink::run);
        Ledger ledger = new Ledger(sql, sink);
        try (Copies copies = new Copies(resources)) {
            List<StageLoader> stages = load(sink, copies, progress);

            sink.comment(List.of("Check that the rows are still as they were compared."));
            tables().forEach(table -> checkRowCount(table, ledger));
            each(stages, "check", progress, loaded -> {
                ledger.dropAtEnd(loaded.stage().name);
                ledger.checkCount(
                        loaded.stage().name,
                        loaded.rows(),
                        "not all rows for " + loaded.stage().table.label() + " were loaded");
                new Guards(loaded.stage(), ledger, sink).before();
            });
            ledger.enforce();

            sink.comment(List.of("Make the changes."));
            suspensions.forEach(suspension -> suspension.off().forEach(sink::run));
            References references = new References(destination, ledger);
            boolean keysDisabled = repair.disabled().contains(Safeguard.FOREIGN_KEYS);
            each(
                    stages.stream()
                            .flatMap(loaded -> loaded.steps().stream())
                            .sorted(Comparator.comparingLong(Step::moment))
                            .toList(),
                    "change",
                    progress,
                    step -> {
                        if (!keysDisabled) {
                            references.refuseCascades(step);
                        }
                        step.write(destination, copies, sink);
                    });

            sink.comment(List.of("Check that the rows are as planned."));
            references.validate(keysDisabled ? plans : List.of());
            ledger.enforce();
            restore(suspensions, ledger, sink);
            each(stages, "verify", progress, loaded -> new Guards(loaded.stage(), ledger, sink).after());
            ledger.enforce();
        }
        // Last, since a sequence does not roll back.
        plans.stream().flatMap(Transaction::sequenceMoves).forEach(sink::run);
        progress.update("commit", 0, 1);
        ledger.commit();
    }

    private List<StageLoader> load(Sink sink, Copies copies, SyncProgress progress) {
        List<StageLoader> all = new ArrayList<>();
        long total = tables().stream()
                .mapToLong(table -> schedule.tally(table, span).total())
                .sum();
        long[] done = {0};
        for (int table : tables()) {
            TablePlan plan = schedule.tables().get(table);
            sink.comment(List.of("The rows for " + Visible.text(plan.label())
                    + ", as they were compared (old) and as they are to be (new)."));
            Map<Action, StageLoader> loaders = new EnumMap<>(Action.class);
            schedule.forEach(table, pieces -> {
                List<Schedule.Piece> own = span.equals(Schedule.Span.WHOLE)
                        ? pieces
                        : pieces.stream()
                                .filter(piece -> span.holds(piece.moment()))
                                .toList();
                for (int i = 0; i < own.size(); i++) {
                    loaders.computeIfAbsent(
                                    own.get(i).change().action(),
                                    action -> new StageLoader(
                                            new Stage(table + 1, plan, action, schedule.detoured(table), destination),
                                            sink,
                                            copies))
                            .add(own.get(i), i == 0, i == own.size() - 1);
                    progress.update("load", done[0]++, total);
                }
            });
            loaders.values().forEach(StageLoader::finish);
            all.addAll(loaders.values());
        }
        return all;
    }

    /** The result does not say how many copies of a row were equal. That none has come or gone shows in the table's size. */
    private void checkRowCount(int table, Ledger ledger) {
        TablePlan plan = schedule.tables().get(table);
        if (!plan.keyed()) {
            Tally earlier =
                    span.from() == 0 ? Tally.NONE : schedule.tally(table, new Schedule.Span(0, span.from() - 1));
            long rows = plan.comparedRows() + earlier.inserts() - earlier.deletes();
            ledger.checkCount(
                    plan.layout().relation()
                            + (plan.scope().isEmpty() ? "" : " WHERE " + String.join(" AND ", plan.scope())),
                    rows,
                    plan.label() + " has no key, and no longer has the " + Words.count(rows, "row")
                            + " that were compared. Compare again");
        }
    }

    private static void restore(List<Suspension> suspensions, Ledger ledger, Sink sink) {
        for (int i = suspensions.size() - 1; i >= 0; i--) {
            suspensions.get(i).on().forEach(sink::run);
            suspensions.get(i).problemQuery().ifPresent(ledger::check);
        }
    }

    private static Stream<String> sequenceMoves(TablePlan plan) {
        return plan
                .columns(column -> plan.tally().inserts() > 0 || plan.updated().contains(column.index()))
                .stream()
                .map(column -> plan.layout().sequenceMoves().get(column.name()))
                .filter(Objects::nonNull);
    }

    private <T> void each(List<T> items, String phase, SyncProgress progress, Consumer<T> work) {
        for (int i = 0; i < items.size(); i++) {
            resources.cancellation().check();
            progress.update(phase, i, items.size());
            work.accept(items.get(i));
        }
    }
}
