package dev.rowcall.internal.project.run;

import dev.rowcall.internal.base.Problem;
import dev.rowcall.internal.base.Sides;
import dev.rowcall.internal.base.Words;
import dev.rowcall.internal.catalog.Column;
import dev.rowcall.internal.diff.pair.SetComparison;
import dev.rowcall.internal.option.DiffOptions;
import dev.rowcall.internal.project.DataTest;
import dev.rowcall.internal.project.OpenSources;
import dev.rowcall.internal.project.SetQuery;
import dev.rowcall.internal.report.Coverage;
import dev.rowcall.internal.value.Family;
import dev.rowcall.internal.value.IsoDates;
import dev.rowcall.internal.value.Times;
import dev.rowcall.internal.value.Value;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The expectations of columns. The database counts each value; what it cannot tell by itself, the judge's pairing does. */
record ColumnTest(DataTest test, OpenSources open) {
    private static final Duration CLOCK_SLACK = Duration.ofMinutes(5);

    CheckResult.Finding run() {
        TestedColumns tested =
                TestedColumns.of(test.sets().get(0), test.demand().columns(), test.settings(), open);
        return switch (test.expectation()) {
            case NOT_NULL -> notNull(tested);
            case FRESH -> fresh(tested);
            case UNIQUE ->
                hasRules()
                        ? repeatedUnderRules(tested)
                        : inDatabase(tested, tested.counted(" HAVING COUNT(*) > 1"), "is unique", "repeats");
            case ACCEPTED_VALUES ->
                among(tested, open.listed(test.demand().values(), test.settings()), "the accepted values");
            default -> references(tested);
        };
    }

    private boolean hasRules() {
        return test.settings().rules().entries().stream()
                .anyMatch(entry -> !entry.text().isEmpty() || entry.timeDigits() != null);
    }

    private OpenSources.Rows describe(SetQuery query) {
        return open.describe(query, test.settings());
    }

    private CheckResult.Finding notNull(TestedColumns tested) {
        if (test.settings().options().has(DiffOptions.EMPTY_AS_NULL)) {
            throw Problem.usage("'not null' takes no --empty-as-null. Test a Query that has NULLIF(column, '')");
        }
        OpenSources.Rows rows = describe(tested.withNull());
        OpenSources.Read<Long> count = open.count(rows);
        if (count.found() == 0) {
            return finding(true, List.of(tested.names() + " is never NULL."), count.leftOut(), tested);
        }
        SmallTable table = new SmallTable(rows.table().columnNames());
        open.first(rows, Math.max(1, test.shownRows())).found().stream()
                .limit(test.shownRows())
                .forEach(row -> table.add(row.stream().map(SmallTable::cell).toList()));
        return finding(
                false,
                Stream.concat(
                                Stream.of(tested.names() + " is NULL in " + Words.count(count.found(), "row") + "."),
                                table.lines().stream())
                        .toList(),
                count.leftOut(),
                tested);
    }

    private CheckResult.Finding fresh(TestedColumns tested) {
        Column column = tested.columns().get(0);
        String name = tested.quoted().get(0);
        String order = column.family() == Family.UNTYPED
                ? name
                : tested.relation().dialect().moment(column);
        // SQLite keeps times as text, whose order need not be theirs.
        String sql = order.equals(name)
                ? "SELECT MAX(" + name + ") AS newest FROM " + tested.relation().sql()
                : "SELECT " + name + " FROM " + tested.relation().sql() + " WHERE " + order + " = (SELECT MAX(" + order
                        + ") FROM " + tested.relation().sql() + ")";
        OpenSources.Read<List<List<Value>>> read =
                open.first(describe(tested.set().asking(sql)), 1);
        Value found = read.found().isEmpty() ? Value.NULL : read.found().get(0).get(0);
        if (found.isNull()) {
            return finding(false, List.of("No row has a time in " + column.name() + "."), read.leftOut(), tested);
        }
        if (found instanceof Value.OddDate) {
            return finding(
                    false,
                    List.of("The newest " + column.name() + " is " + found.text() + ", which is on no calendar."),
                    read.leftOut(),
                    tested);
        }
        Value time = found instanceof Value.Text ? IsoDates.read(found.text()) : found;
        if (time == null
                || !(Times.convert(time, true, test.settings().rules().zone()) instanceof Value.Timestamp newest)) {
            throw Problem.data("'fresh' needs dates or timestamps, and " + column.name() + " holds other values");
        }
        Duration age = Duration.between(Instant.ofEpochSecond(newest.second(), newest.nano()), Instant.now());
        if (age.plus(time instanceof Value.Date ? Duration.ofDays(1) : CLOCK_SLACK)
                .isNegative()) {
            return finding(
                    false,
                    List.of(
                            "The newest " + column.name() + " is " + found.text()
                                    + ", which is in the future and so says nothing. Give its 'Time zone', or test a Query that leaves such rows out."),
                    read.leftOut(),
                    tested);
        }
        boolean isFresh = age.compareTo(test.demand().within()) <= 0;
        return finding(
                isFresh,
                List.of("The newest " + column.name() + " is " + found.text()
                        + (age.isNegative()
                                ? ""
                                : ", "
                                        + Words.duration(age.truncatedTo(
                                                age.toHours() > 0 ? ChronoUnit.MINUTES : ChronoUnit.SECONDS))
                                        + " ago")
                        + (isFresh
                                ? "."
                                : ". Expected one within "
                                        + Words.duration(test.demand().within()) + ".")),
                read.leftOut(),
                tested);
    }

