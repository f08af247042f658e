package dev.rowcall.internal.source;

import dev.rowcall.internal.base.Problem;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.ServiceLoader;
import java.util.function.Function;
import org.apache.commons.lang3.StringUtils;

/** Finds the engine for a place. */
public final class Engines {
    private Engines() {}

    public static Source open(SourceRequest place) {
        return tryOpen(place).orElseThrow(() -> unknown(place));
    }

    /** Empty for a URL that no engine takes. */
    public static Optional<Source> tryOpen(SourceRequest place) {
        return open(place, engine -> engine.open(place));
    }

    public static Source openToWrite(SourceRequest place) {
        return open(place, engine -> engine.openToWrite(place)).orElseThrow(() -> unknown(place));
    }

    private static Optional<Source> open(SourceRequest place, Function<Engine, Optional<Source>> opener) {
        for (Engine engine : engines()) {
            Optional<Source> source = opener.apply(engine);
            if (source.isPresent()) {
                Optional<Problem> refusal = SourceRequest.withoutVersions(
                        place.options(), place.side(), source.get().origin().label());
                if (refusal.isPresent() && !engine.hasVersions()) {
                    source.get().close();
                    throw refusal.get();
                }
                source.get().inquireUnder(place.resources().cancellation());
                return source;
            }
        }
        return Optional.empty();
    }

    private static Problem unknown(SourceRequest place) {
        EngineModules.refuse(StringUtils.substringBefore(place.address(), ":"));
        return Problem.usage(
                "The " + place.side().label() + " " + place
                        + " is no kind of place that Rowcall reads. A URL starts with postgresql://, mysql://, mariadb://, sqlserver://, oracle://, snowflake://, bigquery://, databricks://, trino://, s3://, iceberg:// or jdbc:. Files at hdfs://, s3a:// and the like need --spark");
    }

    /** An engine of last resort takes any product. */
    public static Dialect dialectOf(Connection connection) throws SQLException {
        for (Engine engine : engines()) {
            Optional<Dialect> dialect = engine.dialectFor(connection.getMetaData());
            if (dialect.isPresent()) {
                return dialect.get();
            }
        }
        throw new IllegalStateException("The list of engines is incomplete");
    }

    public static Optional<Engine> provider(String name) {
        return engines().stream()
                .filter(engine -> engine.providers().contains(name))
                .findFirst();
    }

    static List<Engine> engines() {
        return ServiceLoader.load(Engine.class, Engine.class.getClassLoader()).stream()
                .map(ServiceLoader.Provider::get)
                .sorted(Comparator.comparing(Engine::isLastResort))
                .toList();
    }
}
