package dev.rowcall.internal.cli;

import dev.rowcall.internal.option.DiffOptions;
import java.io.IOException;
import java.util.List;

/** One of the things that {@code rowcall} does. */
interface Command {
    String name();

    String summary();

    /** The labels of its positional arguments, which are needed unless they are in square brackets. */
    List<String> parameters();

    List<DiffOptions.Section> sections();

    /** Lines for the end of its help. */
    List<String> examples();

    /** Returns the exit status. */
    int run(Invocation invocation) throws IOException;
}