    private CheckResult.Finding references(TestedColumns tested) {
        SetQuery set = test.sets().get(1);
        TestedColumns referenced = TestedColumns.of(set, test.demand().referenced(), test.settings(), open);
        String where = set.sql() + "."
                + String.join(
                        ", ", referenced.columns().stream().map(Column::name).toList());
        List<Family> families = tested.columns().stream().map(Column::family).toList();
        boolean alike = families.equals(
                        referenced.columns().stream().map(Column::family).toList())
                && Stream.concat(tested.columns().stream(), referenced.columns().stream())
                        .allMatch(column -> column.family() != Family.UNTYPED
                                && column.type().holdsOnlyItsFamily());
        return set.source().equals(tested.set().source()) && alike && !hasRules()
                ? inDatabase(
                        tested, tested.missingFrom(referenced), "is always in " + where, "is not in " + where + " for")
                : among(tested, describe(referenced.counted("")), where);
    }

    private CheckResult.Finding inDatabase(TestedColumns tested, SetQuery offending, String success, String failure) {
        Offenders offenders = new Offenders(test.shownRows());
        return finding(offenders, success, failure, open.forEach(describe(offending), offenders::add), tested);
    }

    private CheckResult.Finding among(TestedColumns tested, OpenSources.Rows known, String where) {
        Offenders offenders = new Offenders(test.shownRows());
        SetComparison.Outcome outcome = comparison(tested, known).findOrphans(offenders::add);
        return finding(offenders, "is always in " + where, "is not in " + where + " for", outcome.leftOut(), tested);
    }

    /** No database applies the rules as the judge does. */
    private CheckResult.Finding repeatedUnderRules(TestedColumns tested) {
        Offenders offenders = new Offenders(test.shownRows());

        SetComparison.Outcome outcome = comparison(tested, describe(tested.counted(" HAVING COUNT(*) = 0")))
                .findRepeats(offenders::add);
        return finding(offenders, "is unique", "repeats", outcome.leftOut(), tested);
    }

    private SetComparison comparison(TestedColumns tested, OpenSources.Rows second) {
        Sides<OpenSources.Rows> rows = new Sides<>(describe(tested.counted("")), second);
        List<Integer> key = IntStream.range(0, tested.columns().size()).boxed().toList();
        key.forEach(position ->
                TwoSetTest.checkComparable(rows.map(set -> set.table().columns().get(position))));
        return new SetComparison(
                rows.map(OpenSources.Rows::source),
                rows.map(OpenSources.Rows::table),
                key,
                test.settings(),
                false,
                1,
                open.resources());
    }

    private CheckResult.Finding finding(
            Offenders offenders, String success, String failure, List<String> leftOut, TestedColumns tested) {
        return finding(
                offenders.isEmpty(),
                offenders.isEmpty()
                        ? List.of(tested.names() + " " + success + ".")
                        : Stream.concat(
                                        Stream.of(tested.names() + " " + failure + " " + offenders.amount() + "."),
                                        offenders.table(tested.columns()).stream())
                                .toList(),
                leftOut,
                tested);
    }

    private static CheckResult.Finding finding(
            boolean passed, List<String> lines, List<String> leftOut, TestedColumns tested) {
        return CheckResult.Finding.of(
                passed,
                ProjectRun.withWarnings(
                        Stream.concat(lines.stream(), new Coverage(leftOut, List.of()).lines().stream())
                                .toList(),
                        tested.notes()));
    }
}
