package dev.rowcall.internal.source;

import java.util.List;

/**
 * Rows with columns.
 *
 * @param relation for a FROM clause
 * @param keys the primary key first
 * @param notes what the user should know about how it is read
 */
public record Table(
        TableName name,
        Form form,
        String relation,
        List<Column> columns,
        List<UniqueKey> keys,
        Size size,
        List<String> notes) {
    /** What is behind the rows. */
    public enum Form {
        TABLE,
        /** A table that its engine cannot hold still between two reads. */
        LOOSE_TABLE,
        VIEW,
        QUERY,
        /** Each key's latest row. */
        LATEST,
        FILE
    }

    /** Estimates, which steer speed and never the result. Zero when unknown. */
    public record Size(long rows, long bytes) {
        public static final Size UNKNOWN = new Size(0, 0);
    }

    public static Table ofQuery(String relation, List<Column> columns) {
        return new Table(TableName.bare("query"), Form.QUERY, relation, columns, List.of(), Size.UNKNOWN, List.of());
    }

    public Table named(TableName other) {
        return new Table(other, form, relation, columns, keys, size, notes);
    }

    public List<String> columnNames() {
        return columns.stream().map(Column::name).toList();
    }

    /** Whether the engine guarantees that no two rows without a NULL agree in these columns. */
    public boolean provesUnique(List<Column> key) {
        List<String> names = key.stream().map(Column::name).toList();
        return keys.stream().anyMatch(unique -> unique.enforced() && names.containsAll(unique.columns()));
    }
}
