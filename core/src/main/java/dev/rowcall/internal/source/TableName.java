package dev.rowcall.internal.source;

import java.io.Serializable;

/**
 * A table or view in a place.
 *
 * @param schema empty where the place has no schemas
 * @param home whether it is in the schema that needs no naming
 * @param listed whether it is compared without being asked for; a partition is not, as its parent has its rows
 */
public record TableName(String schema, String name, boolean home, boolean listed) implements Serializable {
    public static TableName bare(String name) {
        return new TableName("", name, true, true);
    }

    public String label() {
        return home ? name : qualified();
    }

    public String qualified() {
        return schema.isEmpty() ? name : schema + "." + name;
    }
}
