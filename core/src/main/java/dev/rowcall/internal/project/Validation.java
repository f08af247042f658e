package dev.rowcall.internal.project;

import dev.rowcall.internal.base.Cancellation;
import dev.rowcall.internal.base.Scratch;
import dev.rowcall.internal.base.Side;
import dev.rowcall.internal.base.Sides;
import dev.rowcall.internal.compare.DiffJob;
import dev.rowcall.internal.compare.Scope;
import dev.rowcall.internal.compare.Settings;
import dev.rowcall.internal.compare.Tuning;
import dev.rowcall.internal.option.DiffOptions;
import dev.rowcall.internal.option.Option;
import dev.rowcall.internal.option.Options;
import dev.rowcall.internal.project.definition.Definition;
import dev.rowcall.internal.project.definition.Item;
import dev.rowcall.internal.project.definition.Key;
import dev.rowcall.internal.project.definition.Keys;
import dev.rowcall.internal.report.ReportFormat;
import java.nio.file.Path;
import java.time.Clock;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/**
 * A comparison that a project names.
 *
 * @param result where its result file is kept
 */
public record Validation(
        Identity identity,
        Sides<NamedSource> sources,
        Scope scope,
        Optional<Path> result,
        List<Path> reports,
        Optional<Timing> schedule)
        implements Check {
    static Validation of(Definition definition, Function<Key, NamedSource> sources) {
        Identity identity = Identity.of(definition);
        definition.required(Keys.SOURCE);
        definition.required(Keys.TARGET);
        Options common = definition.options(DiffOptions.all());
        List<Definition> tables = new ArrayList<>();
        for (Item table : definition.items(Keys.TABLES)) {
            if (table instanceof Item.Text name) {
                common = common.with(DiffOptions.TABLE, name.text());
            } else {
                tables.add(new Definition(table, Keys.OF_TABLE));
            }
        }
        Options shared = common.without(DiffOptions.TABLE);
        List<Options> overrides =
                tables.stream().map(table -> override(shared, table)).toList();
        boolean onlyOverrides = !overrides.isEmpty() && !common.has(DiffOptions.TABLE);
        check(
                definition,
                onlyOverrides
                        ? shared.without(DiffOptions.TIME_COLUMN)
                                .without(DiffOptions.SINCE)
                                .without(DiffOptions.UNTIL)
                        : common);
        List<Path> reports = definition.words(Keys.REPORT).stream()
                .map(definition.spot()::resolve)
                .toList();
        reports.forEach(report -> definition.spot(Keys.REPORT).blame(() -> ReportFormat.of(report)));
        Sides<NamedSource> sides = new Sides<>(sources.apply(Keys.SOURCE), sources.apply(Keys.TARGET));
        return new Validation(
                identity,
                sides,
                new Scope(common, onlyOverrides, overrides).map(options -> withReading(options, sides)),
                definition.text(Keys.RESULT).map(definition.spot()::resolve),
                reports,
                Timing.of(definition));
    }

    /** What a table gives replaces what the validation gave for the same option. */
    private static Options override(Options shared, Definition table) {
        Options options = shared.overriddenBy(table.options(Keys.TABLE_OPTIONS));
        if (!options.has(DiffOptions.TABLE)
                && DiffOptions.QUERY.forms().stream().noneMatch(options::has)) {
            throw table.spot().problem("an entry under Tables needs the key Table");
        }
        table.check(DiffOptions.all(), () -> Settings.of(options, Clock.systemUTC(), Tuning.DEFAULT));
        return options;
    }

    private static void check(Definition definition, Options options) {
        definition.check(DiffOptions.all(), () -> {
            Settings.of(options, Clock.systemUTC(), Tuning.DEFAULT);
            Settings.resources(options, Scratch.temporary(), new Cancellation());
        });
    }

    /** Adds how each data source says that its files are read, where the options do not say otherwise. */
    static Options withReading(Options options, Sides<NamedSource> sources) {
        Options all = options;
        for (Side side : Side.values()) {
            for (Option option : Keys.TEXT_OPTIONS) {
                boolean open =
                        !options.given().containsKey(options.form(option, side).name());
                for (String value : open ? sources.get(side).reading().all(option) : List.<String>of()) {
                    all = all.with(option.on(side), value);
                }
            }
        }
        return all;
    }

    public Validation withScope(Scope other) {
        return new Validation(identity, sources, other, result, reports, schedule);
    }

    public DiffJob job(Cancellation cancellation) {
        return new DiffJob(sources.map(NamedSource::endpoint), scope, Tuning.DEFAULT, cancellation);
    }
}
