package dev.rowcall.internal.addon.iceberg;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.rowcall.internal.base.Names;
import dev.rowcall.internal.base.Problem;
import dev.rowcall.internal.source.SourceRequest;
import java.net.URLDecoder;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;

/**
 * A REST catalog as the user named it: {@code iceberg://[CLIENT[:SECRET]@]HOST[:PORT][/PATH][?SETTING=VALUE&…]}.
 *
 * @param label holds no secret
 * @param properties for Iceberg's client. They may hold secrets
 */
record CatalogAddress(
        String label, Map<String, String> properties, Optional<String> namespace, Optional<String> table) {
    private static final Pattern FORM = Pattern.compile(
            "(?is)iceberg(?:\\+(https?))?://(?:([^:@/?]*)(?::([^?]*))?@)?([\\w.:\\[\\]-]+(?:/[^?@]*)?)(?:\\?(.*))?");
    private static final List<String> SETTINGS =
            List.of("warehouse", "namespace", "table", "scope", "oauth2-server-uri");

    static CatalogAddress of(SourceRequest place) {
        Matcher url = FORM.matcher(place.address());
        if (!url.matches()) {
            throw Problem.usage(
                    "An Iceberg catalog is iceberg://HOST[:PORT][/PATH][?warehouse=NAME], or iceberg+http:// for one without TLS");
        }
        Map<String, String> properties = new HashMap<>();
        for (String setting : StringUtils.split(requireNonNullElse(url.group(5), ""), '&')) {
            String name = StringUtils.substringBefore(setting, "=");
            if (!SETTINGS.contains(name)) {
                throw Problem.usage("An Iceberg catalog's URL has no setting " + name + ". Choose from: "
                        + Names.list(SETTINGS) + ". A token is given as the password");
            }
            properties.put(name, decode(StringUtils.substringAfter(setting, "=")));
        }
        Optional<String> namespace = Optional.ofNullable(properties.remove("namespace"));
        Optional<String> table = Optional.ofNullable(properties.remove("table"));
        properties.put(
                "uri", requireNonNullElse(url.group(1), "https").toLowerCase(Locale.ROOT) + "://" + url.group(4));
        String client = decode(requireNonNullElse(url.group(2), ""));
        Optional.ofNullable(url.group(3))
                .map(CatalogAddress::decode)
                .or(place::password)
                .ifPresent(secret -> properties.putAll(
                        client.isEmpty() ? Map.of("token", secret) : Map.of("credential", client + ":" + secret)));
        String label = url.group(3) == null
                ? place.address()
                : place.address().substring(0, url.end(2))
                        + place.address().substring(url.end(3) + (client.isEmpty() ? 1 : 0));
        return new CatalogAddress(label, properties, namespace, table);
    }

    private static String decode(String text) {
        return URLDecoder.decode(text.replaceAll("%(?!\\p{XDigit}{2})", "%25").replace("+", "%2B"), UTF_8);
    }

    @Override
    public String toString() {
        return label;
    }
}
