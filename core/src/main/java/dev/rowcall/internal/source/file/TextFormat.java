package dev.rowcall.internal.source.file;

import dev.rowcall.internal.base.Amounts;
import dev.rowcall.internal.base.Problem;
import dev.rowcall.internal.base.Side;
import dev.rowcall.internal.option.DiffOptions;
import dev.rowcall.internal.option.Option;
import dev.rowcall.internal.option.Options;
import dev.rowcall.internal.value.SpellingHints;
import java.nio.charset.Charset;
import java.util.Optional;
import java.util.Set;

/** What the user said about one side's text files. What was not said is found from the file. */
record TextFormat(
        Side side,
        Optional<String> delimiter,
        Optional<Charset> encoding,
        Optional<Integer> skipRows,
        boolean noHeader,
        Set<String> nulls,
        SpellingHints hints) {
    private static final int MOST_SKIPPED_ROWS = 1_000_000;

    static TextFormat of(Options options, Side side) {
        return new TextFormat(
                side,
                options.parse(options.form(DiffOptions.DELIMITER, side), TextFormat::delimiter),
                options.parse(options.form(DiffOptions.ENCODING, side), TextFormat::charset),
                options.parse(
                        options.form(DiffOptions.SKIP_ROWS, side),
                        (option, text) -> Amounts.whole(option, text, 0, MOST_SKIPPED_ROWS)),
                options.has(options.form(DiffOptions.NO_HEADER, side)),
                Set.copyOf(options.all(options.form(DiffOptions.NULL, side))),
                SpellingHints.of(options, side));
    }

    /** The form of an option that would apply to this side alone, for messages. */
    String flag(Option option) {
        return option.on(side).flagName();
    }

    private static String delimiter(String option, String text) {
        String delimiter = text.equals("\\t") || text.equalsIgnoreCase("tab") ? "\t" : text;
        if (delimiter.isEmpty() || delimiter.chars().anyMatch(c -> c == '"' || c == '\n' || c == '\r')) {
            throw new Problem(option + " needs a separator such as ';' or tab, which holds no quote or line break");
        }
        return delimiter;
    }

    private static Charset charset(String option, String name) {
        try {
            return Charset.forName(name);
        } catch (IllegalArgumentException e) {
            throw new Problem(
                    option + " does not know '" + name
                            + "'. Common ones are utf-8, windows-1252, iso-8859-1 and utf-16",
                    e);
        }
    }
}
