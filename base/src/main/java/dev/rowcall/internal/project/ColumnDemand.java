package dev.rowcall.internal.project;

import dev.rowcall.internal.base.Amounts;
import dev.rowcall.internal.project.definition.Definition;
import dev.rowcall.internal.project.definition.Item;
import dev.rowcall.internal.project.definition.Key;
import dev.rowcall.internal.project.definition.Keys;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.commons.lang3.StringUtils;

/**
 * What a test of columns needs beside its set. Each part is empty unless the expectation takes it.
 *
 * @param referenced the columns, in the test's second set
 */
public record ColumnDemand(List<String> columns, List<String> values, List<String> referenced, Duration within) {
    static ColumnDemand of(Definition test, Expectation expectation) {
        Map<Key, Boolean> taken = new LinkedHashMap<>();
        taken.put(Keys.COLUMN, expectation.isOfColumns());
        taken.put(Keys.VALUES, expectation == Expectation.ACCEPTED_VALUES);
        taken.put(Keys.REFERENCES, expectation == Expectation.REFERENCES);
        taken.put(Keys.WITHIN, expectation == Expectation.FRESH);
        taken.forEach((key, wanted) -> {
            if (wanted == test.items(key).isEmpty()) {
                throw test.spot(key)
                        .problem(
                                "'" + expectation.words() + (wanted ? "' needs the key " : "' takes no ") + key.name());
            }
        });
        ColumnDemand demand = new ColumnDemand(
                test.words(Keys.COLUMN),
                values(test),
                test.words(Keys.REFERENCES).stream()
                        .map(name -> StringUtils.substringAfterLast(name, '.'))
                        .toList(),
                test.parse(Keys.WITHIN, Amounts::duration).orElse(Duration.ZERO));
        if (demand.columns.size() > 1
                && (expectation == Expectation.ACCEPTED_VALUES || expectation == Expectation.FRESH)) {
            throw test.spot(Keys.COLUMN).problem("'" + expectation.words() + "' looks at one column");
        }
        return demand;
    }

    /** In a list, each is taken as it is, with any commas. */
    private static List<String> values(Definition test) {
        List<Item> items = test.items(Keys.VALUES);
        return items.size() == 1 && items.get(0) instanceof Item.Text only && only.bare()
                ? test.words(Keys.VALUES)
                : items.stream()
                        .map(item -> item instanceof Item.Text text ? text.text() : refuse(item))
                        .toList();
    }

    private static String refuse(Item item) {
        throw item.spot().problem("Values needs a list of plain values");
    }

    /** The one table that References names. */
    static String referencedTable(Definition test) {
        List<String> names = test.words(Keys.REFERENCES);
        List<String> tables = names.stream()
                .map(name -> name.substring(0, Math.max(0, name.lastIndexOf('.'))))
                .distinct()
                .toList();
        if (tables.size() != 1
                || tables.get(0).isEmpty()
                || names.size() != test.words(Keys.COLUMN).size()) {
            throw test.spot(Keys.REFERENCES).problem("References needs table.column for each Column, all in one table");
        }
        return tables.get(0);
    }
}
