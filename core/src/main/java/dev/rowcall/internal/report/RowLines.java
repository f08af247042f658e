package dev.rowcall.internal.report;

import dev.rowcall.internal.base.Side;
import dev.rowcall.internal.base.Words;
import dev.rowcall.internal.result.PairDetails;
import dev.rowcall.internal.result.ResultRow;
import dev.rowcall.internal.result.RowClass;
import dev.rowcall.internal.result.StoredColumn;
import dev.rowcall.internal.value.Kind;
import dev.rowcall.internal.value.Value;
import java.util.ArrayList;
import java.util.List;

/** Shows rows of one pair in a terminal. */
public record RowLines(PairDetails pair, Terminal terminal) {
    private static final int MOST_NAME_CELLS = 24;
    private static final int MOST_VALUE_CELLS = 40;
    private static final String INDENT = "    ";

    public List<String> of(ResultRow row, int mostColumns) {
        if (row.differing().isEmpty()) {
            String side = row.rowClass() == RowClass.DUPLICATE || row.rowClass() == RowClass.NULL_KEY
                    ? (row.source().isEmpty() ? "target  " : "source  ")
                    : "";
            return List.of(INDENT
                    + terminal.dim(side)
                    + values(row.either(), comparedColumns(), terminal.width() - INDENT.length() - side.length()));
        }
        List<String> lines = new ArrayList<>(
                List.of(INDENT + values(row.source(), pair.keyWidth(), terminal.width() - INDENT.length())));
        List<Integer> shown = row.differing().stream().limit(mostColumns).toList();
        int nameCells = shown.stream()
                .mapToInt(column -> Terminal.cells(name(column)))
                .max()
                .orElse(0);
        ValueLine line = new ValueLine(
                terminal, Math.max(12, terminal.width() - INDENT.length() - nameCells - "    source  ".length()));
        for (int column : shown) {
            for (Side side : Side.values()) {
                lines.add(INDENT + "  " + Terminal.padRight(side == Side.SOURCE ? name(column) : "", nameCells) + "  "
                        + terminal.dim(side.label()) + "  "
                        + line.against(shown(row.on(side), column), shown(row.on(side.other()), column)));
            }
        }
        if (row.differing().size() > shown.size()) {
            lines.add(INDENT + "  "
                    + terminal.dim("and " + Words.count(row.differing().size() - shown.size(), "more column")));
        }
        return lines;
    }

    private int comparedColumns() {
        return (int) pair.columns().stream()
                .filter(column -> column.role() != StoredColumn.Role.CARRIED)
                .count();
    }

    private String values(List<Value> values, int columns, int room) {
        StringBuilder line = new StringBuilder();
        for (int i = 0; i < columns; i++) {
            String next = terminal.dim(name(i) + "=")
                    + ValueLine.plain(
                            shown(values, i), Math.min(MOST_VALUE_CELLS, Math.max(8, room - MOST_NAME_CELLS - 4)));
            if (i > 0 && Terminal.cells(line + next) + 4 > room) {
                return line + " …";
            }
            line.append(i == 0 ? "" : "  ").append(next);
        }
        return line.toString();
    }

    /** A text file's numbers and dates are shown bare, as they are spelled. */
    private Value shown(List<Value> values, int column) {
        Value value = values.get(column);
        boolean bare = value instanceof Value.Text
                && pair.columns().get(column).kind() != Kind.TEXT
                && pair.columns().get(column).kind() != Kind.MIXED
                && !value.text().isBlank()
                && value.text().equals(value.text().strip())
                && !value.text().equals("NULL");
        return bare ? new Value.Json(value.text()) : value;
    }

    private String name(int column) {
        return Terminal.cut(Visible.text(pair.columns().get(column).name()), MOST_NAME_CELLS);
    }
}
