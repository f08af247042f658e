package dev.rowcall.internal.compare;

import dev.rowcall.internal.base.Resources;
import dev.rowcall.internal.base.Side;
import dev.rowcall.internal.option.Options;
import dev.rowcall.internal.source.Place;
import dev.rowcall.internal.source.Places;
import dev.rowcall.internal.source.Source;
import java.util.Optional;
import javax.sql.DataSource;

/** A side that has not been opened yet. */
public interface Endpoint {
    Source open(Side side, Options options, Resources resources);

    /** A URL or a path, with a password for a URL that holds none. */
    static Endpoint of(String address, Optional<String> password) {
        return (side, options, resources) -> Places.open(new Place(address, password, side, options, resources));
    }

    static Endpoint of(DataSource dataSource) {
        return (side, options, resources) -> Places.open(dataSource, side);
    }
}
