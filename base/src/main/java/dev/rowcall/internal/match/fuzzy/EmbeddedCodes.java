package dev.rowcall.internal.match.fuzzy;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toSet;

import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;

/** Finds a reference's codes inside longer text, as INV-1006 is in "Payment inv 1006, thanks". Only where the reference is a list of codes. */
final class EmbeddedCodes {
    private static final Pattern CODE = Pattern.compile("(?=.*\\d)[\\p{L}\\d][\\p{L}\\d/._-]{3,}[\\p{L}\\d]");

    /** Signs join the parts of one word, so that INV-1006 is not found in INV-1006-2. */
    private static final Pattern WORD = Pattern.compile("[\\p{L}\\d]++(?:[/._-][\\p{L}\\d]++)*+");

    private static final Pattern SIGNS = Pattern.compile("(?<!\\d)[/._ -]|[/._ -](?!\\d)");
    private static final double LEAST_SHARE = 0.8;
    private static final int MOST_WORDS = 3;
    private static final double SURE = 0.99;

    /** Bare digits may be a date or an amount by chance. */
    private static final double DIGITS_ONLY = 0.9;

    /** The text names other codes too, so that it stands for no one of them. */
    private static final double ONE_OF_SEVERAL = 0.3;

    private final Map<String, List<Entry>> byCode;
    private final Set<String> shapes;

    EmbeddedCodes(Collection<Entry> entries) {
        List<Entry> codes = entries.stream()
                .filter(entry ->
                        !entry.isWaypoint() && CODE.matcher(entry.text()).matches())
                .toList();
        boolean areCodes = codes.size()
                >= LEAST_SHARE
                        * entries.stream().filter(entry -> !entry.isWaypoint()).count();
        this.byCode = areCodes ? codes.stream().collect(groupingBy(entry -> fold(entry.text()))) : Map.of();
        this.shapes = byCode.keySet().stream().map(EmbeddedCodes::shape).collect(toSet());
    }

    /** A sign between two digits stays, since 1-23 is not 12-3. */
    private static String fold(String text) {
        return SIGNS.matcher(text).replaceAll("").replaceAll("[/._ ]", "-").toLowerCase(Locale.ROOT);
    }

    private static String shape(String folded) {
        return folded.replaceAll("\\d", "0");
    }

    /** None unless the value holds more than a code. */
    List<Guess> find(String value) {
        List<String> words = byCode.isEmpty()
                ? List.of()
                : WORD.matcher(value).results().map(MatchResult::group).toList();
        Set<String> named = new TreeSet<>();
        for (int start = 0; start < words.size(); start++) {
            for (int end = Math.min(words.size(), start + MOST_WORDS); end > start; end--) {
                String folded = fold(String.join(" ", words.subList(start, end)));
                if (byCode.containsKey(folded) || shapes.contains(shape(folded))) {
                    if (end - start == words.size()) {
                        return List.of();
                    }
                    named.add(folded);
                    start = end - 1;
                    break;
                }
            }
        }
        List<Entry> found = named.stream()
                .flatMap(code -> byCode.getOrDefault(code, List.of()).stream())
                .sorted(Comparator.comparing(Entry::text))
                .toList();
        return found.stream()
                .map(entry -> new Guess(
                        entry,
                        named.size() > 1 || found.size() > 1
                                ? ONE_OF_SEVERAL
                                : StringUtils.isNumeric(entry.text()) ? DIGITS_ONLY : SURE,
                        found.size() > 1))
                .toList();
    }
}
