package dev.rowcall.internal.mapping;

import dev.rowcall.internal.base.Labels;
import dev.rowcall.internal.base.Side;
import dev.rowcall.internal.base.Sides;
import dev.rowcall.internal.catalog.Column;
import dev.rowcall.internal.catalog.Table;
import dev.rowcall.internal.option.DiffOptions;
import dev.rowcall.internal.option.Options;
import dev.rowcall.internal.source.Visibility;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * Which tables and columns are compared, and how they pair. Names are as they were typed.
 *
 * @param tables all that map, if empty
 * @param key the items of each list that was given, as with the other lists of columns
 * @param fallback empty if none was asked for, so that an evident key may serve
 * @param latest each side's columns of versions, of which one at most is for a pair
 * @param own the names of the options that were given for these tables alone
 */
public record MappingSpec(
        List<String> tables,
        List<String> excludedTables,
        boolean excludesViews,
        List<List<String>> key,
        Optional<KeyChoice.Fallback> fallback,
        List<String> renamed,
        List<List<String>> columns,
        List<List<String>> excluded,
        Set<Column.Trait> excludedGroups,
        boolean byPosition,
        boolean exactNames,
        Sides<List<String>> latest,
        List<List<String>> summed,
        List<List<String>> pairedBy,
        boolean commonTables,
        Visibility visibility,
        Set<String> own) {
    private static final Set<Column.Trait> GROUPS =
            EnumSet.of(Column.Trait.IDENTITY, Column.Trait.COMPUTED, Column.Trait.LARGE_OBJECT);

    public static MappingSpec of(Options options, Set<String> own) {
        return new MappingSpec(
                options.all(DiffOptions.TABLE),
                options.all(DiffOptions.EXCLUDE_TABLE),
                options.has(DiffOptions.EXCLUDE_VIEWS),
                options.lists(DiffOptions.KEY),
                options.parse(
                        DiffOptions.KEY_FALLBACK,
                        (option, text) -> Labels.parse(KeyChoice.Fallback.class, option, text)),
                options.all(DiffOptions.MAP),
                options.lists(DiffOptions.COLUMNS),
                options.lists(DiffOptions.EXCLUDE),
                options.choices(DiffOptions.EXCLUDE_GROUP, GROUPS),
                options.has(DiffOptions.BY_POSITION),
                options.has(DiffOptions.EXACT_NAMES),
                Sides.of(side -> options.all(options.form(DiffOptions.LATEST, side))),
                options.lists(DiffOptions.SUM),
                options.lists(DiffOptions.PAIR_BY),
                options.has(DiffOptions.COMMON_TABLES),
                Visibility.of(options),
                Set.copyOf(own));
    }

    /** Takes the option as a flag. */
    boolean isOwn(String flag) {
        return own.contains(flag.substring("--".length()));
    }

    public boolean fallsBackTo(KeyChoice.Fallback how) {
        return fallback.equals(Optional.of(how));
    }

    public Optional<String> latestIn(Side side, Sides<Table> pair) {
        return ColumnNames.forPair(latest.get(side), pair);
    }
}
