package dev.rowcall.internal.project;

import dev.rowcall.internal.base.Labels;
import dev.rowcall.internal.base.Problem;
import dev.rowcall.internal.diff.spec.PairSpec;
import dev.rowcall.internal.diff.spec.Tuning;
import dev.rowcall.internal.option.DiffOptions;
import dev.rowcall.internal.option.Options;
import dev.rowcall.internal.project.definition.Definition;
import dev.rowcall.internal.project.definition.Key;
import dev.rowcall.internal.project.definition.Keys;
import dev.rowcall.internal.value.RuleList;
import dev.rowcall.internal.value.Tolerance;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * One or two queries, and what is expected of their rows.
 *
 * @param settings how its values are read and when they are equal
 * @param countsAll whether a set that should be empty is counted to its end
 */
public record DataTest(
        Identity identity,
        Expectation expectation,
        List<SetQuery> sets,
        RowBounds expectedRows,
        List<String> key,
        ColumnDemand demand,
        PairSpec settings,
        int shownRows,
        boolean countsAll,
        boolean onlyWarns)
        implements Check {
    private static final int DEFAULT_SHOWN = 10;
    private static final int MOST_SHOWN = 1000;

    /** Finds a set by the keys that name its data source and its query. */
    interface Sets {
        SetQuery find(Key source, Key query);

        NamedSource source(Key source);
    }

    /** The sets are sought last, so that a mistake in the test itself is found first. */
    static DataTest of(Definition test, Sets sets) {
        Identity identity = Identity.of(test);
        test.required(Keys.EXPECTATION);
        Expectation expectation =
                test.parse(Keys.EXPECTATION, Expectation::parse).orElseThrow();
        if (expectation == Expectation.SET_ROW_COUNT) {
            test.required(Keys.EXPECTED_ROW_COUNT);
        }
        RowBounds expectedRows =
                test.parse(Keys.EXPECTED_ROW_COUNT, RowBounds::parse).orElse(RowBounds.ANY);
        ColumnDemand demand = ColumnDemand.of(test, expectation);
        boolean onlyWarns = test.parse(Keys.SEVERITY, (key, text) -> Labels.parse(Severity.class, key, text))
                        .orElse(Severity.FAIL)
                == Severity.WARN;
        Options rules = rules(test);
        Optional<Boolean> ignoreCase = test.flag(Keys.IGNORE_CASE);
        int shown = (int) Math.min(
                MOST_SHOWN, test.parse(Keys.MOST_SHOWN, DataTest::count).orElse((long) DEFAULT_SHOWN));
        boolean countsAll = test.flag(Keys.COUNT_ERRORS).orElse(true);
        Key firstQuery = either(test, Keys.FIRST_QUERY, Keys.QUERY, expectation.takesTwoSets());
        Key firstSource = either(test, Keys.FIRST_DATA_SOURCE, Keys.DATA_SOURCE, expectation.takesTwoSets());
        Optional<String> table = test.text(Keys.TESTED_TABLE);
        if (table.isEmpty()
                && !(expectation.isOfColumns() && test.text(firstQuery).isEmpty())) {
            test.required(firstQuery);
        } else if (table.isPresent() == test.text(firstQuery).isPresent()) {
            throw test.spot(Keys.TESTED_TABLE).problem("give either Table or " + firstQuery.name());
        }
        if (expectation.takesTwoSets()) {
            test.required(Keys.SECOND_QUERY);
        } else if (test.text(Keys.SECOND_QUERY).isPresent()) {
            throw test.spot(Keys.SECOND_QUERY)
                    .problem("'" + expectation.words() + "' looks at one set, so Second query would not be checked");
        }
        List<SetQuery> found = new ArrayList<>(List.of(
                table.isPresent()
                        ? new SetQuery(sets.source(firstSource), table.get(), true)
                        : sets.find(firstSource, firstQuery)));
        if (expectation == Expectation.REFERENCES) {
            String referenced = ColumnDemand.referencedTable(test);
            found.add(new SetQuery(
                    test.has(Keys.REFERENCE_DATA_SOURCE)
                            ? sets.source(Keys.REFERENCE_DATA_SOURCE)
                            : found.get(0).source(),
                    referenced,
                    true));
        }
        if (expectation.takesTwoSets()) {
            found.add(sets.find(
                    test.has(Keys.SECOND_DATA_SOURCE) || !test.has(Keys.DATA_SOURCE)
                            ? Keys.SECOND_DATA_SOURCE
                            : Keys.DATA_SOURCE,
                    Keys.SECOND_QUERY));
        }
        // Projects that were written for CAT count on its default.
        boolean ignoresCase = ignoreCase.orElse(expectation.takesTwoSets()
                && found.stream().allMatch(set -> set.source().hasProvider()));
        return new DataTest(
                identity,
                expectation,
                List.copyOf(found),
                expectedRows,
                test.words(Keys.KEY),
                demand,
                PairSpec.of(rules.with(DiffOptions.IGNORE_CASE, String.valueOf(ignoresCase)), Tuning.DEFAULT),
                shown,
                countsAll,
                onlyWarns);
    }

    private static Key either(Definition test, Key first, Key plain, boolean twoSets) {
        if (plain.equals(Keys.QUERY)
                && test.text(first).isPresent()
                && test.text(plain).isPresent()) {
            throw test.spot(plain).problem("give either Query or First query, not both");
        }
        return test.text(first).isPresent() || (twoSets && test.text(plain).isEmpty()) ? first : plain;
    }

    private static long count(String key, String text) {
        long count = Identity.whole(key, text);
        if (count < 0) {
            throw Problem.usage(key + " cannot be negative");
        }
        return count;
    }

    private static Options rules(Definition test) {
        Options rules = test.options(Keys.TEST_OPTIONS);
        test.check(Keys.TEST_OPTIONS, () -> RuleList.of(rules));
        boolean percent = test.parse(Keys.TOLERANCE_MODE, (key, text) -> Labels.parse(Mode.class, key, text))
                        .orElse(Mode.ABSOLUTE)
                == Mode.PERCENT;
        return test.parse(Keys.TOLERANCE, (key, text) -> {
                    String amount = percent && !text.endsWith("%") ? text + "%" : text;
                    return Tolerance.parse(amount).amount().signum() == 0
                            ? rules
                            : rules.with(DiffOptions.TOLERANCE, amount);
                })
                .orElse(rules);
    }

    private enum Severity {
        FAIL,
        WARN
    }

    private enum Mode {
        ABSOLUTE,
        PERCENT
    }
}
