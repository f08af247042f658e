package dev.rowcall.internal.cause;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.rowcall.internal.base.Side;
import dev.rowcall.internal.base.Sides;
import dev.rowcall.internal.value.Rule;
import dev.rowcall.internal.value.Value;
import java.nio.charset.Charset;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.ToLongFunction;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Explains the difference between two texts. */
final class TextChanges {
    private static final Charset WINDOWS_1252 = Charset.forName("windows-1252");
    private static final Pattern MARKS = Pattern.compile("\\p{M}+");

    private TextChanges() {}

    /** Every change that fits, the likeliest first. */
    static List<Explanation> explain(Sides<String> texts) {
        List<Explanation> found = new ArrayList<>(2);
        boolean ascii = isAscii(texts.source()) && isAscii(texts.target());
        if (equalWithoutSpace(texts.source(), texts.target())) {
            found.add(space(texts));
        } else if (texts.either(String::isEmpty)) {
            found.add(
                    new Explanation(ValueTransformation.EMPTIED, texts.target().isEmpty() ? Side.TARGET : Side.SOURCE));
        } else if (texts.source().equalsIgnoreCase(texts.target()) || (!ascii && equalUnder(Rule.IGNORE_CASE, texts))) {
            found.add(letterCase(texts));
        } else if (!ascii && equalUnder(Rule.IGNORE_UNICODE_FORM, texts)) {
            return List.of(new Explanation(
                    ValueTransformation.DECOMPOSED,
                    texts.target().length() >= texts.source().length() ? Side.TARGET : Side.SOURCE));
        }
        explainAsDamaged(texts.source(), texts.target(), Side.TARGET, ascii, found);
        explainAsDamaged(texts.target(), texts.source(), Side.SOURCE, ascii, found);
        return found;
    }

    private static void explainAsDamaged(
            String original, String damaged, Side side, boolean bothAscii, List<Explanation> found) {
        if (damaged.isEmpty()) {
            return;
        }
        if (!bothAscii && !isAscii(original)) {
            misencoding(original, damaged, side).ifPresent(found::add);
        }
        if (damaged.length() >= original.length()) {
            return;
        }
        if (original.startsWith(damaged)) {
            found.add(new Explanation(
                    ValueTransformation.FIRST_CHARACTERS, side, damaged.codePointCount(0, damaged.length())));
            // A cut at a number of bytes falls back to the start of the character that it would split.
            int kept = damaged.getBytes(UTF_8).length;
            int next =
                    Character.toString(original.codePointAt(damaged.length())).getBytes(UTF_8).length;
            for (int bytes = kept; bytes < kept + next; bytes++) {
                found.add(new Explanation(ValueTransformation.FIRST_BYTES, side, bytes));
            }
        }
        if (original.endsWith(damaged)
                && original.substring(0, original.length() - damaged.length()).matches("0+")
                && damaged.matches("\\d+")) {
            found.add(new Explanation(ValueTransformation.LOST_ZEROS, side));
        }
        int at = Arrays.mismatch(original.toCharArray(), damaged.toCharArray());
        int lost = original.codePointAt(at > 0 && Character.isLowSurrogate(original.charAt(at)) ? at - 1 : at);
        if (!Character.isLetterOrDigit(lost)
                && original.replace(Character.toString(lost), "").equals(damaged)) {
            found.add(new Explanation(ValueTransformation.LOST_CHARACTER, side, lost));
        }
    }

    private static Optional<Explanation> misencoding(String original, String damaged, Side side) {
        if (damaged.length() > original.length() && readsAsLatin1(original, damaged)) {
            return Optional.of(new Explanation(ValueTransformation.READ_AS_LATIN_1, side));
        }
        for (char standIn : new char[] {'?', '\uFFFD'}) {
            if (damaged.indexOf(standIn) >= 0 && isReplaced(original, damaged, standIn)) {
                return Optional.of(new Explanation(ValueTransformation.REPLACED, side, standIn));
            }
        }
        int first = Arrays.mismatch(original.toCharArray(), damaged.toCharArray());
        boolean unaccented = damaged.length() <= original.length()
                && original.charAt(first) >= 0x80
                && MARKS.matcher(Normalizer.normalize(original, Normalizer.Form.NFD))
                        .replaceAll("")
                        .equals(damaged);
        return unaccented ? Optional.of(new Explanation(ValueTransformation.UNACCENTED, side)) : Optional.empty();
    }

