package dev.rowcall.internal.compare;

import dev.rowcall.internal.base.Parallel;
import dev.rowcall.internal.base.Side;
import dev.rowcall.internal.base.Sides;
import dev.rowcall.internal.mapping.PairMapping;
import dev.rowcall.internal.option.DiffOptions;
import dev.rowcall.internal.option.Options;
import dev.rowcall.internal.source.Column;
import dev.rowcall.internal.source.Scan;
import dev.rowcall.internal.source.Snapshot;
import dev.rowcall.internal.source.TextProfiles;
import dev.rowcall.internal.value.Family;
import dev.rowcall.internal.value.Kind;
import dev.rowcall.internal.value.Reading;
import dev.rowcall.internal.value.SpellingHints;
import dev.rowcall.internal.value.TextProfile;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.stream.IntStream;

/** Settles each column pair's kind: from the declared types, and for text files from how the values are spelled. */
final class Kinds {
    private final PairMapping mapping;
    private final List<Sides<Family>> families;
    private final Options options;

    Kinds(PairMapping mapping, Options options) {
        this.mapping = mapping;
        this.families = mapping.compared().stream()
                .map(pair -> pair.map(Column::family))
                .toList();
        this.options = options;
    }

    List<Reading> declared() {
        return families.stream().map(Reading::of).toList();
    }

    boolean needsRows() {
        return Arrays.stream(Side.values()).anyMatch(side -> !open(side).isEmpty());
    }

    /** From all of a text file's rows, whatever the filters, or from only so many. */
    List<Reading> read(Sides<Snapshot> snapshots, OptionalLong limit) {
        if (!needsRows()) {
            return declared();
        }
        Sides<Map<Integer, TextProfile>> profiles = Parallel.onBothSides(
                side -> profile(side, snapshots.get(side), limit), () -> snapshots.forEach(Snapshot::abort));
        List<Reading> first = settle(profiles, Sides.of(side -> false));
        return settle(
                profiles,
                profiles.map(side -> side.entrySet().stream()
                        .anyMatch(column -> first.get(column.getKey()).kind() == Kind.NUMBER
                                && column.getValue().provesDecimalComma())));
    }

    private List<Reading> settle(Sides<Map<Integer, TextProfile>> profiles, Sides<Boolean> commas) {
        return IntStream.range(0, families.size())
                .mapToObj(i -> profiles.either(side -> side.containsKey(i))
                        ? TextProfile.settle(
                                families.get(i), profiles.map(side -> Optional.ofNullable(side.get(i))), commas)
                        : Reading.of(families.get(i)))
                .toList();
    }

    private Map<Integer, TextProfile> profile(Side side, Snapshot snapshot, OptionalLong limit) {
        SpellingHints hints = SpellingHints.of(options, side);
        List<Sides<Column>> compared = mapping.compared();
        Map<Integer, TextProfile> profiles = new LinkedHashMap<>();
        for (int i : open(side)) {
            Reading declared = Reading.of(families.get(i));
            profiles.put(
                    i,
                    new TextProfile(
                            declared.betweenTextFiles() ? Optional.empty() : Optional.of(declared.kind()), hints));
        }
        if (!profiles.isEmpty()) {
            List<Column> columns = profiles.keySet().stream()
                    .map(i -> compared.get(i).get(side))
                    .toList();
            snapshot.read(
                    new Scan(mapping.tables().get(side), columns, List.of(), limit),
                    TextProfiles.feeding(List.copyOf(profiles.values())));
        }
        return profiles;
    }

    /** The columns of a side whose kind or spelling only its values can tell. */
    private List<Integer> open(Side side) {
        boolean exact = Arrays.stream(Side.values())
                .anyMatch(either -> options.has(options.form(DiffOptions.EXACT_TEXT, either)));
        return IntStream.range(0, families.size())
                .filter(i -> {
                    Reading declared = Reading.of(families.get(i));
                    boolean spelled = declared.betweenTextFiles()
                            ? !exact
                            : declared.kind() == Kind.NUMBER || declared.kind().isDate();
                    return families.get(i).get(side) == Family.UNTYPED && spelled;
                })
                .boxed()
                .toList();
    }
}
