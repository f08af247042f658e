package dev.rowcall.internal.project.run;

import dev.rowcall.internal.base.Names;
import dev.rowcall.internal.base.Problem;
import dev.rowcall.internal.base.Side;
import dev.rowcall.internal.base.Sides;
import dev.rowcall.internal.base.Words;
import dev.rowcall.internal.catalog.Column;
import dev.rowcall.internal.catalog.Table;
import dev.rowcall.internal.diff.pair.SetComparison;
import dev.rowcall.internal.judge.Judgement;
import dev.rowcall.internal.option.DiffOptions;
import dev.rowcall.internal.project.DataTest;
import dev.rowcall.internal.project.OpenSources;
import dev.rowcall.internal.result.Counts;
import dev.rowcall.internal.result.RowStatus;
import java.util.Arrays;
import java.util.List;

/** The expectations that hold two sets against each other. The first set is the source, and the second the target. */
record TwoSetTest(DataTest test, OpenSources open) {
    CheckResult.Finding run() {
        Sides<OpenSources.Rows> rows =
                new Sides<>(test.sets().get(0), test.sets().get(1)).map(set -> open.describe(set, test.settings()));
        Sides<Table> sets = rows.map(OpenSources.Rows::table);
        if (sets.source().columns().size() != sets.target().columns().size()) {
            throw Problem.usage(
                    "Columns pair by position, and the sets have different numbers of them. " + listing(sets));
        }
        List<Integer> key = test.key().stream()
                .map(typed -> position(typed, sets))
                .distinct()
                .toList();
        key.forEach(position -> checkComparable(sets.map(set -> set.columns().get(position))));
        SetComparison comparison = new SetComparison(
                rows.map(OpenSources.Rows::source),
                sets,
                key,
                test.settings(),
                !test.sets()
                        .get(0)
                        .source()
                        .name()
                        .equals(test.sets().get(1).source().name()),
                test.shownRows(),
                open.resources());
        SetComparison.Outcome outcome = comparison.run();
        if (key.isEmpty() && test.settings().options().has(DiffOptions.TOLERANCE) && !holds(outcome.judgement())) {
            outcome = comparison.runWithinTolerance();
        }
        Counts counts = outcome.judgement().counts();
        if (counts.of(RowStatus.NULL_KEY) > 0) {
            throw Problem.data("The key is NULL in " + Words.count(counts.nullKeyInSource(), "row")
                    + " of the first set and " + Words.number(counts.nullKeyInTarget())
                    + " of the second. Choose another Key, or leave those rows out");
        }
        boolean passed = holds(outcome.judgement());
        return CheckResult.Finding.of(passed, new SetMessage(test, outcome).lines(passed));
    }

    private boolean holds(Judgement judgement) {
        return judgement.counts().different() == 0
                && Arrays.stream(Side.values())
                        .allMatch(side -> test.expectation().allowsExtra(side)
                                || (judgement.counts().of(RowStatus.onlyIn(side)) == 0
                                        && !judgement.setApartSurplus().contains(side)));
    }

    private static int position(String typed, Sides<Table> sets) {
        for (Side side : Side.values()) {
            List<String> names = sets.get(side).columnNames();
            List<String> found = Names.find(typed.replaceFirst("^[\\[\"](.*)[]\"]$", "$1"), names, name -> name);
            if (found.size() == 1) {
                return names.indexOf(found.get(0));
            }
        }
        if (typed.matches("[1-9]\\d{0,4}")
                && Integer.parseInt(typed) <= sets.source().columns().size()) {
            return Integer.parseInt(typed) - 1;
        }
        throw Problem.usage("Key names " + typed + ", but there is no such column. " + listing(sets));
    }

    static void checkComparable(Sides<Column> key) {
        if (!Column.meet(key)) {
            throw Problem.usage("The key column " + key.source().name() + " is "
                    + key.source().declared() + " in the first set and "
                    + key.target().declared() + " in the second, which cannot be compared. Cast one in its query");
        }
    }

    private static String listing(Sides<Table> sets) {
        return "The first has: " + Names.list(sets.source().columnNames()) + ". The second has: "
                + Names.list(sets.target().columnNames());
    }
}
