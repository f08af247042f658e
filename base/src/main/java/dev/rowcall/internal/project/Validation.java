package dev.rowcall.internal.project;

import dev.rowcall.internal.base.Side;
import dev.rowcall.internal.base.Sides;
import dev.rowcall.internal.diff.spec.DiffSpec;
import dev.rowcall.internal.diff.spec.PairSpec;
import dev.rowcall.internal.diff.spec.Tuning;
import dev.rowcall.internal.option.DiffOptions;
import dev.rowcall.internal.option.Option;
import dev.rowcall.internal.option.Options;
import dev.rowcall.internal.option.WatchOptions;
import dev.rowcall.internal.project.definition.Definition;
import dev.rowcall.internal.project.definition.Item;
import dev.rowcall.internal.project.definition.Key;
import dev.rowcall.internal.project.definition.Keys;
import dev.rowcall.internal.report.files.ReportFormat;
import dev.rowcall.internal.value.Kind;
import dev.rowcall.internal.watch.WatchSpec;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * A comparison that a project names.
 *
 * @param result where its result file is kept
 */
public record Validation(
        Identity identity,
        Sides<NamedSource> sources,
        DiffSpec spec,
        Optional<Path> result,
        List<Path> reports,
        Optional<Timing> schedule,
        Optional<WatchSpec> watch)
        implements Check {
    static Validation of(Definition definition, Function<Key, NamedSource> sources) {
        Identity identity = Identity.of(definition);
        definition.required(Keys.SOURCE);
        definition.required(Keys.TARGET);
        boolean watched = isWatched(definition);
        Options common = definition.options(DiffOptions.all());
        if (watched) {
            common = WatchSpec.marked(common.overriddenBy(definition.options(WatchOptions.LASTING)));
        }
        List<Definition> tables = new ArrayList<>();
        for (Item table : definition.items(Keys.TABLES)) {
            if (table instanceof Item.Text name) {
                common = common.with(DiffOptions.TABLE, name.text());
            } else {
                tables.add(new Definition(table, Keys.OF_TABLE));
            }
        }
        Options shared = common.without(DiffOptions.TABLE);
        List<PairSpec> groups = new ArrayList<>(
                tables.stream().map(table -> override(shared, table)).toList());
        Options all = common;
        DiffSpec spec = definition.check(DiffOptions.all(), () -> {
            boolean firstIsCommon = groups.isEmpty() || all.has(DiffOptions.TABLE);
            if (firstIsCommon) {
                groups.add(0, PairSpec.of(all, Tuning.DEFAULT));
            }
            return DiffSpec.of(all, List.copyOf(groups), firstIsCommon);
        });
        List<Path> reports = definition.words(Keys.REPORT).stream()
                .map(definition.spot()::resolve)
                .toList();
        reports.forEach(report -> definition.spot(Keys.REPORT).blame(() -> ReportFormat.of(report)));
        Sides<NamedSource> sides = new Sides<>(sources.apply(Keys.SOURCE), sources.apply(Keys.TARGET));
        Optional<Path> result = definition.text(Keys.RESULT).map(definition.spot()::resolve);
        Optional<WatchSpec> watch = watched
                ? Optional.of(definition.check(
                        Stream.concat(DiffOptions.all().stream(), WatchOptions.LASTING.stream())
                                .toList(),
                        () -> WatchSpec.of(spec, result)))
                : Optional.empty();
        return new Validation(
                identity,
                sides,
                spec.reading(options -> withReading(options, sides)),
                result,
                reports,
                Timing.of(definition),
                watch);
    }

    private static boolean isWatched(Definition definition) {
        boolean watched = definition.flag(Keys.WATCH).orElse(false);
        Optional<Key> misplaced = (watched
                        ? Stream.of(Keys.SCHEDULE)
                        : WatchOptions.LASTING.stream().map(Key::of))
                .filter(definition::has)
                .findFirst();
        if (misplaced.isPresent()) {
            throw definition
                    .spot(misplaced.get())
                    .problem(misplaced.get().name()
                            + (watched
                                    ? " does not go with Watch, which runs all the time"
                                    : " goes only with Watch: true"));
        }
        return watched;
    }

    /** What a table gives replaces what the validation gave for the same option. */
    private static PairSpec override(Options shared, Definition table) {
        Options own = table.options(Keys.TABLE_OPTIONS);
        Options options = shared.overriddenBy(own);
        if (!options.has(DiffOptions.TABLE)
                && DiffOptions.QUERY.forms().stream().noneMatch(options::has)) {
            throw table.spot().problem("an entry under Tables needs the key Table");
        }
        return table.check(DiffOptions.all(), () -> PairSpec.ofTable(shared, own));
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

    /** As one run of a series has it. Its result is kept in the given file unless it names its own. */
    public Validation adapted(DiffSpec forThisRun, Path otherwise) {
        return new Validation(
                identity,
                sources,
                result.isPresent() ? forThisRun : forThisRun.keepingNoWork(),
                result.or(() -> Optional.of(otherwise)),
                reports,
                schedule,
                watch);
    }

    @Override
    public Kind kind() {
        return Kind.VALIDATION;
    }
}
