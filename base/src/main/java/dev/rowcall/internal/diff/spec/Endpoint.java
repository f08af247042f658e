package dev.rowcall.internal.diff.spec;

import dev.rowcall.internal.base.Resources;
import dev.rowcall.internal.base.Side;
import dev.rowcall.internal.jdbc.AnyJdbcEngine;
import dev.rowcall.internal.option.Options;
import dev.rowcall.internal.source.Engines;
import dev.rowcall.internal.source.Source;
import dev.rowcall.internal.source.SourceRequest;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import javax.sql.DataSource;

/** A side that has not been opened yet. */
public interface Endpoint {
    /** Whatever has a URL or a path is opened by the opener. */
    Source open(Side side, Options options, Resources resources, Function<SourceRequest, Source> opener);

    default Source open(Side side, Options options, Resources resources) {
        return open(side, options, resources, Engines::open);
    }

    /** What reports call it if it cannot be opened. It may hold a password. */
    default String label() {
        return "data source";
    }

    /** The files, folders and globs that it reads, which no report may replace. */
    default List<Path> files(Options options) {
        return List.of();
    }

    /** A URL or a path, with a password for a URL that holds none. */
    static Endpoint of(String address, Optional<String> password) {
        return new Endpoint() {
            @Override
            public Source open(
                    Side side, Options options, Resources resources, Function<SourceRequest, Source> opener) {
                return opener.apply(new SourceRequest(address, password, side, options, resources));
            }

            @Override
            public String label() {
                return address;
            }

            @Override
            public List<Path> files(Options options) {
                return SourceRequest.isUrl(address) ? List.of() : List.of(options.path(address));
            }
        };
    }

    static Endpoint of(DataSource dataSource) {
        return (side, options, resources, opener) -> {
            SourceRequest.withoutVersions(options, side, "data source").ifPresent(refusal -> {
                throw refusal;
            });
            return AnyJdbcEngine.open(dataSource, side);
        };
    }
}
