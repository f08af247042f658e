package dev.rowcall.internal.source;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.rowcall.internal.base.Problem;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Properties;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A URL of the form {@code scheme://user:password@host:port/database?name=value}. */
public record ServerAddress(
        String scheme, String user, String password, String hosts, String database, Map<String, String> settings) {
    private static final String HOST = "(?:\\[[0-9A-Fa-f:.]+]|[\\w.-]+)(?::\\d{1,5})?";
    private static final String REST =
            "(?<hosts>" + HOST + "(?:," + HOST + ")*)(?:/(?<database>[^?@]*))?(?:\\?(?<settings>[\\w.-]+=.*)?)?";
    private static final Pattern SCHEME = Pattern.compile("(?is)(?:jdbc:)?([a-z]+)://(.*)");

    /** People paste passwords unescaped, so a login runs up to the first {@code @} that leaves a whole address. */
    private static final Pattern PARTS = Pattern.compile("(?s)(?:(?<user>[^:/]*?)(?::(?<password>.*?))?@)??" + REST);

    private static final Pattern ESCAPES = Pattern.compile("(?:%\\p{XDigit}{2})++");
    private static final Pattern SECRET_SETTING =
            Pattern.compile("(?i).*(password|passwd|pwd|secret|token|key$|key_base64|credentials).*");

    /** A URL of any scheme; empty if it has another form. */
    public static Optional<ServerAddress> of(String address) {
        Matcher url = SCHEME.matcher(address);
        return url.matches() ? read(url.group(1).toLowerCase(Locale.ROOT), url.group(2), "") : Optional.empty();
    }

    /** Empty if the place has none of these schemes. */
    public static Optional<ServerAddress> parse(SourceRequest place, Set<String> schemes) {
        Matcher url = SCHEME.matcher(place.address());
        if (!url.matches() || !schemes.contains(url.group(1).toLowerCase(Locale.ROOT))) {
            return Optional.empty();
        }
        String scheme = url.group(1).toLowerCase(Locale.ROOT);
        return Optional.of(read(scheme, url.group(2), place.password().orElse(""))
                .orElseThrow(
                        () -> Problem.usage("Cannot read the " + place.side().label() + "'s URL. Its form is " + scheme
                                + "://user:password@host:port/database, with %40 for any other @")));
    }

    private static Optional<ServerAddress> read(String scheme, String rest, String givenApart) {
        Matcher parts = PARTS.matcher(rest);
        // A second address among the settings may be the real one, after a password that looks like the first.
        if (!parts.matches() || Objects.toString(parts.group("settings"), "").matches("(?s).*@" + HOST + "[,/].*")) {
            return Optional.empty();
        }
        Map<String, String> settings = new LinkedHashMap<>();
        for (String setting : Objects.toString(parts.group("settings"), "").split("&", -1)) {
            String[] halves = setting.split("=", 2);
            if (!setting.isEmpty()) {
                settings.put(halves[0], halves.length == 2 ? decode(halves[1]) : "");
            }
        }
        String user = Objects.toString(settings.remove("user"), decode(parts.group("user")));
        String password = Objects.toString(settings.remove("password"), decode(parts.group("password")));
        return Optional.of(new ServerAddress(
                scheme,
                user,
                password.isEmpty() ? givenApart : password,
                parts.group("hosts"),
                decode(parts.group("database")),
                settings));
    }

    /** The given defaults, overridden by the URL's own settings and login. */
    public Properties properties(Map<String, String> defaults) {
        Properties properties = new Properties();
        properties.putAll(defaults);
        properties.putAll(settings);
        if (!user.isEmpty()) {
            properties.setProperty("user", user);
        }
        if (!password.isEmpty()) {
            properties.setProperty("password", password);
        }
        return properties;
    }

    /** With what the URL leaves out filled in, from an engine's own environment variables. Any of them may be empty. */
    public ServerAddress completed(String otherUser, String otherPassword, String port, String otherDatabase) {
        String withPorts = Stream.of(hosts.split(","))
                .map(host -> host.matches(".*:\\d+") || !port.matches("\\d{1,5}") ? host : host + ":" + port)
                .collect(joining(","));
        return new ServerAddress(
                scheme,
                user.isEmpty() ? otherUser : user,
                password.isEmpty() ? otherPassword : password,
                withPorts,
                database.isEmpty() ? otherDatabase : database,
                settings);
    }

    public ServerAddress in(String otherDatabase) {
        return new ServerAddress(scheme, user, password, hosts, otherDatabase, settings);
    }

    public ServerAddress with(Map<String, String> otherSettings) {
        return new ServerAddress(scheme, user, password, hosts, database, otherSettings);
    }

    /** A setting that is not honoured is refused, since it may have asked for encryption. It is not quoted with its value. */
    public static Problem refusal(String setting, String reason) {
        return Problem.usage("The setting " + setting + " " + reason);
    }

    public static Problem unknown(String setting) {
        return refusal(
                setting,
                "is not one that Rowcall or the driver knows, so it would have no effect. Correct or remove it");
    }

    /** As {@link #parse}, for an engine whose own {@code jdbc:} URLs have another form. */
    public static Optional<ServerAddress> parseOwn(SourceRequest place, String scheme) {
        return place.address().regionMatches(true, 0, "jdbc:", 0, 5) ? Optional.empty() : parse(place, Set.of(scheme));
    }

    /** The part of a path such as {@code catalog/schema} at this position, from 0. */
    public Optional<String> pathPart(int position) {
        return Stream.of(database.split("/")).skip(position).findFirst().filter(part -> !part.isEmpty());
    }

    public Origin origin(String engine) {
        return new Origin(toString(), toString(), engine, false);
    }

    /** The URL without any password. */
    @Override
    public String toString() {
        String query = settings.entrySet().stream()
                .filter(setting -> !SECRET_SETTING.matcher(setting.getKey()).matches())
                .map(setting -> setting.getKey() + "=" + encode(setting.getValue()))
                .collect(joining("&"));
        return scheme + "://" + (user.isEmpty() ? "" : encode(user) + "@") + hosts + "/"
                + encode(database).replace("%2F", "/") + (query.isEmpty() ? "" : "?" + query);
    }

    /** Unlike in a form, a plus is a plus, and a percent sign that starts no escape is itself. */
    private static String decode(@Nullable String text) {
        return text == null
                ? ""
                : ESCAPES.matcher(text)
                        .replaceAll(run -> Matcher.quoteReplacement(URLDecoder.decode(run.group(), UTF_8)));
    }

    private static String encode(String text) {
        return URLEncoder.encode(text, UTF_8).replace("+", "%20");
    }
}
