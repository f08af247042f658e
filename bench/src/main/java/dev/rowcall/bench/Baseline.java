package dev.rowcall.bench;

import java.util.List;
import java.util.function.Predicate;

/** Commands with a test of what they print. Most are another program's way to do the same work. */
record Baseline(String name, List<Command> commands, int expectedStatus, Predicate<String> isRightOutput)
        implements Contender {

    /** Commands that only have to succeed. */
    static Baseline running(String name, Command... commands) {
        return new Baseline(name, List.of(commands), 0, output -> true);
    }

    /** A command that prints the counts it found. */
    static Baseline counting(String name, Command command, Counts expected) {
        return new Baseline(name, List.of(command), 0, output -> output.strip().equals(expected.asCsv()));
    }

    @Override
    public Run run(Stopwatch stopwatch) {
        Stopwatch.Reading reading = stopwatch.time(commands, expectedStatus);
        if (!isRightOutput.test(reading.output())) {
            throw new BenchmarkFailure("Wrong answer from%n%s%n%.2000s".formatted(commands, reading.output()));
        }
        return new Run(name, reading);
    }
}
