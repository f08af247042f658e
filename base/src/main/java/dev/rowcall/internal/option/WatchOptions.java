package dev.rowcall.internal.option;

import java.util.List;
import java.util.stream.Stream;

/** The options of a watch, beside those of the comparison that it keeps up. */
public final class WatchOptions {
    public static final Option MAX_LAG =
            Option.of("max-lag", Arity.ONE, "TIME", "How long a row may differ before it is drift. Default: 30s.");
    public static final Option FEED =
            Option.of("feed", Arity.ONE, "FEED", "Where changes come from: auto (the default), log, or sweep.");
    public static final Option SLOT =
            Option.of("slot", Arity.ONE, "NAME", "A lasting PostgreSQL slot, which keeps the log until the next run.");
    public static final Option FOR = Option.of("for", Arity.ONE, "TIME", "End after this long, such as 10m.");
    public static final Option UNTIL_SETTLED =
            Option.flag("until-settled", "End as soon as every change up to now is checked.");

    /** Those that a project can give. */
    public static final List<Option> LASTING = List.of(MAX_LAG, FEED, SLOT);

    public static final List<Option> OWN = List.of(MAX_LAG, FEED, SLOT, FOR, UNTIL_SETTLED);

    /** Those of a comparison that mean nothing for a watch. */
    public static final List<Option> REFUSED = List.of(
            DiffOptions.STRUCTURE,
            DiffOptions.STRUCTURE_ONLY,
            DiffOptions.RECHECK_AFTER,
            DiffOptions.HALT_AFTER,
            DiffOptions.KEEP_EQUAL,
            DiffOptions.SPARK,
            DiffOptions.RESUME,
            DiffOptions.SUM,
            DiffOptions.PAIR_BY,
            DiffOptions.KEY_MAPPINGS,
            DiffOptions.AS_OF,
            DiffOptions.OWN_FILES_ONLY);

    private WatchOptions() {}

    public static List<DiffOptions.Section> sections() {
        return Stream.concat(
                        Stream.of(new DiffOptions.Section("Watching", OWN)),
                        DiffOptions.SECTIONS.stream()
                                .filter(section -> !section.options().contains(DiffOptions.DELIMITER)
                                        && !REFUSED.containsAll(section.options()))
                                .map(section -> new DiffOptions.Section(
                                        section.heading(),
                                        section.options().stream()
                                                .filter(option -> !REFUSED.contains(option))
                                                .toList())))
                .toList();
    }
}
