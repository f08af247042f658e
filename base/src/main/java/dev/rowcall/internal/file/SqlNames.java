package dev.rowcall.internal.file;

import dev.rowcall.internal.base.Sql;
import dev.rowcall.internal.file.parquet.Demand;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/** What SQL calls the tables of a place made of files. A name that could mean two tables means neither. */
final class SqlNames {
    /** The table of a place that has only one, so that one query can serve two files with different names. */
    private static final List<String> ONLY_TABLE = List.of("data");

    private static final Pattern SUBQUERY = Pattern.compile("(?i)\\bfrom\\b");

    private final List<FileTable> tables;
    private final Map<String, Set<FileTable>> meanings = new HashMap<>();
    private final Map<FileTable, List<List<String>>> aliases = new HashMap<>();

    SqlNames(List<FileTable> tables) {
        this.tables = tables;
        tables.forEach(table ->
                claim(table, table.name().home() ? List.of(List.of(table.name().name())) : List.of()));
        // A table's own name wins over another's second name.
        Set<String> own = Set.copyOf(meanings.keySet());
        tables.forEach(table -> claim(
                table,
                table.aliases().stream()
                        .filter(alias -> !own.contains(key(alias)))
                        .toList()));
        List<FileTable> listed =
                tables.stream().filter(table -> table.name().listed()).toList();
        if (listed.size() == 1 && !meanings.containsKey(key(ONLY_TABLE))) {
            claim(listed.get(0), List.of(ONLY_TABLE));
        }
    }

    private void claim(FileTable table, List<List<String>> names) {
        for (List<String> alias : names) {
            if (meanings.computeIfAbsent(key(alias), unused -> new HashSet<>()).add(table)) {
                aliases.computeIfAbsent(table, unused -> new ArrayList<>()).add(alias);
            }
        }
    }

    private static String key(List<String> alias) {
        return String.join("\0", alias).toLowerCase(Locale.ROOT);
    }

    Optional<FileTable> find(List<String> alias) {
        Set<FileTable> meant = meanings.getOrDefault(key(alias), Set.of());
        return meant.size() == 1 ? meant.stream().findFirst() : Optional.empty();
    }

    List<List<String>> of(FileTable table) {
        return aliases.getOrDefault(table, List.of()).stream()
                .filter(alias -> meanings.getOrDefault(key(alias), Set.of()).size() == 1)
                .toList();
    }

    /** The view of a text table that also has its values as the file holds them. */
    String withText(FileTable table) {
        return Sql.name("rowcall " + tables.indexOf(table));
    }

    /** The tables whose names stand in a query as words. Loading the others would be wasted, or might fail. */
    List<FileTable> usedIn(String sql) {
        return tables.stream()
                .filter(table -> of(table).stream()
                        .anyMatch(alias -> alias.stream().allMatch(word -> Demand.mentions(sql, word))))
                .toList();
    }

    /** For a condition, which names tables only in a subquery. */
    List<FileTable> usedAsTablesIn(String condition) {
        return SUBQUERY.matcher(condition).find() ? usedIn(condition) : List.of();
    }
}
