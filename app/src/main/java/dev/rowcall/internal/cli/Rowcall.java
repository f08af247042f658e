package dev.rowcall.internal.cli;

import static java.util.Objects.requireNonNull;

import dev.rowcall.internal.base.Cancellation;
import dev.rowcall.internal.base.Names;
import dev.rowcall.internal.base.Problem;
import dev.rowcall.internal.base.Secrets;
import dev.rowcall.internal.result.Failure;
import dev.rowcall.internal.result.SummaryJson;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/** Runs a command line, and turns whatever goes wrong into a message and an exit status. */
public record Rowcall(Console console, Cancellation cancellation) {
    /** Anything that kept Rowcall from knowing. */
    static final int FAILED = 2;

    static final List<Command> COMMANDS = List.of(
            new DiffCommand(),
            new ShowCommand(),
            new SyncCommand(),
            new WatchCommand(),
            new MatchCommand(),
            new RunCommand(),
            new ServeCommand(),
            new DriverCommand());

    public int run(List<String> words) {
        try {
            int status = dispatch(words);
            console.out().flush();
            return status;
        } catch (IOException e) {
            return fail(new UncheckedIOException(e), words);
        } catch (RuntimeException | Error e) {
            return fail(e, words);
        }
    }

    private int dispatch(List<String> words) throws IOException {
        if (words.size() == 2 && words.get(0).equals("help")) {
            return dispatch(List.of(words.get(1), "--help"));
        }
        String name = words.isEmpty() ? "" : words.get(0);
        switch (name) {
            case "" -> {
                usage().forEach(console.err()::println);
                return FAILED;
            }
            case "help", "-h", "--help" -> console.print(usage());
            case "-V", "--version" ->
                console.print(List.of("rowcall "
                        + Objects.toString(Rowcall.class.getPackage().getImplementationVersion(), "(not packaged)")));
            default -> {
                return run(command(name), words);
            }
        }
        return 0;
    }

    private int run(Command command, List<String> words) throws IOException {
        Syntax syntax = new Syntax(command);
        Optional<Invocation> invocation = syntax.parse(words, console, cancellation);
        if (invocation.isEmpty()) {
            console.out().write(syntax.help(console.outTerminal().width()));
            return 0;
        }
        cancellation.onWait(console::note);
        return command.run(invocation.get());
    }

    private static Command command(String name) {
        return COMMANDS.stream()
                .filter(command -> command.name().equals(name))
                .findFirst()
                .orElseThrow(() -> Problem.usage("There is no command " + Secrets.mask(name) + ". Choose from: "
                        + Names.list(COMMANDS.stream().map(Command::name).toList())));
    }

    private static List<String> usage() {
        List<String> lines = new ArrayList<>(List.of(
                "Rowcall tells whether two databases or files hold the same data, where they do not, and why.", ""));
        COMMANDS.forEach(command -> lines.add("  rowcall %-26s%s"
                .formatted(command.name() + " " + String.join(" ", command.parameters()), command.summary())));
        lines.addAll(List.of("", "rowcall COMMAND --help lists a command's options, with examples."));
        return lines;
    }

    private int fail(Throwable failure, List<String> words) {
        Throwable told = cancellation.isCancelled() && Problem.within(failure).isPresent()
                ? Problem.cancelled("Cancelled")
                : failure instanceof UncheckedIOException unwritten
                        ? Problem.of("Cannot write the output", requireNonNull(unwritten.getCause()))
                        : failure;
        // A reader that has had enough, as head does, needs no telling.
        if (!(failure instanceof UncheckedIOException
                && String.valueOf(failure.getMessage()).contains("Broken pipe"))) {
            console.error(Problem.describe(told));
        }
        if (Format.isJsonIn(words) && !(failure instanceof UncheckedIOException)) {
            PrintWriter out = new PrintWriter(console.out());
            out.print(SummaryJson.forPrograms(Failure.of(told)) + "\n");
            out.flush();
        }
        if (words.contains(Invocation.DEBUG.flagName())) {
            Invocation.trace(failure, console);
        }
        return FAILED;
    }
}
