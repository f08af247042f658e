package dev.rowcall.internal.diff.setup;

import static java.util.stream.Collectors.joining;

import dev.rowcall.internal.base.Problem;
import dev.rowcall.internal.base.Side;
import dev.rowcall.internal.base.Sides;
import dev.rowcall.internal.base.Sql;
import dev.rowcall.internal.catalog.Column;
import dev.rowcall.internal.catalog.Table;
import dev.rowcall.internal.diff.spec.PairSpec;
import dev.rowcall.internal.diff.spec.TimeInterval;
import dev.rowcall.internal.mapping.ColumnNames;
import dev.rowcall.internal.mapping.PairMapping;
import dev.rowcall.internal.option.DiffOptions;
import dev.rowcall.internal.option.Option;
import dev.rowcall.internal.option.Options;
import dev.rowcall.internal.source.Dialect;
import dev.rowcall.internal.source.Scan;
import dev.rowcall.internal.source.Source;
import dev.rowcall.internal.value.Family;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Which rows one side holds.
 *
 * @param fixed conditions that say what the side is
 * @param shared conditions for both sides; a key that meets them on one side only is looked up outside them on the other
 * @param anyTime those of the shared conditions that are not the interval's
 */
public record RowSelection(
        Table table, List<String> fixed, List<String> shared, List<String> anyTime, Optional<Column> timeColumn) {
    public static RowSelection all(Table table) {
        return new RowSelection(table, List.of(), List.of(), List.of(), Optional.empty());
    }

    public static RowSelection of(Side side, PairMapping mapping, ColumnNames names, Source source, PairSpec settings) {
        Options options = settings.options();
        List<String> fixed = settings.own().get(side).map(Sql::enclose).stream().toList();
        List<String> shared =
                new ArrayList<>(settings.shared().map(Sql::enclose).stream().toList());
        if (!fixed.isEmpty() || !shared.isEmpty()) {
            source.requireSql();
        }
        if (isReadTwoWays(mapping, settings)) {
            shared.addAll(fixed);
            fixed = List.of();
        }
        List<String> own = fixed;
        List<String> anyTime = List.copyOf(shared);
        TimeInterval interval = settings.interval(side, mapping);
        Optional<Column> time = settings.timeColumn(side, mapping)
                .map(typed -> column(options.form(DiffOptions.TIME_COLUMN, side), typed, side, mapping, names));
        time.ifPresent(column -> shared.addAll(interval.conditions(column, source.requireSql())));
        Option latest = options.form(DiffOptions.LATEST, side);
        Stream.of(options.form(DiffOptions.TIME_COLUMN, side), latest)
                .forEach(option -> names.expectQualified(option, options.all(option)));
        return settings.mapping()
                .latestIn(side, mapping.tables())
                .map(typed -> new RowSelection(
                        latest(side, mapping, column(latest, typed, side, mapping, names), own, source.requireSql()),
                        List.of(),
                        shared,
                        anyTime,
                        time))
                .orElse(new RowSelection(mapping.tables().get(side), fixed, shared, anyTime, time));
    }

    /** One condition, given for each side, sees a file's values under the rules and a database's as they are. A row may then meet it on one side only. */
    private static boolean isReadTwoWays(PairMapping mapping, PairSpec settings) {
        Sides<Optional<String>> conditions = settings.own();
        Sides<Boolean> inText = mapping.tables()
                .map(table -> table.columns().stream().anyMatch(column -> column.family() == Family.UNTYPED));
        return conditions.source().equals(conditions.target())
                && !inText.source().equals(inText.target())
                && settings.rules().entries().stream()
                        .anyMatch(entry -> !entry.text().isEmpty());
    }

    public Scan inside(List<Column> columns) {
        return whole(columns).where(shared);
    }

    /** Without the shared conditions. */
    public Scan whole(List<Column> columns) {
        return Scan.of(table, columns).where(fixed);
    }

    /** By its own name, or by that of its partner on the other side. */
    private static Column column(Option option, String typed, Side side, PairMapping mapping, ColumnNames names) {
        return names.one(side, typed)
                .or(() -> Stream.concat(mapping.compared().stream(), mapping.carried().stream())
                        .filter(pair -> names.means(typed, pair))
                        .map(pair -> pair.get(side))
                        .findFirst())
                .orElseThrow(() -> Problem.usage(option.flagName() + " names " + typed + ", but the " + side.label()
                        + " has no such column. " + names.listing()));
    }

    /** Rows that tie for the greatest version all stay, and so do rows with a NULL key. NULL is the least version. */
    private static Table latest(
            Side side, PairMapping mapping, Column version, List<String> conditions, Dialect dialect) {
        if (!mapping.keyed()) {
            throw Problem.usage(
                    "--latest needs a key, to know which rows are versions of one another. Give one with --key");
        }
        Table table = mapping.tables().get(side);
        List<Column> key = mapping.keyOf(side);
        String order = dialect.quote(version.name());
        String relation = """
                (SELECT * FROM (
                   SELECT versions.*, RANK() OVER (PARTITION BY %s ORDER BY CASE WHEN %s IS NULL THEN 1 ELSE 0 END, %s DESC) AS rowcall_rank
                   FROM (SELECT * %s) versions) ranked
                 WHERE rowcall_rank = 1 OR %s) %s""".formatted(
                key.stream().map(dialect::exact).collect(joining(", ")),
                order,
                version.family().kind().isDate() && !dialect.moment(version).equals(order)
                        ? dialect.moment(version) + " DESC, " + order
                        : order,
                Scan.of(table, List.of()).where(conditions).from(),
                key.stream()
                        .map(column -> dialect.quote(column.name()) + " IS NULL")
                        .collect(joining(" OR ")),
                dialect.quote(table.name().name()));
        return new Table(
                table.name(),
                Table.Form.LATEST,
                relation,
                table.columns(),
                List.of(),
                table.size(),
                table.notes(),
                table.access());
    }
}
