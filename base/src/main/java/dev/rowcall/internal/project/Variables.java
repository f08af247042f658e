package dev.rowcall.internal.project;

import static java.util.Objects.requireNonNull;

import dev.rowcall.internal.base.Names;
import dev.rowcall.internal.base.Problem;
import dev.rowcall.internal.option.QueryText;
import dev.rowcall.internal.project.definition.Item;
import dev.rowcall.internal.project.definition.Key;
import dev.rowcall.internal.project.definition.Keys;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;

/** A project's own variables, for ${NAME} in its queries and names. A name that it does not declare is left alone. */
record Variables(Map<String, String> values) {
    /** These are filled in when they are used, with the escapes that a URL needs, and never shown. */
    private static final List<Key> OF_CONNECTIONS =
            List.of(Keys.URL, Keys.CONNECTION_STRING, Keys.PASSWORD, Keys.WEBHOOK, Keys.SMTP, Keys.VARIABLES);

    static Variables of(Item.Fields root, Environment environment) {
        Map<String, String> values = new LinkedHashMap<>();
        for (Item declared : root.fields().stream()
                .filter(field -> Keys.VARIABLES.answersTo(field.key()))
                .flatMap(field -> field.value().asList().stream())
                .toList()) {
            if (!(declared instanceof Item.Fields fields)) {
                throw declared.spot().problem("Variables needs entries such as schema: dev");
            }
            for (Item.Field field : fields.fields()) {
                if (!field.key().matches("\\w+") || !(field.value() instanceof Item.Text text)) {
                    throw field.spot()
                            .problem("a variable needs a name of letters, digits and underscores, and one value");
                }
                values.put(
                        field.key(),
                        environment.overrides().containsKey(field.key())
                                ? environment.overrides().get(field.key())
                                : field.spot()
                                        .blame(() -> Environment.DOLLAR
                                                .matcher(text.text())
                                                .replaceAll(found -> Matcher.quoteReplacement(
                                                        values.containsKey(found.group(1))
                                                                ? values.get(found.group(1))
                                                                : environment.value(found.group(1))))));
            }
        }
        environment.overrides().keySet().stream()
                .filter(name -> !values.containsKey(name))
                .findFirst()
                .ifPresent(name -> {
                    throw Problem.usage("The project declares no variable " + name + ". Its Variables are: "
                            + Names.list(values.keySet()));
                });
        return new Variables(values);
    }

    Environment over(Environment environment) {
        Map<String, String> all = new HashMap<>(environment.variables());
        all.putAll(values);
        return new Environment(all);
    }

    Item fill(Item item) {
        return values.isEmpty() ? item : fill(item, "", new IdentityHashMap<>());
    }

    /** What aliases share is filled in once, so that they cannot multiply. */
    private Item fill(Item item, String key, IdentityHashMap<Item, Item> done) {
        if (item instanceof Item.Text text) {
            boolean sql = Key.fold(key).matches(".*(query|where)");
            String filled = Templates.fill(sql ? fromFile(text) : text.text(), sql, Environment.DOLLAR, values::get);
            return filled.equals(text.text()) ? text : new Item.Text(filled, false, text.spot());
        }
        if (!done.containsKey(item)) {
            done.put(
                    item,
                    item instanceof Item.Items list
                            ? new Item.Items(
                                    list.items().stream()
                                            .map(each -> fill(each, key, done))
                                            .toList(),
                                    list.spot())
                            : new Item.Fields(
                                    ((Item.Fields) item)
                                            .fields().stream()
                                                    .map(field -> OF_CONNECTIONS.stream()
                                                                    .anyMatch(own -> own.answersTo(field.key()))
                                                            ? field
                                                            : new Item.Field(
                                                                    field.key(),
                                                                    fill(field.value(), field.key(), done),
                                                                    field.anchored(),
                                                                    field.spot()))
                                                    .toList(),
                                    item.spot()));
        }
        return requireNonNull(done.get(item));
    }

    /** A query's file is taken in here if it uses a variable. One that cannot be read fails only its own check, later. */
    private String fromFile(Item.Text query) {
        try {
            String named = Templates.fill(query.text(), false, Environment.DOLLAR, values::get);
            String sql = QueryText.of(named, query.spot().folder());
            return named.startsWith("@") && values.keySet().stream().anyMatch(name -> sql.contains("${" + name + "}"))
                    ? sql
                    : query.text();
        } catch (Problem unread) {
            return query.text();
        }
    }
}
