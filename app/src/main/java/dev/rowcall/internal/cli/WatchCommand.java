package dev.rowcall.internal.cli;

import dev.rowcall.Internals;
import dev.rowcall.internal.base.Labels;
import dev.rowcall.internal.diff.spec.DiffSpec;
import dev.rowcall.internal.option.Arity;
import dev.rowcall.internal.option.DiffOptions;
import dev.rowcall.internal.option.Option;
import dev.rowcall.internal.option.Options;
import dev.rowcall.internal.option.WatchOptions;
import dev.rowcall.internal.report.Terminal;
import dev.rowcall.internal.report.Wording;
import dev.rowcall.internal.watch.WatchNews;
import dev.rowcall.internal.watch.WatchSpec;
import dev.rowcall.internal.watch.WatchText;
import java.time.Duration;
import java.time.Instant;
import java.util.EnumSet;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** {@code rowcall watch}. */
final class WatchCommand implements Command {
    static final String NAME = "watch";

    private static final Option OUTPUT = Option.of(
                    "output",
                    Arity.ONE,
                    "FILE.rowcall",
                    "Keep the open differences, and go on from them if the file is there.")
            .withLetter('o');
    private static final Option FORMAT =
            Option.of("format", Arity.ONE, "FORMAT", "text (the default), or jsonl (an event on each line).");
    private static final Duration STATUS_IN_LOG = Duration.ofMinutes(1);

    @Override
    public String name() {
        return NAME;
    }

    @Override
    public String summary() {
        return "Keep checking a live replica, by the rows that change.";
    }

    @Override
    public List<String> parameters() {
        return List.of("SOURCE", "TARGET");
    }

    @Override
    public List<DiffOptions.Section> sections() {
        return Stream.concat(
                        WatchOptions.sections().stream(),
                        Stream.of(new DiffOptions.Section("Output", List.of(OUTPUT, FORMAT))))
                .toList();
    }

    @Override
    public List<String> examples() {
        return """
                It runs until Ctrl-C, unless --for or --until-settled ends it. A time column without --since helps a sweep to find new rows.

                Exit status: 0 in sync, 1 drift is open, 2 a key is pending or it was not current.

                Examples:
                  rowcall watch $PRIMARY $REPLICA --max-lag 10s
                  rowcall watch $OLD $NEW -o cutover.rowcall --slot cutover --until-settled
                """.lines().toList();
    }

    @Override
    public int run(Invocation invocation) {
        Options options = invocation.options();
        Console console = invocation.console();
        boolean forPrograms = options.parse(
                                FORMAT,
                                (option, text) -> Labels.parse(EnumSet.of(Format.TEXT, Format.JSONL), option, text))
                        .orElse(Format.TEXT)
                == Format.JSONL;
        Options own = options.only(Stream.concat(DiffOptions.all().stream(), WatchOptions.OWN.stream())
                .toList());
        WatchSpec spec = WatchSpec.of(
                DiffSpec.of(WatchSpec.marked(own)), options.one(OUTPUT).map(invocation::path));
        Consumer<WatchNews> listener =
                forPrograms ? news -> console.print(List.of(WatchText.json(news))) : new Teller(console);
        WatchNews.Status last = Internals.status(
                Internals.watch(invocation.endpoints(), spec, listener).run(invocation.monitor()));
        if (!forPrograms) {
            clear(console);
            console.print(List.of(WatchText.conclusion(last)));
            spec.output()
                    .filter(file -> last.drifted() > 0)
                    .ifPresent(file -> console.print(List.of(
                            "To list the rows, or to repair them:",
                            "  rowcall show " + Wording.shellWord(file.toString()),
                            "  rowcall sync " + Wording.shellWord(file.toString()))));
        }
        return last.verdict().exitStatus();
    }

    private static void clear(Console console) {
        console.err().print(console.interactive() ? ProgressLine.CLEAR_LINE : "");
        console.err().flush();
    }

    /** On a terminal, the status keeps one line up to date. A log gets it now and then. */
    private static final class Teller implements Consumer<WatchNews> {
        private final Console console;
        private Instant nextInLog = Instant.now().plus(STATUS_IN_LOG);

        Teller(Console console) {
            this.console = console;
        }

        @Override
        public void accept(WatchNews news) {
            clear(console);
            if (news instanceof WatchNews.Warning warning) {
                console.warn(warning.message());
            } else if (!(news instanceof WatchNews.Status status)) {
                console.print(WatchText.lines(news, console.outTerminal()));
            } else if (console.interactive()) {
                console.err()
                        .print(Terminal.cut(
                                WatchText.status(status), console.errTerminal().width() - 1));
                console.err().flush();
            } else if (Instant.now().isAfter(nextInLog)) {
                console.err().println(WatchText.status(status));
                nextInLog = Instant.now().plus(STATUS_IN_LOG);
            }
        }
    }
}
