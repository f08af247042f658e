package dev.rowcall.internal.engine.postgres;

import dev.rowcall.internal.base.Amounts;
import dev.rowcall.internal.jdbc.stall.StallWatch;
import dev.rowcall.internal.source.ServerAddress;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Properties;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.postgresql.PGProperty;

/** Turns a URL's settings and the environment, in libpq's spellings or the driver's, into the driver's properties. */
final class PostgresSettings {
    /**
     * A statement that the server keeps by name would stay on a pooler's connection, and clash with the next client's. Statements
     * without parameters go as one message, however many they are.
     */
    private static final Map<String, String> DEFAULTS = Map.of(
            "ApplicationName",
            "rowcall",
            "tcpKeepAlive",
            "true",
            "loginTimeout",
            "30",
            "assumeMinServerVersion",
            "11",
            "prepareThreshold",
            "0",
            "preferQueryMode",
            "extendedForPrepared",
            "binaryTransfer",
            "false",
            "socketFactory",
            StallWatch.SOCKETS);

    /** Each has a variable of its name in capitals, without underscores, after PG. */
    private static final List<String> IN_ENVIRONMENT = List.of(
            "sslmode",
            "sslrootcert",
            "sslcert",
            "sslkey",
            "sslcrl",
            "sslcrldir",
            "sslcertmode",
            "sslnegotiation",
            "ssl_min_protocol_version",
            "ssl_max_protocol_version",
            "requiressl",
            "channel_binding",
            "require_auth",
            "gssencmode",
            "krbsrvname",
            "target_session_attrs",
            "load_balance_hosts",
            "options",
            "service",
            "hostaddr");

    private static final Map<String, String> RENAMED = Map.of(
            "application_name", "ApplicationName",
            "channel_binding", "channelBinding",
            "require_auth", "requireAuth",
            "gssencmode", "gssEncMode",
            "krbsrvname", "kerberosServerName",
            "sslnegotiation", "sslNegotiation",
            "keepalives", "tcpKeepAlive",
            "load_balance_hosts", "loadBalanceHosts",
            "target_session_attrs", "targetServerType");

    private static final Map<String, String> RESPELLED = Map.of(
            "keepalives=1", "true",
            "keepalives=0", "false",
            "load_balance_hosts=random", "true",
            "load_balance_hosts=disable", "false",
            "target_session_attrs=read-write", "primary",
            "target_session_attrs=read-only", "secondary",
            "target_session_attrs=standby", "secondary",
            "target_session_attrs=prefer-standby", "preferSecondary");

    private static final Pattern ALWAYS_SO = Pattern.compile(
            "(?i)ssl_min_protocol_version=TLSv1(\\.[12])?|ssl_max_protocol_version=TLSv1\\.3|sslcompression=0|sslsni=1"
                    + "|sslcertmode=allow|requiressl=0|client_encoding=(utf-?8|unicode|auto)");

    private static final Pattern BEYOND_THE_DRIVER = Pattern.compile(
            "sslcrl(dir)?|sslcertmode|sslsni|sslcompression|ssl_m.._protocol_version|client_encoding|passfile|requirepeer|keepalives_\\w+");

    private final Properties properties = new Properties();

    private PostgresSettings() {}

    static ServerAddress completed(ServerAddress address, Map<String, String> environment) {
        UnaryOperator<String> variable = name -> environment.getOrDefault(name, "");
        return address.completed(
                variable.apply("PGUSER"),
                variable.apply("PGPASSWORD"),
                variable.apply("PGPORT"),
                variable.apply("PGDATABASE"));
    }

    static Properties of(ServerAddress address, Map<String, String> environment) {
        PostgresSettings settings = new PostgresSettings();
        Map<String, String> variables =
                new LinkedHashMap<>(Map.of("PGAPPNAME", "application_name", "PGCONNECT_TIMEOUT", "connect_timeout"));
        IN_ENVIRONMENT.forEach(
                name -> variables.put("PG" + name.replace("_", "").toUpperCase(Locale.ROOT), name));
        variables.forEach((variable, name) -> {
            String value = environment.getOrDefault(variable, "");
            boolean overruled = address.settings().containsKey(name)
                    || (name.equals("sslmode") && address.settings().containsKey("ssl"));
            if (!value.isEmpty() && !overruled) {
                settings.add(variable, name, value);
            }
        });
        address.settings().forEach((name, value) -> settings.add(name, name, value));
        settings.checkCertificatesAsLibpqDoes();
        Properties all = address.with(Map.of()).properties(DEFAULTS);
        all.putAll(settings.properties);
        return all;
    }

    /** A stream has its own signs of life, so it needs no watched socket. */
    static Properties forReplication(Properties usual) {
        Properties properties = new Properties();
        properties.putAll(usual);
        properties.remove("socketFactory", StallWatch.SOCKETS);
        properties.putAll(Map.of("replication", "database", "preferQueryMode", "simple"));
        return properties;
    }

    private void add(String label, String name, String value) {
        if (name.equals(StallWatch.SETTING)
                || name.equals("currentSchema")
                || ALWAYS_SO.matcher(name + "=" + value).matches()) {
            return;
        }
        if (name.matches("host|hostaddr|port|dbname")) {
            throw ServerAddress.refusal(label, "belongs in the URL itself, as in postgresql://user@host:5432/database");
        }
        if (BEYOND_THE_DRIVER.matcher(name).matches()) {
            throw ServerAddress.refusal(label, "asks for something that PostgreSQL's Java driver cannot do. Remove it");
        }
        if (name.equals("requiressl")) {
            properties.putIfAbsent("sslmode", "require");
        } else if (name.equals("connect_timeout")) {
            Stream.of("connectTimeout", "loginTimeout")
                    .forEach(own ->
                            properties.setProperty(own, Integer.toString(Amounts.whole(label, value, 0, 999_999))));
        } else {
            set(label, RENAMED.getOrDefault(name, name), RESPELLED.getOrDefault(name + "=" + value, value));
        }
    }

    /** The driver takes any other word for false. */
    private void set(String label, String name, String value) {
        PGProperty property = PGProperty.forName(name);
        if (property == null) {
            throw ServerAddress.unknown(label);
        }
        boolean flag = property == PGProperty.SSL
                || String.valueOf(property.getDefaultValue()).matches("true|false");
        String[] choices = flag ? new String[] {"true", "false"} : property.getChoices();
        String chosen = property == PGProperty.SSL && value.isEmpty() ? "true" : value;
        if (choices != null
                && property != PGProperty.REQUIRE_AUTH
                && Stream.of(choices).noneMatch(chosen::equalsIgnoreCase)) {
            throw ServerAddress.refusal(label, "takes one of: " + String.join(", ", choices));
        }
        properties.setProperty(name, chosen);
    }

    private void checkCertificatesAsLibpqDoes() {
        String roots = properties.getProperty("sslrootcert", "");
        if (roots.equals("system")) {
            properties.remove("sslrootcert");
            properties.setProperty("sslfactory", "org.postgresql.ssl.DefaultJavaSSLFactory");
            if (!"verify-full".equalsIgnoreCase(properties.getProperty("sslmode", "verify-full"))) {
                throw ServerAddress.refusal("sslrootcert=system", "goes only with sslmode=verify-full");
            }
            properties.setProperty("sslmode", "verify-full");
        } else if (!roots.isEmpty() && "require".equalsIgnoreCase(properties.getProperty("sslmode"))) {
            properties.setProperty("sslmode", "verify-ca");
        }
    }
}
