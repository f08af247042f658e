package dev.rowcall.internal.catalog;

import java.io.Serializable;
import java.util.List;

/**
 * A table or view in a place.
 *
 * @param schema empty where the place has no schemas
 * @param home whether it is in the schema that needs no naming
 */
public record TableName(String schema, String name, boolean home, Standing standing, Sort sort, Lineage lineage)
        implements Serializable {
    /** Whose rows it holds. */
    public enum Sort {
        TABLE,
        VIEW,
        /** A view that keeps a copy of its rows. */
        STORED_VIEW
    }

    /**
     * Its place among tables whose rows show in their parents, as inherited tables' and partitions' do.
     *
     * @param ancestors their qualified names
     * @param widens whether it has columns that its parents lack
     * @param apart the qualified names of the descendants that are compared by themselves, and so not with it
     */
    public record Lineage(List<String> ancestors, boolean widens, List<String> apart) implements Serializable {
        public static final Lineage NONE = new Lineage(List.of(), false, List.of());
    }

    public TableName(String schema, String name, boolean home, Standing standing) {
        this(schema, name, home, standing, Sort.TABLE, Lineage.NONE);
    }

    public TableName as(Sort other) {
        return new TableName(schema, name, home, standing, other, lineage);
    }

    public TableName asView(boolean view) {
        return as(view ? Sort.VIEW : Sort.TABLE);
    }

    public TableName with(Lineage other) {
        return new TableName(schema, name, home, standing, sort, other);
    }

    public TableName without(List<String> descendants) {
        return with(new Lineage(lineage.ancestors(), lineage.widens(), descendants));
    }
    /** Whether it is compared without being asked for. */
    public enum Standing {
        LISTED,
        /** Only where the other side has it too, as with a hidden sheet. */
        IF_PAIRED,
        /** As with a partition, whose parent has its rows. */
        UNLISTED
    }

    public TableName(String schema, String name, boolean home, boolean listed) {
        this(schema, name, home, listed ? Standing.LISTED : Standing.UNLISTED);
    }

    public static TableName bare(String name) {
        return new TableName("", name, true, true);
    }

    /** As if its schema needed no naming. */
    public TableName atHome() {
        return new TableName(schema, name, true, standing, sort, lineage);
    }

    public boolean listed() {
        return standing == Standing.LISTED;
    }

    public String label() {
        return home ? name : qualified();
    }

    public String qualified() {
        return schema.isEmpty() ? name : schema + "." + name;
    }
}
