package dev.rowcall.internal.diff.setup;

import dev.rowcall.internal.base.Problem;
import dev.rowcall.internal.base.Sides;
import dev.rowcall.internal.catalog.Column;
import dev.rowcall.internal.catalog.Table;
import dev.rowcall.internal.diff.spec.DiffMethod;
import dev.rowcall.internal.diff.spec.PairSpec;
import dev.rowcall.internal.judge.RowComparer;
import dev.rowcall.internal.mapping.ColumnMapper;
import dev.rowcall.internal.mapping.ColumnNames;
import dev.rowcall.internal.mapping.HiddenColumns;
import dev.rowcall.internal.mapping.KeyChoice;
import dev.rowcall.internal.mapping.NameUse;
import dev.rowcall.internal.mapping.PairMapping;
import dev.rowcall.internal.mapping.Reconciling;
import dev.rowcall.internal.mapping.RuleBook;
import dev.rowcall.internal.option.DiffOptions;
import dev.rowcall.internal.option.Option;
import dev.rowcall.internal.result.StoredColumn;
import dev.rowcall.internal.source.Scan;
import dev.rowcall.internal.source.Source;
import dev.rowcall.internal.value.ColumnComparer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * All that is settled about a pair before its rows are judged.
 *
 * @param maker sets the pair up again, for tables that have changed or after a lesson
 * @param keyMappings the files through which the source's key columns are read, by their positions
 */
public record PairSetup(
        PairMapping mapping,
        RuleBook rules,
        Sides<RowSelection> selections,
        PairSpec settings,
        KeyLessons lessons,
        Maker maker,
        Map<Integer, Path> keyMappings) {
    public interface Maker {
        PairSetup make(Sides<Table> tables, KeyLessons lessons);
    }

    /** Pairs the columns by their names, as the options say. */
    record ByName(Sides<Source> sources, PairSpec settings, NameUse use) implements Maker {
        @Override
        public PairSetup make(Sides<Table> tables, KeyLessons lessons) {
            ColumnNames names = new ColumnNames(tables, use, settings.mapping());
            RuleBook rules = new RuleBook(settings.rules(), names);
            ColumnMapper mapper = new ColumnMapper(tables, settings.mapping(), names);
            PairMapping found = mapper.map(pair -> !settings.options().has(DiffOptions.KEY_MAPPINGS)
                    && !lessons.noKeys().contains(pair.source().name())
                    && !rules.isTolerated(pair));
            rules.expectNames();
            rules.check(found);
            boolean keysAlone = settings.method() == DiffMethod.KEY && found.keyed();
            PairMapping mapping = keysAlone ? found.keyOnly() : found;
            new HiddenColumns(tables, settings.visibility()).check(mapping, keysAlone || mapper.namesEveryColumn());
            checkKey(mapping);
            return new PairSetup(
                    mapping,
                    rules,
                    Sides.of(side -> RowSelection.of(side, found, names, sources.get(side), settings)),
                    settings,
                    lessons,
                    this,
                    keyMappings(mapping, names));
        }

        private Map<Integer, Path> keyMappings(PairMapping mapping, ColumnNames names) {
            Map<Integer, Path> files = new TreeMap<>();
            List<Sides<Column>> key = mapping.key().columns();
            for (String typed : settings.options().all(DiffOptions.KEY_MAPPINGS)) {
                String[] halves =
                        Files.exists(settings.options().path(typed)) ? new String[] {typed} : typed.split("=", 2);
                if (halves.length == 1 && key.size() != 1) {
                    throw Problem.usage(
                            key.isEmpty()
                                    ? "--key-mappings needs a key. Give one with --key"
                                    : "The key has several columns, so say which is mapped, as in --key-mappings "
                                            + key.get(0).source().name() + "=" + typed);
                }
                if (halves.length == 1 || !names.isForAnotherPair(halves[0])) {
                    int position = IntStream.range(0, key.size())
                            .filter(i -> halves.length == 1 || names.means(halves[0], key.get(i)))
                            .findFirst()
                            .orElseThrow(() ->
                                    Problem.usage("--key-mappings names " + halves[0] + ", which is not in the key"));
                    files.put(position, settings.options().path(halves[halves.length - 1]));
                }
            }
            return files;
        }

        private void checkKey(PairMapping mapping) {
            for (Sides<Column> pair : mapping.key().columns()) {
                if (!Column.meet(pair)) {
                    throw Problem.usage(
                            "The key column " + pair.source().name() + " is "
                                    + pair.source().declared() + " in the source and "
                                    + pair.target().declared()
                                    + " in the target, which cannot be compared. Choose another with --key, or convert it with --query");
                }
            }
        }
    }

    /** The option by which a judged row need not be a row of a table, if there is one. */
    public Optional<Option> reconciledBy() {
        Reconciling how = mapping.reconciling();
        return !how.summed().isEmpty()
                ? Optional.of(DiffOptions.SUM)
                : !how.pairedBy().isEmpty()
                        ? Optional.of(DiffOptions.PAIR_BY)
                        : Optional.of(DiffOptions.KEY_MAPPINGS).filter(unused -> !keyMappings.isEmpty());
    }

    /** For work that goes on by this key, whatever later rows show. */
    public PairSetup withFixedKey() {
        return new PairSetup(mapping.withFixedKey(), rules, selections, settings, lessons, maker, keyMappings);
    }

    public boolean isSkipped() {
        return !mapping.keyed()
                && mapping.reconciling().isNone()
                && settings.mapping().fallsBackTo(KeyChoice.Fallback.NONE);
    }

    public int keyWidth() {
        return mapping.key().columns().size();
    }

    public boolean hasConditions() {
        return selections.either(selection -> !selection.fixed().isEmpty()
                || !selection.shared().isEmpty()
                || selection.table().form() == Table.Form.LATEST);
    }

    /** The compared columns and, where rows are kept, those that a repair would need. */
    public List<Sides<Column>> columns(boolean withCarried) {
        return Stream.concat(mapping.compared().stream(), withCarried ? mapping.carried().stream() : Stream.empty())
                .toList();
    }

    public Sides<Scan> scans(boolean withCarried) {
        return Sides.of(side -> selections
                .get(side)
                .inside(columns(withCarried).stream()
                        .map(pair -> pair.get(side))
                        .toList()));
    }

    /** The same columns as a result describes them. */
    public List<StoredColumn> stored(boolean withCarried, List<ColumnComparer> readings) {
        List<Sides<Column>> read = columns(withCarried);
        int compared = mapping.compared().size();
        return IntStream.range(0, read.size())
                .mapToObj(i -> StoredColumn.of(
                        i < keyWidth()
                                ? StoredColumn.Role.KEY
                                : i < compared ? StoredColumn.Role.COMPARED : StoredColumn.Role.CARRIED,
                        read.get(i),
                        readings.get(i)))
                .toList();
    }

    /** The comparers may go on with those of carried columns. */
    public RowComparer comparer(List<ColumnComparer> columns) {
        boolean latest = selections.either(selection -> selection.table().form() == Table.Form.LATEST);
        if (latest && columns.stream().limit(keyWidth()).anyMatch(ColumnComparer::hasRules)) {
            throw Problem.usage(
                    "--latest picks rows by their exact key, so no rule can apply to the key. Give rules for the other columns with --rule");
        }
        return new RowComparer(columns.subList(0, mapping.compared().size()), keyWidth());
    }
}
