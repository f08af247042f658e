package dev.rowcall.internal.value;

import dev.rowcall.internal.base.Labels;
import java.text.Normalizer;
import java.util.Locale;

/** A difference in text that the user may choose to accept. Rules apply in the order given here. */
public enum Rule {
    IGNORE_LINE_ENDS,
    IGNORE_UNICODE_FORM,
    TRIM,
    IGNORE_CASE,
    EMPTY_AS_NULL;

    public Value apply(Value value) {
        if (!(value instanceof Value.Text)) {
            return value;
        }
        String text = value.text();
        return switch (this) {
            case IGNORE_LINE_ENDS -> new Value.Text(text.replace("\r\n", "\n").replace('\r', '\n'));
            case IGNORE_UNICODE_FORM -> new Value.Text(Normalizer.normalize(text, Normalizer.Form.NFC));
            case TRIM -> new Value.Text(trim(text));
            case IGNORE_CASE ->
                new Value.Text(
                        text.toLowerCase(Locale.ROOT).toUpperCase(Locale.ROOT).toLowerCase(Locale.ROOT));
            case EMPTY_AS_NULL -> text.isEmpty() ? Value.NULL : value;
        };
    }

    /** The name in {@code --rule}, and of the option that turns it on for every column. */
    public String label() {
        return Labels.of(this).replace('_', '-');
    }

    /** Includes the no-break spaces that spreadsheets leave behind. */
    public static boolean isSpace(int c) {
        return (c <= ' ' || c > '~') && (Character.isWhitespace(c) || Character.isSpaceChar(c));
    }

    private static String trim(String text) {
        int start = 0;
        int end = text.length();
        while (start < end && isSpace(text.charAt(start))) {
            start++;
        }
        while (end > start && isSpace(text.charAt(end - 1))) {
            end--;
        }
        return text.substring(start, end);
    }
}
