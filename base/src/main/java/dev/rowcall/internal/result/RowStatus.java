package dev.rowcall.internal.result;

import static java.util.Objects.requireNonNull;

import dev.rowcall.internal.base.Labels;
import dev.rowcall.internal.base.Side;
import dev.rowcall.internal.option.DiffOptions;
import dev.rowcall.internal.option.Options;
import java.util.Arrays;
import java.util.Collections;
import java.util.EnumSet;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** Where a row ends up. */
public enum RowStatus {
    DIFFERENT,
    ONLY_IN_SOURCE,
    ONLY_IN_TARGET,
    DUPLICATE,
    NULL_KEY,
    /** Differed at first, and was equal at the recheck. Counted as in sync. */
    HEALED,
    /** Changed on both sides during the recheck, so nothing can be said of it. In no count. */
    IN_FLIGHT,
    /** One of several rows that were added up into a row of another class. In no count. */
    SUMMED,
    IN_SYNC;

    private static final Map<String, RowStatus> BY_LABEL =
            Arrays.stream(values()).collect(Collectors.toMap(Labels::of, rowClass -> rowClass));

    public static RowStatus onlyIn(Side side) {
        return side == Side.SOURCE ? ONLY_IN_SOURCE : ONLY_IN_TARGET;
    }

    public boolean isInSync() {
        return this == IN_SYNC || this == HEALED;
    }

    public static RowStatus ofLabel(String label) {
        return requireNonNull(BY_LABEL.get(label), "not a class of row");
    }

    public static final Set<RowStatus> REPAIRABLE =
            Collections.unmodifiableSet(EnumSet.range(DIFFERENT, ONLY_IN_TARGET));

    /** The classes that do not spoil the verdict of a comparison with these options. */
    public static Set<RowStatus> allowedBy(Options options) {
        return options.choices(DiffOptions.ALLOW, EnumSet.complementOf(EnumSet.of(HEALED, SUMMED, IN_SYNC)));
    }
}
