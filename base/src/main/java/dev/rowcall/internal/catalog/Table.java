package dev.rowcall.internal.catalog;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.stream.Stream;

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
        List<String> notes,
        Access access) {
    /**
     * What a snapshot needs to hold the table as it was described.
     *
     * @param stamp changes when its columns or keys do
     * @param locks the relations to lock first
     * @param hidesColumns whether it may have columns that the login cannot even list
     */
    public record Access(String stamp, List<String> locks, boolean hidesColumns, Heirs heirs) {
        public Access(String stamp, List<String> locks, boolean hidesColumns) {
            this(stamp, locks, hidesColumns, Heirs.NONE);
        }

        public static final Access PLAIN = new Access("", List.of(), false);
    }

    public Table(
            TableName name,
            Form form,
            String relation,
            List<Column> columns,
            List<UniqueKey> keys,
            Size size,
            List<String> notes) {
        this(name, form, relation, columns, keys, size, notes, Access.PLAIN);
    }

    /**
     * Which rows of its descendants count as its own.
     *
     * @param conditions met by just the rows that count
     * @param noneCounts whether the keyword ONLY says the same, and spares reading the others
     * @param inherited whether some that count are in tables to which an insert is not passed on
     */
    public record Heirs(List<String> conditions, boolean noneCounts, boolean inherited) {
        public static final Heirs NONE = new Heirs(List.of(), false, false);
    }

    public Heirs heirs() {
        return form == Form.LATEST ? Heirs.NONE : access.heirs();
    }

    public Table with(Access other) {
        return new Table(name, form, relation, columns, keys, size, notes, other);
    }

    public Table with(Size other) {
        return new Table(name, form, relation, columns, keys, other, notes, access);
    }

    /** Text that changes when its columns or its enforced keys do. */
    public String definition() {
        return Stream.concat(
                        columns.stream()
                                .map(column -> column.name() + " " + column.declared()
                                        + (column.is(Column.Trait.NOT_NULL) ? " NOT NULL" : "")),
                        keys.stream()
                                .filter(UniqueKey::enforced)
                                .map(key -> "UNIQUE " + key.columns())
                                .sorted())
                .collect(joining(", "));
    }

    public Table withColumns(List<Column> others) {
        return new Table(name, form, relation, others, keys, size, notes, access);
    }
    /** What is behind the rows. */
    public enum Form {
        TABLE,
        /** A table that its engine cannot hold still between two reads. */
        LOOSE_TABLE,
        VIEW,
        QUERY,
        /** Each key's latest row. */
        LATEST,
        FILE,
        /** A table that a repair would make. It has no rows. */
        PLANNED
    }

    /** Estimates, which steer speed and never the result. Zero when unknown. */
    public record Size(long rows, long bytes) {
        public static final Size UNKNOWN = new Size(0, 0);
    }

    public static Table ofQuery(String relation, List<Column> columns) {
        return new Table(TableName.bare("query"), Form.QUERY, relation, columns, List.of(), Size.UNKNOWN, List.of());
    }

    public Table named(TableName other) {
        return new Table(other, form, relation, columns, keys, size, notes, access);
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
