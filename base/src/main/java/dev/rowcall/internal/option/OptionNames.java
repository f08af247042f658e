package dev.rowcall.internal.option;

import java.util.List;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** Messages name options by their flags. Readers who give options in another way are shown the names that they write. */
public final class OptionNames {
    private static final Pattern FLAG = Pattern.compile("(?<![\\w-])--([a-z]++(?:-[a-z]++)*+)(?![\\w-])");

    private OptionNames() {}

    /** The namer is given an option's name without its hyphens, as in {@code time-zone}. */
    public static UnaryOperator<String> as(UnaryOperator<String> namer) {
        return message -> FLAG.matcher(message)
                .replaceAll(flag ->
                        Matcher.quoteReplacement(isOption(flag.group(1)) ? namer.apply(flag.group(1)) : flag.group()));
    }

    /** As a project's key or a form's field: 'Time zone'. */
    public static String asLabels(String message) {
        return as(name -> "'" + label(name) + "'").apply(message);
    }

    public static String label(String name) {
        return StringUtils.capitalize(name.replace('-', ' '));
    }

    private static boolean isOption(String name) {
        return Stream.of(DiffOptions.all(), MatchOptions.all(), SyncOptions.all(), WatchOptions.OWN)
                .flatMap(List::stream)
                .anyMatch(option -> option.name().equals(name));
    }
}
