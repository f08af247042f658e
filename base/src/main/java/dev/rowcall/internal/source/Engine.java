package dev.rowcall.internal.source;

import java.sql.DatabaseMetaData;
import java.sql.SQLException;
import java.util.Optional;
import java.util.Set;

/** One sort of place. Engines are found as services. */
public interface Engine {
    /** Whether it is asked only after the others, since it would take what is theirs too. */
    default boolean isLastResort() {
        return false;
    }
    /** Whether it sees to {@code --as-of} itself. For any other, that is refused. */
    default boolean hasVersions() {
        return false;
    }

    /** The opened place, or empty if it is not of this sort. */
    Optional<Source> open(SourceRequest place);

    /** For a repair, where {@link #open} makes writing impossible. */
    default Optional<Source> openToWrite(SourceRequest place) {
        return open(place);
    }

    /** The dialect for a caller's own connections, if their product is this engine. */
    default Optional<Dialect> dialectFor(DatabaseMetaData product) throws SQLException {
        return Optional.empty();
    }

    /** The names, in lower case, by which a project's Provider can mean this engine. */
    default Set<String> providers() {
        return Set.of();
    }

    /** The URL that a project's connection string means, without its password. */
    default String url(ConnectionString settings) {
        throw new UnsupportedOperationException("It has no provider");
    }
}
