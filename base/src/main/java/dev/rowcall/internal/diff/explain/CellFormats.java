package dev.rowcall.internal.diff.explain;

import static java.util.stream.Collectors.joining;

import dev.rowcall.internal.base.Side;
import dev.rowcall.internal.base.Sides;
import dev.rowcall.internal.catalog.Column;
import dev.rowcall.internal.catalog.FileColumnType;
import dev.rowcall.internal.mapping.PairMapping;
import dev.rowcall.internal.result.Cause;
import dev.rowcall.internal.result.CauseSummary;
import dev.rowcall.internal.result.ColumnSummary;
import java.util.Arrays;
import java.util.List;

/** A sheet shows its numbers rounded, so that they look like the other side's. A cause of rounding therefore names the format. */
public final class CellFormats {
    private CellFormats() {}

    public static List<ColumnSummary> named(List<ColumnSummary> columns, PairMapping mapping) {
        return columns.stream()
                .map(column -> {
                    String formats = column.different() == 0
                            ? ""
                            : mapping.compared().stream()
                                    .filter(pair -> pair.source().name().equals(column.source()))
                                    .findFirst()
                                    .map(CellFormats::of)
                                    .orElse("");
                    return formats.isEmpty()
                            ? column
                            : new ColumnSummary(
                                    column.source(),
                                    column.target(),
                                    column.kind(),
                                    column.different(),
                                    column.matchedByRule(),
                                    column.causes().stream()
                                            .map(cause -> cause.cause() == Cause.ROUNDED
                                                    ? new CauseSummary(
                                                            cause.cause(),
                                                            cause.rows(),
                                                            cause.detail() + formats,
                                                            cause.option())
                                                    : cause)
                                            .toList());
                })
                .toList();
    }

    private static String of(Sides<Column> pair) {
        return Arrays.stream(Side.values())
                .flatMap(side -> FileColumnType.of(pair.get(side))
                        .map(FileColumnType::numberFormat)
                        .filter(code -> !code.isEmpty())
                        .map(code -> "; the " + side.label() + "'s cells have the format " + code
                                + ", which may show fewer digits than they hold")
                        .stream())
                .collect(joining());
    }
}
