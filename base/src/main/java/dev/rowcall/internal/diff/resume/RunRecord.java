package dev.rowcall.internal.diff.resume;

import static java.util.stream.Collectors.toSet;

import dev.rowcall.internal.base.Names;
import dev.rowcall.internal.base.Side;
import dev.rowcall.internal.base.Sides;
import dev.rowcall.internal.diff.spec.DiffSpec;
import dev.rowcall.internal.option.DiffOptions;
import dev.rowcall.internal.option.Option;
import dev.rowcall.internal.source.Source;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/**
 * What an unfinished run was asked to do, as its folder holds it in JSON.
 *
 * @param started which fixed what ages such as 2h meant
 * @param options those of each group of tables that bear on the answer
 * @param pairs in the order of their numbers
 */
record RunRecord(
        int format,
        String started,
        Sides<String> places,
        List<Map<String, List<String>>> options,
        List<Sides<String>> pairs) {
    /** The version of all that the folder holds. */
    static final int FORMAT = 1;

    private static final Set<String> FREE_TO_CHANGE = Stream.concat(
                    DiffOptions.PACE.stream(), Stream.of(DiffOptions.THREADS, DiffOptions.MEMORY))
            .map(Option::name)
            .collect(toSet());

    static RunRecord of(Instant started, Sides<Source> sources, DiffSpec spec) {
        return new RunRecord(
                FORMAT,
                started.toString(),
                sources.map(source -> StringUtils.defaultIfEmpty(
                        source.origin().address(), source.origin().label())),
                spec.groups().stream()
                        .<Map<String, List<String>>>map(group -> {
                            Map<String, List<String>> given =
                                    new TreeMap<>(group.options().given());
                            given.keySet().removeAll(FREE_TO_CHANGE);
                            return given;
                        })
                        .toList(),
                List.of());
    }

    RunRecord with(List<Sides<String>> found) {
        return new RunRecord(format, started, places, options, found);
    }

    /** Why another run cannot go on from this one, short of its tables. */
    Optional<String> obstacleTo(RunRecord now) {
        for (Side side : Side.values()) {
            if (!places.get(side).equals(now.places.get(side))) {
                return Optional.of("its " + side.label() + " was " + places.get(side));
            }
        }
        if (options.size() != now.options.size()) {
            return Optional.of("it named other tables");
        }
        List<String> changed = IntStream.range(0, options.size())
                .boxed()
                .flatMap(i -> Stream.of(options.get(i), now.options.get(i))
                        .flatMap(given -> given.keySet().stream())
                        .filter(name -> !Objects.equals(
                                options.get(i).get(name), now.options.get(i).get(name)))
                        .map(name -> options.get(i).containsKey(name)
                                ? "with --" + name + " "
                                        + String.join(", ", options.get(i).getOrDefault(name, List.of()))
                                : "without --" + name))
                .distinct()
                .toList();
        return Optional.of(changed)
                .filter(any -> !any.isEmpty())
                .map(any -> "it had other options: it ran " + String.join(" and ", any));
    }

    Optional<String> obstacleTo(List<Sides<String>> found) {
        List<String> changed = Stream.concat(
                        pairs.stream().filter(Predicate.not(Set.copyOf(found)::contains)),
                        found.stream().filter(Predicate.not(Set.copyOf(pairs)::contains)))
                .map(Sides::source)
                .distinct()
                .toList();
        return pairs.equals(found)
                ? Optional.empty()
                : Optional.of(
                        changed.isEmpty()
                                ? "the tables come in another order"
                                : Names.the("table", changed) + " came or went since");
    }
}
