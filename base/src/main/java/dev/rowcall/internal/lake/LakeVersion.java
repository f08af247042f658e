package dev.rowcall.internal.lake;

import java.io.Serializable;
import java.util.List;
import java.util.Map;

/**
 * One state of a table.
 *
 * @param label as in "version 3"
 * @param identity differs between any two states of any tables
 * @param byId whether columns are found by their ids, in files that have such
 * @param access the settings of its {@link Storage}. They may hold secrets
 */
public record LakeVersion(
        String label,
        String identity,
        List<LakeField> columns,
        boolean byId,
        List<LakeFile> files,
        Map<String, String> access)
        implements Serializable {
    public LakeVersion with(List<LakeFile> others) {
        return new LakeVersion(label, identity, columns, byId, others, access);
    }

    @Override
    public String toString() {
        return label;
    }
}
