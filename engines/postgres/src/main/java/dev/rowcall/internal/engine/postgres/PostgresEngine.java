package dev.rowcall.internal.engine.postgres;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.rowcall.internal.base.Jdbc;
import dev.rowcall.internal.jdbc.Connections;
import dev.rowcall.internal.jdbc.JdbcSource;
import dev.rowcall.internal.jdbc.stall.StallWatch;
import dev.rowcall.internal.source.ConnectionString;
import dev.rowcall.internal.source.Dialect;
import dev.rowcall.internal.source.Engine;
import dev.rowcall.internal.source.ServerAddress;
import dev.rowcall.internal.source.Source;
import dev.rowcall.internal.source.SourceRequest;
import java.net.URLEncoder;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.SQLException;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.Set;
import org.postgresql.Driver;
import org.postgresql.PGConnection;

/** Opens {@code postgresql://} URLs. */
public final class PostgresEngine implements Engine {
    private static final int USES_BEFORE_KEEPING = 5;

    @Override
    public Optional<Source> open(SourceRequest place) {
        return ServerAddress.parse(place, Set.of("postgresql", "postgres")).map(typed -> {
            ServerAddress address = PostgresSettings.completed(typed, System.getenv());
            Properties properties = PostgresSettings.of(address, System.getenv());
            // The driver looks a service up only if its URL names it.
            String url = "jdbc:postgresql://" + address.hosts() + "/" + URLEncoder.encode(address.database(), UTF_8)
                    + (properties.containsKey("service")
                            ? "?service=" + URLEncoder.encode(properties.getProperty("service"), UTF_8)
                            : "");
            Dialect dialect =
                    new PostgresDialect(Optional.ofNullable(address.settings().get("currentSchema")));
            Connections.Opener opener =
                    StallWatch.around(() -> connect(url, properties), new PostgresActivity(), address);
            return new JdbcSource(
                            address.origin(dialect.name()),
                            dialect,
                            new Connections.Owned(() -> keepingPlans(opener.open(), address)))
                    .withLog(request -> PostgresChangeLog.open(
                            opener, () -> connect(url, PostgresSettings.forReplication(properties)), request));
        });
    }

    /** Planning the questions to the catalog costs more than most data tests do. A pooler's client gets a made-up process number. */
    private static Connection keepingPlans(Connection connection, ServerAddress address) throws SQLException {
        try {
            PGConnection postgres = connection.unwrap(PGConnection.class);
            if (!address.settings().containsKey("prepareThreshold")
                    && Jdbc.query(connection, "SELECT pg_backend_pid()", row -> row.getInt(1))
                            .contains(postgres.getBackendPID())) {
                postgres.setPrepareThreshold(USES_BEFORE_KEEPING);
            }
            return connection;
        } catch (SQLException e) {
            connection.close();
            throw e;
        }
    }

    private static Connection connect(String url, Properties properties) throws SQLException {
        Connection connection = new Driver().connect(url, properties);
        if (connection == null) {
            throw new SQLException("its host or port is not valid");
        }
        return connection;
    }

    @Override
    public Optional<Dialect> dialectFor(DatabaseMetaData product) throws SQLException {
        return product.getDatabaseProductName().equals("PostgreSQL")
                ? Optional.of(new PostgresDialect(Optional.empty()))
                : Optional.empty();
    }

    @Override
    public Set<String> providers() {
        return Set.of("postgres", "postgresql", "npgsql");
    }

    @Override
    public String url(ConnectionString settings) {
        Map<String, String> own = new LinkedHashMap<>();
        settings.take("SSL Mode")
                .ifPresent(
                        mode -> own.put("sslmode", mode.toLowerCase(Locale.ROOT).replaceFirst("verify-?", "verify-")));
        settings.take("Root Certificate").ifPresent(file -> own.put("sslrootcert", file));
        // Npgsql's require checks no certificate either, and its stricter modes overrule this.
        settings.take("Trust Server Certificate");
        Map.of(
                        "SSL Certificate",
                        "sslcert",
                        "SSL Key",
                        "sslkey",
                        "Channel Binding",
                        "channel_binding",
                        "Target Session Attributes",
                        "target_session_attrs",
                        "Options",
                        "options")
                .forEach((theirs, name) -> settings.take(theirs)
                        .ifPresent(
                                value -> own.put(name, name.contains("_") ? value.toLowerCase(Locale.ROOT) : value)));
        settings.take("Search Path").ifPresent(path -> own.put("currentSchema", path));
        return settings.url("postgresql", settings.host(), own);
    }
}
