package dev.rowcall.internal.report;

import dev.rowcall.internal.value.Value;
import java.util.Arrays;

/** Shows a value within so many cells, with the part that differs from another marked and kept in view. */
record ValueLine(Terminal terminal, int room) {
    /** Text is quoted, which tells it from NULL and shows where it ends. */
    static String plain(Value value, int most) {
        String text =
                Visible.text(value.text().substring(0, Math.min(value.text().length(), most * 4)));
        return value instanceof Value.Text ? "'" + Terminal.cut(text, most - 2) + "'" : Terminal.cut(text, most);
    }

    String against(Value value, Value other) {
        if (value.isNull() || other.isNull()) {
            return terminal.marked(plain(value, room - 2));
        }
        int[] own = value.text().codePoints().toArray();
        int[] theirs = other.text().codePoints().toArray();
        int start = Math.max(0, Arrays.mismatch(own, theirs));
        int end = own.length;
        for (int theirEnd = theirs.length;
                end > start && theirEnd > start && own[end - 1] == theirs[theirEnd - 1];
                theirEnd--) {
            end--;
        }
        String quote = value instanceof Value.Text ? "'" : "";
        int free = room - 2 - 2 * quote.length();
        String changed = Terminal.cut(
                Visible.closely(slice(own, start, Math.min(end, start + free + 1))),
                Math.max(free * 2 / 3, free - start - (own.length - end)));
        free -= Terminal.cells(changed);
        String tail = Visible.text(slice(own, end, Math.min(own.length, end + room)));
        String head = ending(
                Visible.text(slice(own, Math.max(0, start - room), start)),
                Math.max(free / 2, free - Terminal.cells(tail)));
        return quote
                + head
                + (changed.isEmpty() ? "" : terminal.marked(changed))
                + Terminal.cut(tail, free - Terminal.cells(head))
                + quote;
    }

    private static String slice(int[] codePoints, int from, int to) {
        return new String(codePoints, from, to - from);
    }

    private static String ending(String text, int most) {
        return new StringBuilder(Terminal.cut(new StringBuilder(text).reverse().toString(), most))
                .reverse()
                .toString();
    }
}
