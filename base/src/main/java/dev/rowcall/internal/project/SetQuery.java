package dev.rowcall.internal.project;

/**
 * A query with the data source that answers it.
 *
 * @param sql or else the name of a table
 */
public record SetQuery(NamedSource source, String sql, boolean isTable) {
    public SetQuery(NamedSource source, String sql) {
        this(source, sql, false);
    }

    /** Another query on the same data source. */
    public SetQuery asking(String other) {
        return new SetQuery(source, other);
    }
}