    /** Byte by byte, since what is called Latin-1 is often Windows-1252, or MySQL's mixture of the two. */
    private static boolean readsAsLatin1(String original, String damaged) {
        byte[] utf8 = original.getBytes(UTF_8);
        String windows = new String(utf8, WINDOWS_1252);
        return utf8.length == damaged.length()
                && IntStream.range(0, utf8.length)
                        .allMatch(at ->
                                damaged.charAt(at) == (utf8[at] & 0xFF) || damaged.charAt(at) == windows.charAt(at));
    }

    /** Whether some characters beyond ASCII each became a stand-in, or as many as they have bytes or UTF-16 units. */
    private static boolean isReplaced(String original, String damaged, char standIn) {
        return Stream.<ToLongFunction<String>>of(
                        character -> 1, String::length, character -> character.getBytes(UTF_8).length)
                .anyMatch(copies -> {
                    int at = 0;
                    for (int c : original.codePoints().toArray()) {
                        String character = Character.toString(c);
                        String expected = c < 0x80 || damaged.startsWith(character, at)
                                ? character
                                : String.valueOf(standIn).repeat((int) copies.applyAsLong(character));
                        if (!damaged.startsWith(expected, at)) {
                            return false;
                        }
                        at += expected.length();
                    }
                    return at == damaged.length();
                });
    }

    private static Explanation space(Sides<String> texts) {
        if (equalUnder(Rule.IGNORE_LINE_ENDS, texts)) {
            return new Explanation(ValueTransformation.LINE_ENDS, Side.TARGET);
        }
        if (!equalUnder(Rule.TRIM, texts)) {
            return new Explanation(ValueTransformation.INNER_SPACE, Side.TARGET);
        }
        Side side = texts.target().length() > texts.source().length() ? Side.TARGET : Side.SOURCE;
        String longer = texts.get(side);
        String shorter = texts.get(side.other());
        if (longer.startsWith(shorter)) {
            return new Explanation(ValueTransformation.TRAILING_SPACE, side, longer.equals(shorter + " ") ? 1 : 0);
        }
        return longer.endsWith(shorter)
                ? new Explanation(ValueTransformation.LEADING_SPACE, side, longer.equals(" " + shorter) ? 1 : 0)
                : new Explanation(ValueTransformation.SURROUNDING_SPACE, Side.TARGET);
    }

    private static Explanation letterCase(Sides<String> texts) {
        if (texts.target().equals(texts.source().toUpperCase(Locale.ROOT))) {
            return new Explanation(ValueTransformation.UPPER_CASE, Side.TARGET);
        }
        return new Explanation(
                texts.target().equals(texts.source().toLowerCase(Locale.ROOT))
                        ? ValueTransformation.LOWER_CASE
                        : ValueTransformation.MIXED_CASE,
                Side.TARGET);
    }

    private static boolean equalUnder(Rule rule, Sides<String> texts) {
        return rule.apply(new Value.Text(texts.source())).equals(rule.apply(new Value.Text(texts.target())));
    }

    private static boolean equalWithoutSpace(String first, String second) {
        int i = skipSpace(first, 0);
        int j = skipSpace(second, 0);
        while (i < first.length() && j < second.length() && first.charAt(i) == second.charAt(j)) {
            i = skipSpace(first, i + 1);
            j = skipSpace(second, j + 1);
        }
        return i == first.length() && j == second.length();
    }

    private static int skipSpace(String text, int from) {
        int at = from;
        while (at < text.length() && Rule.isSpace(text.charAt(at))) {
            at++;
        }
        return at;
    }

    private static boolean isAscii(String text) {
        for (int at = 0; at < text.length(); at++) {
            if (text.charAt(at) >= 0x80) {
                return false;
            }
        }
        return true;
    }
}
