package dev.rowcall.bench;

import java.util.List;

/** Something to time: Rowcall, or a baseline. */
interface Contender {
    /** One run whose answer was right, with a word or two on how it was got. */
    record Run(String method, Stopwatch.Reading reading) {}

    String name();

    /** The processes of one run, which start at once. */
    List<Command> commands();

    /** Runs once, and throws {@link BenchmarkFailure} if the answer is wrong. */
    Run run(Stopwatch stopwatch);
}
