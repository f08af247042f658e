package dev.rowcall.internal.project.run;

import dev.rowcall.internal.base.Words;
import dev.rowcall.internal.project.DataTest;
import dev.rowcall.internal.project.OpenSources;
import dev.rowcall.internal.report.Coverage;
import dev.rowcall.internal.value.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/** The expectations of one set. The database counts the rows, and sends no more than are shown. */
record SingleSetTest(DataTest test, OpenSources open) {
    CheckResult.Finding run() {
        OpenSources.Rows rows = open.describe(test.sets().get(0), test.settings());
        return switch (test.expectation()) {
            case SET_IS_EMPTY -> {
                long wanted = Math.max(1, test.shownRows());
                yield judge(rows, open.first(rows, wanted), found -> empty(rows, found, wanted));
            }
            case SET_IS_NOT_EMPTY ->
                judge(
                        rows,
                        open.first(rows, 1),
                        found -> CheckResult.Finding.of(
                                !found.isEmpty(),
                                List.of(
                                        found.isEmpty()
                                                ? "Expected rows, but the set is empty."
                                                : "The set has rows.")));
            default -> judge(rows, open.count(rows), this::counted);
        };
    }

    private static <T> CheckResult.Finding judge(
            OpenSources.Rows rows, OpenSources.Read<T> read, Function<T, CheckResult.Finding> expectation) {
        CheckResult.Finding finding = expectation.apply(read.found());
        List<String> lines = Stream.concat(
                        finding.lines().stream(), new Coverage(read.leftOut(), List.of()).lines().stream())
                .toList();
        return CheckResult.Finding.of(
                finding.outcome() == CheckResult.Outcome.PASSED,
                ProjectRun.withWarnings(lines, rows.table().notes()));
    }

    private CheckResult.Finding counted(long count) {
        boolean right = test.expectedRows().hold(count);
        return CheckResult.Finding.of(
                right,
                List.of((right ? "The" : "Expected " + test.expectedRows().words() + ", but the") + " set has "
                        + Words.count(count, "row") + "."));
    }

    private CheckResult.Finding empty(OpenSources.Rows rows, List<List<Value>> found, long wanted) {
        if (found.isEmpty()) {
            return CheckResult.Finding.of(true, List.of("The set is empty."));
        }
        String amount = found.size() < wanted
                ? Words.count(found.size(), "row")
                : test.countsAll()
                        ? Words.count(open.count(rows).found(), "row")
                        : "at least " + Words.count(wanted, "row");
        List<String> lines = new ArrayList<>(List.of("Expected no rows, but the set has " + amount + "."));
        SmallTable table = new SmallTable(rows.table().columnNames());
        found.stream()
                .limit(test.shownRows())
                .forEach(row -> table.add(row.stream().map(SmallTable::cell).toList()));
        lines.addAll(table.lines());
        return CheckResult.Finding.of(false, lines);
    }
}
