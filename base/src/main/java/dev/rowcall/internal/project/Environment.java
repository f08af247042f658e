package dev.rowcall.internal.project;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.rowcall.internal.base.Problem;
import dev.rowcall.internal.source.ConnectionString;
import java.net.URLEncoder;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Fills in the references to environment variables that connection settings may hold.
 *
 * @param overrides values for the project's own variables
 */
public record Environment(Map<String, String> variables, Map<String, String> overrides) {
    public Environment(Map<String, String> variables) {
        this(variables, Map.of());
    }

    static final Pattern DOLLAR = Pattern.compile("\\$\\{(\\w+)}");
    private static final Pattern EITHER = Pattern.compile("\\$\\{(\\w+)}|%([A-Za-z_]\\w*)%");

    /** Within a login or a setting, a value is escaped, so that it may hold any character. */
    public String inUrl(String url) {
        return DOLLAR.matcher(url).replaceAll(reference -> {
            String before = url.substring(0, reference.start());
            boolean escaped = before.contains("://")
                    && !before.startsWith("http")
                    && (before.contains("?") || url.indexOf('@', reference.end()) >= 0);
            String value = value(reference.group(1));
            return Matcher.quoteReplacement(
                    escaped ? URLEncoder.encode(value, UTF_8).replace("+", "%20") : value);
        });
    }

    /** Percent signs within a longer text stay if they name no variable, since a password may hold them. */
    public String inSetting(String text) {
        return EITHER.matcher(text)
                .replaceAll(reference -> Matcher.quoteReplacement(
                        reference.group(1) != null
                                ? value(reference.group(1))
                                : reference.group().equals(text)
                                        ? value(reference.group(2))
                                        : variables.getOrDefault(reference.group(2), reference.group())));
    }

    /** A reference that stands for whole settings is filled in before the text is split, and any other after. */
    ConnectionString inConnectionString(String text) {
        if (EITHER.matcher(text.replaceFirst(";$", "")).matches()) {
            return ConnectionString.parse(inSetting(text.replaceFirst(";$", "")), (name, value) -> value);
        }
        return ConnectionString.parse(text, (name, value) -> inSetting(value));
    }

    String value(String name) {
        String value = variables.get(name);
        if (value == null) {
            throw Problem.usage("the environment variable " + name + " is not set");
        }
        return value;
    }

    @Override
    public String toString() {
        return "the environment";
    }
}
