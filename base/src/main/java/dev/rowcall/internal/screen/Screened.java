package dev.rowcall.internal.screen;

import dev.rowcall.internal.base.Side;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * What a screen did.
 *
 * @param equalPairs how many it dropped
 * @param complete the sides that were read to their end, as both are unless the pair was halted
 * @param unsteady the sides that were read in more than one snapshot
 */
public record Screened(long equalPairs, Set<Side> complete, List<String> warnings, Set<Side> unsteady) {
    public Screened(long equalPairs, Set<Side> complete, List<String> warnings) {
        this(equalPairs, complete, warnings, Set.of());
    }

    public static Screened whole(long equalPairs) {
        return new Screened(equalPairs, Set.of(Side.values()), List.of());
    }

    public boolean halted() {
        return complete.size() < Side.values().length;
    }

    public Screened warning(String warning) {
        return new Screened(
                equalPairs,
                complete,
                Stream.concat(warnings.stream(), Stream.of(warning)).toList(),
                unsteady);
    }
}
