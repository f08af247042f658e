package dev.rowcall.internal.compare;

import static java.util.Objects.requireNonNull;

import dev.rowcall.internal.base.Parallel;
import dev.rowcall.internal.base.Resources;
import dev.rowcall.internal.base.Side;
import dev.rowcall.internal.base.Sides;
import dev.rowcall.internal.mapping.NameUse;
import dev.rowcall.internal.mapping.TableMapper;
import dev.rowcall.internal.mapping.TableMapping;
import dev.rowcall.internal.option.DiffOptions;
import dev.rowcall.internal.result.Unmapped;
import dev.rowcall.internal.source.Source;
import dev.rowcall.internal.source.Table;
import dev.rowcall.internal.source.TableName;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The pairs of a comparison, each set up or failed, and the tables that pair with nothing. */
record Preparation(List<Pair> pairs, Unmapped unmapped) {
    /** A pair of tables, and either its set-up or what prevented one. */
    record Pair(
            Sides<String> names,
            Settings settings,
            @Nullable PairSetup setup,
            @Nullable RuntimeException failure) {
        <T> T attempt(Function<PairSetup, T> work, Function<RuntimeException, T> onFailure) {
            try {
                return setup == null ? onFailure.apply(requireNonNull(failure)) : work.apply(setup);
            } catch (RuntimeException e) {
                return onFailure.apply(e);
            }
        }

        long expectedRows() {
            return setup == null
                    ? 0
                    : setup.mapping().tables().source().size().rows()
                            + setup.mapping().tables().target().size().rows();
        }
    }

    private record Candidate(Sides<TableName> names, Settings settings) {}

    /** A table that a later group names is compared with that group's settings alone. */
    static Preparation of(
            Sides<Source> sources,
            List<Settings> groups,
            boolean firstIsCommon,
            boolean mayBeEmpty,
            Resources resources) {
        Sides<List<TableName>> tables = Parallel.onBothSides(
                side -> groups.stream().allMatch(group -> group.query(side).isPresent())
                        ? List.of()
                        : sources.get(side).tables(),
                () -> {});
        List<Candidate> common = new ArrayList<>();
        List<Candidate> own = new ArrayList<>();
        Sides<Set<String>> unmapped = Sides.of(side -> new LinkedHashSet<>());
        for (int group = 0; group < groups.size(); group++) {
            Settings settings = groups.get(group);
            TableMapping mapping = mapper(sources, tables, settings)
                    .map(group == 0 && firstIsCommon && (mayBeEmpty || groups.size() > 1));
            for (Sides<TableName> names : mapping.pairs()) {
                (group == 0 && firstIsCommon ? common : own).add(new Candidate(names, settings));
            }
            unmapped.source().addAll(mapping.unmapped().source());
            unmapped.target().addAll(mapping.unmapped().target());
        }
        for (Candidate candidate : own) {
            common.removeIf(
                    other -> other.names().source().equals(candidate.names().source()));
            Arrays.stream(Side.values())
                    .forEach(side -> unmapped.get(side)
                            .remove(candidate.names().get(side).label()));
        }
        List<Candidate> all = Stream.concat(common.stream(), own.stream()).toList();
        NameUse use = new NameUse(all.stream().map(Candidate::names).toList());
        List<Pair> pairs = Parallel.map(
                all,
                resources.threads(),
                candidate -> {
                    resources.cancellation().check();
                    return prepare(candidate, sources, use);
                },
                () -> {});
        if (pairs.stream().allMatch(pair -> pair.failure() == null)) {
            use.checkAllFound();
        }
        return new Preparation(pairs, new Unmapped(List.copyOf(unmapped.source()), List.copyOf(unmapped.target())));
    }

    /** Between two queries, {@code --table} has no table to choose, and gives the pair its name. */
    private static TableMapper mapper(Sides<Source> sources, Sides<List<TableName>> tables, Settings settings) {
        Sides<Boolean> queried = Sides.of(side -> settings.query(side).isPresent());
        String name = settings.options()
                .one(DiffOptions.TABLE)
                .filter(unused -> queried.both(is -> is))
                .orElse("query");
        return new TableMapper(
                Sides.of(side -> queried.get(side) || sources.get(side).origin().singleTable()),
                Sides.of(side -> queried.get(side) ? List.of(TableName.bare(name)) : tables.get(side)),
                settings.options());
    }

    private static Pair prepare(Candidate candidate, Sides<Source> sources, NameUse use) {
        Sides<TableName> names = candidate.names();
        Settings settings = candidate.settings();
        try {
            Sides<Table> tables = Parallel.onBothSides(
                    side -> settings.query(side)
                            .map(sql -> sources.get(side).describeQuery(sql).named(names.get(side)))
                            .orElseGet(() -> sources.get(side).describe(names.get(side))),
                    () -> {});
            return new Pair(names.map(TableName::label), settings, PairSetup.of(tables, sources, settings, use), null);
        } catch (RuntimeException e) {
            return new Pair(names.map(TableName::label), settings, null, e);
        }
    }
}
