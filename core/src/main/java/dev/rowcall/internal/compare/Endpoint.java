package dev.rowcall.internal.compare;

import dev.rowcall.internal.base.Resources;
import dev.rowcall.internal.base.Side;
import dev.rowcall.internal.option.Options;
import dev.rowcall.internal.source.Place;
import dev.rowcall.internal.source.Places;
import dev.rowcall.internal.source.Source;
import java.util.Optional;
import java.util.function.Function;
import javax.sql.DataSource;

/** A side that has not been opened yet. */
public interface Endpoint {
    /** Whatever has a URL or a path is opened by the opener. */
    Source open(Side side, Options options, Resources resources, Function<Place, Source> opener);

    default Source open(Side side, Options options, Resources resources) {
        return open(side, options, resources, Places::open);
    }

    /** A URL or a path, with a password for a URL that holds none. */
    static Endpoint of(String address, Optional<String> password) {
        return (side, options, resources, opener) ->
                opener.apply(new Place(address, password, side, options, resources));
    }

    static Endpoint of(DataSource dataSource) {
        return (side, options, resources, opener) -> Places.open(dataSource, side);
    }
}
