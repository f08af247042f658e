package dev.rowcall.internal.cli;

import dev.rowcall.internal.base.Labels;
import dev.rowcall.internal.option.Arity;
import dev.rowcall.internal.option.Option;
import dev.rowcall.internal.option.Options;
import java.util.EnumSet;

/** What goes to standard output. */
enum Format {
    /** A summary for people. */
    TEXT,
    /** A summary for programs. */
    JSON,
    /** One line for each row. */
    JSONL;

    static final Option OPTION = Option.of(
            "format",
            Arity.ONE,
            "FORMAT",
            "text (the default), json, or jsonl (a line for each row that is not in sync).");

    /** For a command that lists no rows. */
    static final Option SUMMARY_OPTION = Option.of("format", Arity.ONE, "FORMAT", "text (the default) or json.");

    static Format ofSummary(Options options) {
        return options.parse(SUMMARY_OPTION, (option, text) -> Labels.parse(EnumSet.of(TEXT, JSON), option, text))
                .orElse(TEXT);
    }

    static Format of(Options options) {
        return options.parse(OPTION, (option, text) -> Labels.parse(Format.class, option, text))
                .orElse(TEXT);
    }
}
