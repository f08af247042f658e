package dev.rowcall.internal.cli;

import picocli.AutoComplete;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;

/** Run when a release is built. It prints a script that completes commands and options in Bash and Zsh. */
public final class Completion {
    private Completion() {}

    public static void main(String[] arguments) {
        CommandLine root = new CommandLine(CommandSpec.create().name("rowcall"));
        Rowcall.COMMANDS.forEach(command -> root.addSubcommand(command.name(), new Syntax(command).withOptions()));
        System.out.print(AutoComplete.bash("rowcall", root));
    }
}
