package dev.rowcall.internal.sync;

import static java.util.Objects.requireNonNull;

import dev.rowcall.internal.base.Cancellation;
import dev.rowcall.internal.base.Problem;
import dev.rowcall.internal.base.Resources;
import dev.rowcall.internal.base.Side;
import dev.rowcall.internal.base.Sides;
import dev.rowcall.internal.option.DiffOptions;
import dev.rowcall.internal.option.Options;
import dev.rowcall.internal.result.PairDetails;
import dev.rowcall.internal.result.StoredColumn;
import dev.rowcall.internal.result.Summary;
import dev.rowcall.internal.source.Column;
import dev.rowcall.internal.source.Place;
import dev.rowcall.internal.source.Places;
import dev.rowcall.internal.source.Scan;
import dev.rowcall.internal.source.Snapshot;
import dev.rowcall.internal.source.Source;
import dev.rowcall.internal.source.Table;
import dev.rowcall.internal.source.TextProfiles;
import dev.rowcall.internal.value.DateSpelling;
import dev.rowcall.internal.value.Family;
import dev.rowcall.internal.value.Kind;
import dev.rowcall.internal.value.NumberSpelling;
import dev.rowcall.internal.value.Reading;
import dev.rowcall.internal.value.Spelling;
import dev.rowcall.internal.value.SpellingHints;
import dev.rowcall.internal.value.TextProfile;
import dev.rowcall.internal.value.Value;
import java.io.File;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Reads a text file's numbers and dates as the comparison did. That settled each column's spelling over all its rows,
 * and the result holds only some, so a value that is not plain has the file read once more.
 */
final class FileSpellings {
    private static final List<Spelling> NUMBERS = List.of(NumberSpelling.values());
    private static final List<Spelling> DATES = List.of(DateSpelling.values());

    private final Summary summary;
    private final PairDetails pair;
    private final Side side;
    private final Options compared;
    private final SpellingHints hints;
    private final Resources resources;
    private @Nullable Map<Integer, List<Spelling>> settled;

    FileSpellings(Summary summary, PairDetails pair, Side side, Options compared, Resources resources) {
        this.summary = summary;
        this.pair = pair;
        this.side = side;
        this.compared = compared;
        this.hints = SpellingHints.of(compared, side);
        this.resources = resources;
    }

    /** Empty for a column whose declared types leave nothing open. */
    Optional<Spelling> of(int column) {
        if (!isOpen(column)) {
            return Optional.empty();
        }
        boolean number = kind(column) == Kind.NUMBER;
        return (number ? hints.numbers() : hints.dates())
                .or(() -> Optional.of(text -> read(column, number ? NUMBERS : DATES, text)));
    }

    private Sides<Family> families(int column) {
        return pair.columns().get(column).declared().map(StoredColumn.Declared::family);
    }

    private Kind kind(int column) {
        return Reading.of(families(column)).kind();
    }

    private boolean isOpen(int column) {
        return families(column).get(side) == Family.UNTYPED
                && (kind(column) == Kind.NUMBER || kind(column).isDate());
    }

    private @Nullable Value read(int column, List<Spelling> all, String text) {
        Value plain = all.get(0).read(text);
        if (readings(all, text).size() <= (plain == null ? 0 : 1)) {
            return plain;
        }
        if (settled == null) {
            settled = settle();
        }
        Set<Value> values = readings(requireNonNull(settled.get(column)), text);
        if (values.size() > 1) {
            throw new Problem(
                    "the value for " + name(column) + " has two readings. Compare again with " + option(column));
        }
        return values.stream().findFirst().orElse(null);
    }

    private static Set<Value> readings(List<Spelling> spellings, String text) {
        return spellings.stream()
                .map(spelling -> spelling.read(text))
                .filter(Objects::nonNull)
                .collect(Collectors.toSet());
    }

    private String name(int column) {
        return pair.columns().get(column).declared().get(side).name();
    }

    private String option(int column) {
        return (kind(column) == Kind.NUMBER ? DiffOptions.DECIMAL : DiffOptions.DATE_FORMAT)
                .on(side)
                .flagName();
    }

    private Map<Integer, List<Spelling>> settle() {
        Map<Integer, TextProfile> profiles = new LinkedHashMap<>();
        IntStream.range(0, pair.columns().size())
                .filter(this::isOpen)
                .forEach(column -> profiles.put(column, new TextProfile(Optional.of(kind(column)), hints)));
        String address = summary.origin(side).address();
        try (Source file = Places.open(new Place(address, Optional.empty(), side, compared, resources))) {
            checkUnchanged(new File(address));
            Table table = file.describe(pair.tables().get(side));
            List<Column> columns = profiles.keySet().stream()
                    .map(column -> table.columns().stream()
                            .filter(each -> each.name().equals(name(column)))
                            .findFirst()
                            .orElseThrow(() -> new Problem("it has lost the column " + name(column))))
                    .toList();
            try (Snapshot snapshot = file.snapshot();
                    Cancellation.Hook unused = resources.cancellation().onCancel(snapshot::abort)) {
                snapshot.read(Scan.of(table, columns), TextProfiles.feeding(List.copyOf(profiles.values())));
            }
        } catch (Problem failure) {
            throw new Problem(
                    "only the whole of " + address + " shows how its numbers and dates are spelled ("
                            + failure.getMessage() + "). Compare again",
                    failure);
        }
        boolean commas = profiles.entrySet().stream()
                .anyMatch(each -> pair.columns().get(each.getKey()).role() != StoredColumn.Role.CARRIED
                        && each.getValue().provesDecimalComma());
        return profiles.entrySet().stream()
                .collect(Collectors.toMap(
                        Map.Entry::getKey,
                        each -> TextProfile.settle(
                                        families(each.getKey()),
                                        Sides.of(any ->
                                                Optional.of(each.getValue()).filter(profile -> any == side)),
                                        Sides.of(any -> commas))
                                .spellings()
                                .get(side)));
    }

    /** The start is stored in whole seconds. */
    private void checkUnchanged(File file) {
        if (Instant.ofEpochMilli(file.lastModified())
                .isAfter(Instant.parse(summary.started()).plusSeconds(1))) {
            throw new Problem("it has changed since it was compared");
        }
    }
}
