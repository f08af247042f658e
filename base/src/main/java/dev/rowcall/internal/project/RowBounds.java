package dev.rowcall.internal.project;

import dev.rowcall.internal.base.Problem;
import dev.rowcall.internal.base.Words;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** How many rows a set may have, both ends included. */
public record RowBounds(long least, long most) {
    static final RowBounds ANY = new RowBounds(0, Long.MAX_VALUE);

    private static final Pattern FORM = Pattern.compile("(?:(<=?|>=?|=|≤|≥) *|([\\d, _]+?) *\\.\\. *)?([\\d, _.]+)");

    /** Reads {@code 12}, {@code > 100} or {@code 10..20}. */
    static RowBounds parse(String key, String text) {
        Matcher form = FORM.matcher(text.strip());
        if (!form.matches()) {
            throw Problem.usage(key
                    + (text.startsWith("-")
                            ? " cannot be negative"
                            : " needs a whole number, or a bound such as \"> 100\" or 10..20, not '" + text + "'"));
        }
        long number = Identity.whole(key, form.group(3));
        RowBounds bounds = switch (Objects.toString(form.group(1), "")) {
            case ">" -> new RowBounds(number + 1, Long.MAX_VALUE);
            case ">=", "≥" -> new RowBounds(number, Long.MAX_VALUE);
            case "<" -> new RowBounds(0, number - 1);
            case "<=", "≤" -> new RowBounds(0, number);
            default -> new RowBounds(form.group(2) == null ? number : Identity.whole(key, form.group(2)), number);
        };
        if (bounds.least > bounds.most) {
            throw Problem.usage("no set can meet the " + key + " " + text);
        }
        return bounds;
    }

    public boolean hold(long rows) {
        return rows >= least && rows <= most;
    }

    /** As in "at least 101 rows". */
    public String words() {
        return most == Long.MAX_VALUE
                ? "at least " + Words.count(least, "row")
                : (least == most ? "" : least == 0 ? "at most " : Words.number(least) + " to ")
                        + Words.count(most, "row");
    }
}
