package dev.rowcall.internal.cli;

import dev.rowcall.internal.base.Problem;
import dev.rowcall.internal.option.DiffOptions;
import java.util.List;

/** {@code rowcall show}. */
final class ShowCommand implements Command {
    @Override
    public String name() {
        return "show";
    }

    @Override
    public String summary() {
        return "Not built yet.";
    }

    @Override
    public List<String> parameters() {
        return List.of();
    }

    @Override
    public List<DiffOptions.Section> sections() {
        return List.of();
    }

    @Override
    public List<String> examples() {
        return List.of();
    }

    @Override
    public int run(Invocation invocation) {
        throw new Problem("rowcall show is not built yet");
    }
}
