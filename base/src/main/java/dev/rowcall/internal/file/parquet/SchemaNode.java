package dev.rowcall.internal.file.parquet;

import java.util.List;
import java.util.OptionalInt;

/**
 * A node of a Parquet file's schema.
 *
 * @param type as DuckDB reads it
 */
public record SchemaNode(String name, OptionalInt id, String type, List<SchemaNode> children) {
    int leaves() {
        return children.isEmpty()
                ? 1
                : children.stream().mapToInt(SchemaNode::leaves).sum();
    }

    boolean hasIds() {
        return children.stream().anyMatch(child -> child.id.isPresent());
    }

    /** Whether a column of its own hides one that DuckDB would add. */
    public boolean hides(String added) {
        return children.stream().anyMatch(child -> child.name.equalsIgnoreCase(added));
    }

    boolean isList() {
        return type.endsWith("[]");
    }

    boolean isMap() {
        return !isList() && type.startsWith("MAP(");
    }

    boolean isStruct() {
        return !isList() && type.startsWith("STRUCT(");
    }

    /** Of a list. Its element lies two levels down, or in the layouts of older writers one level or none. */
    SchemaNode element() {
        String wanted = type.substring(0, type.length() - "[]".length());
        if (children.size() != 1 || !children.get(0).type.equals(type)) {
            return new SchemaNode(name, id, wanted, children);
        }
        SchemaNode repeated = children.get(0);
        return repeated.children.size() == 1 && repeated.children.get(0).type.equals(wanted)
                ? repeated.children.get(0)
                : new SchemaNode(repeated.name, repeated.id, wanted, repeated.children);
    }

    /** Of a map: its key, then its value. */
    List<SchemaNode> entry() {
        return children.size() == 1 ? children.get(0).children : children;
    }
}
