package dev.rowcall.internal.compare;

import dev.rowcall.internal.base.Parallel;
import dev.rowcall.internal.base.Problem;
import dev.rowcall.internal.base.Side;
import dev.rowcall.internal.base.Sides;
import dev.rowcall.internal.mapping.PairMapping;
import dev.rowcall.internal.option.DiffOptions;
import dev.rowcall.internal.option.Options;
import dev.rowcall.internal.source.Column;
import dev.rowcall.internal.source.FileColumnType;
import dev.rowcall.internal.source.Scan;
import dev.rowcall.internal.source.Snapshot;
import dev.rowcall.internal.value.Family;
import dev.rowcall.internal.value.Kind;
import dev.rowcall.internal.value.Provenance;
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
    private final List<Sides<Column>> compared;
    private final List<Reading> declared;
    private final Options options;

    Kinds(PairMapping mapping, Options options) {
        boolean exact =
                Arrays.stream(Side.values()).anyMatch(side -> options.has(options.form(DiffOptions.EXACT_TEXT, side)));
        this.mapping = mapping;
        this.compared = mapping.compared();
        this.declared = compared.stream().map(pair -> declare(pair, exact)).toList();
        this.options = options;
    }

    private static Reading declare(Sides<Column> pair, boolean exact) {
        Sides<Optional<FileColumnType>> types = pair.map(FileColumnType::of);
        return Reading.of(
                pair.map(Column::family),
                new Provenance(
                        pair.map(column -> column.type().medium()),
                        types.map(type -> type.map(FileColumnType::file).orElse("")),
                        exact));
    }

    List<Reading> declared() {
        return declared;
    }

    boolean needsRows() {
        return Arrays.stream(Side.values()).anyMatch(side -> !open(side).isEmpty());
    }

    /** From all of a text file's rows, whatever the filters, or from only so many. */
    List<Reading> read(Sides<Snapshot> snapshots, OptionalLong limit) {
        if (!needsRows()) {
            return declared;
        }
        Sides<Map<Integer, TextProfile>> profiles = Parallel.onBothSides(
                side -> profile(side, snapshots.get(side), limit), () -> snapshots.forEach(Snapshot::abort));
        Arrays.stream(Side.values()).forEach(side -> checkYears(side, profiles));
        List<Reading> first = settle(profiles, Sides.of(side -> false));
        return settle(
                profiles,
                profiles.map(side -> side.entrySet().stream()
                        .anyMatch(column -> first.get(column.getKey()).kind() == Kind.NUMBER
                                && column.getValue().provesDecimalComma())));
    }

    private void checkYears(Side side, Sides<Map<Integer, TextProfile>> profiles) {
        profiles.get(side).forEach((i, profile) -> {
            TextProfile other = profiles.get(side.other()).get(i);
            if (profile.needsDatePattern() && (other == null || other.holdsDates())) {
                throw new Problem(declared.get(i)
                                .provenance()
                                .describe(side, compared.get(i).get(side).name())
                        + " has dates with a two-digit year, which can be read in several ways. Give their pattern, as in "
                        + DiffOptions.DATE_FORMAT.on(side).flagName() + " dd/MM/yy");
            }
        });
    }

    private List<Reading> settle(Sides<Map<Integer, TextProfile>> profiles, Sides<Boolean> commas) {
        return IntStream.range(0, declared.size())
                .mapToObj(i -> profiles.either(side -> side.containsKey(i))
                        ? TextProfile.settle(
                                declared.get(i), profiles.map(side -> Optional.ofNullable(side.get(i))), commas)
                        : declared.get(i))
                .toList();
    }

    private Map<Integer, TextProfile> profile(Side side, Snapshot snapshot, OptionalLong limit) {
        SpellingHints hints = SpellingHints.of(options, side);
        Map<Integer, TextProfile> profiles = new LinkedHashMap<>();
        for (int i : open(side)) {
            Reading reading = declared.get(i);
            profiles.put(
                    i,
                    new TextProfile(
                            reading.betweenTextFiles() ? Optional.empty() : Optional.of(reading.kind()), hints));
        }
        if (!profiles.isEmpty()) {
            List<Column> columns = profiles.keySet().stream()
                    .map(i -> compared.get(i).get(side))
                    .toList();
            snapshot.profile(
                    new Scan(mapping.tables().get(side), columns, List.of(), limit),
                    List.copyOf(profiles.values()),
                    options.has(DiffOptions.TRIM));
        }
        return profiles;
    }

    /** The columns of a side whose kind or spelling only its values can tell. */
    private List<Integer> open(Side side) {
        return IntStream.range(0, declared.size())
                .filter(i -> declared.get(i).families().get(side) == Family.UNTYPED && isOpen(declared.get(i), side))
                .boxed()
                .toList();
    }

    private static boolean isOpen(Reading reading, Side side) {
        if (reading.betweenTextFiles()) {
            return !reading.provenance().exact();
        }
        return reading.kind() == Kind.NUMBER
                || reading.kind().isDate()
                || (reading.kind() == Kind.TEXT
                        && reading.provenance().media().get(side).hasTypedValues());
    }
}
