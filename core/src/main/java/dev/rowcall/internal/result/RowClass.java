package dev.rowcall.internal.result;

import static java.util.Objects.requireNonNull;

import dev.rowcall.internal.base.Labels;
import dev.rowcall.internal.base.Side;
import java.util.Arrays;
import java.util.Map;
import java.util.stream.Collectors;

/** Where a row ends up. */
public enum RowClass {
    DIFFERENT,
    ONLY_IN_SOURCE,
    ONLY_IN_TARGET,
    DUPLICATE,
    NULL_KEY,
    /** Differed at first, and was equal at the recheck. Counted as in sync. */
    HEALED,
    /** Changed on both sides during the recheck, so nothing can be said of it. In no count. */
    IN_FLIGHT,
    IN_SYNC;

    private static final Map<String, RowClass> BY_LABEL =
            Arrays.stream(values()).collect(Collectors.toMap(Labels::of, rowClass -> rowClass));

    public static RowClass onlyIn(Side side) {
        return side == Side.SOURCE ? ONLY_IN_SOURCE : ONLY_IN_TARGET;
    }

    public boolean isInSync() {
        return this == IN_SYNC || this == HEALED;
    }

    static RowClass ofLabel(String label) {
        return requireNonNull(BY_LABEL.get(label), "not a class of row");
    }
}
