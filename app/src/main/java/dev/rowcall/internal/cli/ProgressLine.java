package dev.rowcall.internal.cli;

import static java.util.stream.Collectors.joining;

import dev.rowcall.Step;
import dev.rowcall.internal.base.Words;
import dev.rowcall.internal.report.Terminal;
import dev.rowcall.internal.report.Visible;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/** Shows how far a job has come, once it has turned out to be slow. A log gets a line now and then. */
final class ProgressLine implements AutoCloseable {
    static final Duration TICK = Duration.ofMillis(250);
    static final String CLEAR_LINE = "\r\u001b[K";
    private static final Duration FIRST_ON_TERMINAL = Duration.ofSeconds(1);
    private static final Duration EVERY_IN_LOG = Duration.ofSeconds(30);

    private final Console console;
    private final long start = System.nanoTime();
    private Duration next;
    private boolean shown;
    private boolean paused;

    ProgressLine(Console console) {
        this.console = console;
        this.next = console.interactive() ? FIRST_ON_TERMINAL : EVERY_IN_LOG;
    }

    synchronized void show(List<Step> steps, long rowsPerSecond, Optional<Duration> timeLeft) {
        Duration elapsed = Duration.ofNanos(System.nanoTime() - start);
        if (paused || elapsed.compareTo(next) < 0) {
            return;
        }
        String text = elapsed.toSeconds() + " s  " + text(steps, rowsPerSecond, timeLeft);
        if (console.interactive()) {
            console.err()
                    .print(CLEAR_LINE + Terminal.cut(text, console.errTerminal().width() - 1));
            shown = true;
        } else {
            console.err().println(text);
            next = elapsed.plus(EVERY_IN_LOG);
        }
        console.err().flush();
    }

    /** For printing or asking something while the job runs. */
    <T> T aside(Supplier<T> talk) {
        pause(true);
        try {
            return talk.get();
        } finally {
            pause(false);
        }
    }

    private synchronized void pause(boolean wanted) {
        paused = wanted;
        console.err().print(shown ? CLEAR_LINE : "");
        console.err().flush();
        shown = false;
    }

    static String text(List<Step> steps, long rowsPerSecond, Optional<Duration> timeLeft) {
        String done =
                (steps.size() > 1 ? steps.stream().filter(Step::ended).count() + " of " + steps.size() + " done; " : "")
                        + (rowsPerSecond == 0
                                ? ""
                                : Words.number(rowsPerSecond) + " rows/s"
                                        + timeLeft.map(time -> ", about " + Words.roughly(time) + " left")
                                                .orElse("") + "; ");
        return steps.isEmpty()
                ? "reading the catalogs"
                : done
                        + steps.stream()
                                .filter(Step::running)
                                .map(ProgressLine::describe)
                                .collect(joining("; "));
    }

    private static String describe(Step step) {
        String rows = step.rows() == 0
                ? ""
                : " " + Words.number(step.rows())
                        + (step.expectedRows() > step.rows() ? " of about " + Words.number(step.expectedRows()) : "");
        return Visible.text(step.name()) + ": " + step.state() + rows;
    }

    @Override
    public void close() {
        pause(true);
    }
}
