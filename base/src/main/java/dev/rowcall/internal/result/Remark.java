package dev.rowcall.internal.result;

import java.util.List;
import java.util.function.UnaryOperator;

/** A sentence about a result beyond its counts, with a code by which a program can tell what it is about. */
public record Remark(Code code, String message) {
    /** The findings, which explain differences, come first. The rest are warnings. */
    public enum Code {
        /** The missing rows are one run of keys, or one span of time. */
        LOST_BATCH,
        OUTSIDE_FILTER,
        OPEN_KEYS,
        REPLICA,
        /** How many rows were added up, or paired without a key. */
        RECONCILED,
        /** From a result that stored no codes. */
        FINDING,
        /** From a result that stored no codes. */
        WARNING,
        MAPPING,
        /** How a table or a file was read. */
        READING,
        EXTRA_COLUMNS,
        EXTRA_TABLES,
        TYPES,
        RESPELLED,
        SPELLING_HINT,
        STRAY_ROWS,
        UNPAIRABLE_KEYS,
        UNSETTLED,
        SLOWER_METHOD,
        SEVERAL_SNAPSHOTS,
        UNFINISHED,
        SKIPPED;

        public Remark saying(String message) {
            return new Remark(this, message);
        }

        public List<Remark> saying(List<String> messages) {
            return messages.stream().map(this::saying).toList();
        }

        public boolean isFinding() {
            return compareTo(FINDING) <= 0;
        }
    }

    static List<String> messages(List<Remark> remarks, boolean findings) {
        return remarks.stream()
                .filter(remark -> remark.code.isFinding() == findings)
                .map(Remark::message)
                .toList();
    }

    static List<Remark> reworded(List<Remark> remarks, UnaryOperator<String> wording) {
        return remarks.stream()
                .map(remark -> remark.code.saying(wording.apply(remark.message)))
                .toList();
    }
}
