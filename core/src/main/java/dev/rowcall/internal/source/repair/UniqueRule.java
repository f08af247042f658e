package dev.rowcall.internal.source.repair;

import java.util.List;

/** Columns in which no two rows may agree. */
public record UniqueRule(String name, List<String> columns, Form form) {
    /** How closely the columns describe the rule. */
    public enum Form {
        PLAIN,
        /** Checked only when the transaction ends. */
        DEFERRED,
        /** A partial index, or one on expressions. The columns are those that it reads. */
        APPROXIMATE
    }
}
