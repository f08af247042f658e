package dev.rowcall.internal.engine.mysql;

import dev.rowcall.internal.base.Problem;
import dev.rowcall.internal.jdbc.Connections;
import dev.rowcall.internal.jdbc.JdbcSource;
import dev.rowcall.internal.jdbc.stall.StallWatch;
import dev.rowcall.internal.option.DiffOptions;
import dev.rowcall.internal.source.ConnectionString;
import dev.rowcall.internal.source.Dialect;
import dev.rowcall.internal.source.Engine;
import dev.rowcall.internal.source.ServerAddress;
import dev.rowcall.internal.source.Source;
import dev.rowcall.internal.source.SourceRequest;
import java.sql.DatabaseMetaData;
import java.sql.SQLException;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Opens {@code mysql://} and {@code mariadb://} URLs, both through MariaDB's driver. */
public final class MySqlEngine implements Engine {
    @Override
    public Optional<Source> open(SourceRequest place) {
        return ServerAddress.parse(place, Set.of("mysql", "mariadb"))
                .map(typed -> MySqlSettings.completed(typed, System.getenv()))
                // These servers' schemas are their databases.
                .map(address -> place.options()
                        .one(place.options().form(DiffOptions.SCHEMA, place.side()))
                        .map(address::in)
                        .orElse(address))
                .map(address -> {
                    if (address.database().isEmpty()) {
                        throw Problem.usage("The " + place.side().label() + "'s URL names no database. Add it, as in "
                                + address + "shop");
                    }

                    Dialect dialect = new MySqlDialect();
                    Connections.Opener opener =
                            StallWatch.around(new MySqlOpener(address), new MySqlActivity(), address);
                    return new JdbcSource(address.origin(dialect.name()), dialect, new Connections.Owned(opener))
                            .withLog(request -> MySqlChangeLog.open(opener, address, request));
                });
    }

    @Override
    public Optional<Dialect> dialectFor(DatabaseMetaData product) throws SQLException {
        return Set.of("MySQL", "MariaDB").contains(product.getDatabaseProductName())
                ? Optional.of(new MySqlDialect())
                : Optional.empty();
    }

    @Override
    public Set<String> providers() {
        return Set.of("mysql", "mariadb");
    }

    @Override
    public String url(ConnectionString settings) {
        Map<String, String> own = new LinkedHashMap<>();
        settings.take("SSL Mode").ifPresent(mode -> own.put(MySqlSettings.MODE, mode));
        settings.take("Allow Public Key Retrieval").ifPresent(allow -> own.put("allowPublicKeyRetrieval", allow));
        settings.take("SSL CA", "CA Certificate File").ifPresent(file -> own.put("serverSslCert", file));
        return settings.url("mysql", settings.host(), own);
    }
}
