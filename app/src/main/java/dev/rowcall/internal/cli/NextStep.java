package dev.rowcall.internal.cli;

import static java.util.stream.Collectors.joining;

import dev.rowcall.internal.base.Secrets;
import dev.rowcall.internal.option.Options;
import dev.rowcall.internal.report.Terminal;
import dev.rowcall.internal.result.Summary;
import dev.rowcall.internal.result.Verdict;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The next command worth typing after a comparison. */
record NextStep(Invocation invocation, Summary summary) {
    private static final Pattern SAFE_IN_SHELL = Pattern.compile("[\\p{L}\\p{N}_@%+=:,./-]+");

    List<String> lines() {
        if (summary.verdict() == Verdict.IN_SYNC || !summary.comparedAnything()) {
            return List.of();
        }
        List<String> keys = summary.pairs().stream()
                .filter(pair -> pair.verdict() != Verdict.IN_SYNC && pair.suggestedKey() != null)
                .map(pair ->
                        Options.listItem((summary.pairs().size() > 1 ? pair.source() + "." : "") + pair.suggestedKey()))
                .toList();
        if (!keys.isEmpty()) {
            return step("To see which values changed, give a key:", again("--key", String.join(",", keys)));
        }
        Optional<String> output = invocation.options().one(DiffCommand.OUTPUT);
        return output.isPresent()
                ? step(
                        "To see every row:",
                        List.of("show", output.get(), "--only", "different,only_in_source,only_in_target"))
                : step("To keep every row that is not in sync:", again("-o", "result.rowcall"));
    }

    private List<String> again(String... more) {
        return Stream.concat(invocation.words().stream().map(Secrets::mask), Stream.of(more))
                .toList();
    }

    /** The command is never broken, so that it can be copied. */
    private List<String> step(String purpose, List<String> words) {
        Terminal terminal = invocation.console().outTerminal();
        return List.of(
                "",
                terminal.dim(purpose),
                "  rowcall " + words.stream().map(NextStep::quoted).collect(joining(" ")));
    }

    private static String quoted(String word) {
        return SAFE_IN_SHELL.matcher(word).matches() ? word : "'" + word.replace("'", "'\\''") + "'";
    }
}
