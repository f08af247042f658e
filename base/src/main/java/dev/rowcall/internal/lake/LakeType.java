package dev.rowcall.internal.lake;

import static java.util.stream.Collectors.joining;

import dev.rowcall.internal.base.Sql;
import java.io.Serializable;
import java.util.List;

/** The type of a column, or of a part of one. */
public sealed interface LakeType extends Serializable {
    /** As DuckDB declares it. */
    String sql();

    /** One that has no parts. */
    record Plain(String sql) implements LakeType {}

    /** One whose values cannot be read, under the table format's name for it. */
    record Unreadable(String name) implements LakeType {
        @Override
        public String sql() {
            return "VARCHAR";
        }
    }

    record Struct(List<LakeField> fields) implements LakeType {
        @Override
        public String sql() {
            return fields.stream()
                    .map(field -> Sql.name(field.name()) + " " + field.type().sql())
                    .collect(joining(", ", "STRUCT(", ")"));
        }
    }

    record ListOf(LakeType element) implements LakeType {
        @Override
        public String sql() {
            return element.sql() + "[]";
        }
    }

    record MapOf(LakeType key, LakeType value) implements LakeType {
        @Override
        public String sql() {
            return "MAP(" + key.sql() + ", " + value.sql() + ")";
        }
    }
}
