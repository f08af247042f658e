package dev.rowcall.internal.project.run;

import dev.rowcall.internal.base.Words;
import dev.rowcall.internal.project.DataTest;
import dev.rowcall.internal.project.OpenSources;
import dev.rowcall.internal.value.Value;
import java.util.ArrayList;
import java.util.List;

/** The expectations of one set. Each asks the database for no more rows than settle it. */
record SingleSetTest(DataTest test, OpenSources open) {
    CheckResult.Finding run() {
        OpenSources.Rows rows = open.describe(test.sets().get(0));
        CheckResult.Finding finding = switch (test.expectation()) {
            case SET_IS_EMPTY -> empty(rows);
            case SET_IS_NOT_EMPTY -> {
                boolean found = !open.first(rows, 1).isEmpty();
                yield CheckResult.Finding.of(
                        found, List.of(found ? "The set has rows." : "Expected rows, but the set is empty."));
            }
            default -> {
                long count = open.count(rows);
                boolean right = count == test.expectedRows();
                yield CheckResult.Finding.of(
                        right,
                        List.of((right ? "The" : "Expected " + Words.count(test.expectedRows(), "row") + ", but the")
                                + " set has " + Words.count(count, "row") + "."));
            }
        };
        return new CheckResult.Finding(
                finding.outcome(),
                ProjectRun.withWarnings(finding.lines(), rows.table().notes()));
    }

    private CheckResult.Finding empty(OpenSources.Rows rows) {
        long wanted = Math.max(1, test.shownRows());
        List<List<Value>> found = open.first(rows, wanted);
        if (found.isEmpty()) {
            return CheckResult.Finding.of(true, List.of("The set is empty."));
        }
        String amount = found.size() < wanted
                ? Words.count(found.size(), "row")
                : test.countsAll() ? Words.count(open.count(rows), "row") : "at least " + Words.count(wanted, "row");
        List<String> lines = new ArrayList<>(List.of("Expected no rows, but the set has " + amount + "."));
        SmallTable table = new SmallTable(rows.table().columnNames());
        found.stream()
                .limit(test.shownRows())
                .forEach(row -> table.add(row.stream().map(SmallTable::cell).toList()));
        lines.addAll(table.lines());
        return CheckResult.Finding.of(false, lines);
    }
}
