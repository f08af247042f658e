package dev.rowcall.internal.result;

import dev.rowcall.internal.value.Kind;
import java.util.List;

/**
 * How one pair of columns compared.
 *
 * @param matchedByRule values that were equal only through a rule or a tolerance
 */
public record ColumnSummary(
        String source, String target, Kind kind, long different, long matchedByRule, List<CauseSummary> causes) {}
