package dev.rowcall.internal.project;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.rowcall.internal.project.definition.Definition;
import dev.rowcall.internal.project.definition.Item;
import dev.rowcall.internal.project.definition.Key;
import dev.rowcall.internal.project.definition.Keys;
import dev.rowcall.internal.value.Value;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Repeats a test for each row of its Metadata query, with each {@code %COLUMN%} filled in. */
final class Templates {
    private static final Set<Key> QUERIES = Set.of(Keys.QUERY, Keys.FIRST_QUERY, Keys.SECOND_QUERY);
    private static final Pattern QUOTED = Pattern.compile("--[^\\n]*+|'[^']*+'|\"[^\"]*+\"");

    private final Pattern placeholder;
    private final Map<String, String> values = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);

    private Templates(List<String> columns, List<Value> row) {
        this.placeholder = Pattern.compile(columns.stream().map(Pattern::quote).collect(joining("|", "(?i)%(", ")%")));
        IntStream.range(0, columns.size())
                .forEach(i -> values.put(
                        columns.get(i), row.get(i).isNull() ? "" : row.get(i).text()));
    }

    static List<Definition> expand(Definition template, SetQuery metadata, OpenSources open) {
        OpenSources.Rows rows = open.describe(metadata);
        return DefinitionRows.all(rows, open).stream()
                .map(row -> new Templates(rows.table().columnNames(), row).copy(template))
                .toList();
    }

    private Definition copy(Definition template) {
        List<Item.Field> fields = template.given().stream()
                .filter(key -> !key.equals(Keys.METADATA))
                .map(key -> {
                    List<Item> filled = template.items(key).stream()
                            .map(item -> item instanceof Item.Text text
                                    ? new Item.Text(
                                            fill(text.text(), QUERIES.contains(key), placeholder, values::get),
                                            false,
                                            text.spot())
                                    : item)
                            .toList();
                    return new Item.Field(
                            key.name(),
                            filled.size() == 1 ? filled.get(0) : new Item.Items(filled, template.spot(key)),
                            false,
                            template.spot(key));
                })
                .toList();
        return new Definition(new Item.Fields(fields, template.spot()), Keys.OF_TEST);
    }

    /** Between quotes in SQL, a value stays text or a name, whatever quotes it holds. Elsewhere it is meant as SQL. A placeholder with no value stays. */
    static String fill(String text, boolean sql, Pattern placeholder, Function<String, @Nullable String> values) {
        List<MatchResult> quoted = sql ? QUOTED.matcher(text).results().toList() : List.of();
        return placeholder.matcher(text).replaceAll(found -> {
            String value = requireNonNullElse(values.apply(found.group(1)), found.group());
            return Matcher.quoteReplacement(quoted.stream()
                    .filter(part -> part.start() < found.start() && found.end() < part.end())
                    .findFirst()
                    .map(part -> part.group().substring(0, 1))
                    .filter(quote -> !quote.equals("-"))
                    .map(quote -> value.replace(quote, quote + quote))
                    .orElse(value));
        });
    }
}
