package dev.rowcall.internal.report;

/** Text with its invisible characters spelled out, so that a reader sees them and a terminal cannot obey them. */
public final class Visible {
    private Visible() {}

    public static String text(String text) {
        return spell(text, false);
    }

    /** For the part of a value that differs, where spaces and separate accents must show too. */
    public static String closely(String text) {
        return spell(text, text.isBlank() || text.codePoints().anyMatch(Visible::isMark));
    }

    private static String spell(String text, boolean closely) {
        StringBuilder shown = new StringBuilder(text.length());
        text.codePoints().forEach(c -> {
            switch (c) {
                case '\n' -> shown.append('↵');
                case '\r' -> shown.append('␍');
                case '\t' -> shown.append('⇥');
                case ' ' -> shown.append(closely ? '·' : ' ');
                default ->
                    shown.append(
                            isInvisible(c) || (closely && isMark(c)) ? "<U+%04X>".formatted(c) : Character.toString(c));
            }
        });
        return shown.toString();
    }

    private static boolean isInvisible(int c) {
        int type = Character.getType(c);
        return type == Character.CONTROL
                || type == Character.FORMAT
                || type == Character.SURROGATE
                || Character.isSpaceChar(c);
    }

    private static boolean isMark(int c) {
        return Character.getType(c) == Character.NON_SPACING_MARK;
    }
}
