package dev.rowcall.internal.compare;

import dev.rowcall.internal.option.Options;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * Which tables a comparison covers, and with which options.
 *
 * @param common for the places as a whole, and for every table that has no options of its own
 * @param onlyOverrides whether tables without options of their own are left out
 * @param overrides each names its tables with {@code --table}, or gives queries, and holds all options for them
 */
public record Scope(Options common, boolean onlyOverrides, List<Options> overrides) {
    public static Scope of(Options options) {
        return new Scope(options, false, List.of());
    }

    public Scope map(UnaryOperator<Options> change) {
        return new Scope(
                change.apply(common),
                onlyOverrides,
                overrides.stream().map(change).toList());
    }

    /** The common options first, where they cover any table. */
    public List<Options> groups() {
        return Stream.concat(onlyOverrides ? Stream.empty() : Stream.of(common), overrides.stream())
                .toList();
    }
}
