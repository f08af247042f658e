package dev.rowcall.internal.cli;

import dev.rowcall.internal.base.Words;
import dev.rowcall.internal.sync.SyncProgress;
import java.time.Duration;

/** Shows how far a repair has come, once it has turned out to be slow. A log gets a line now and then. */
final class RepairProgress implements SyncProgress, AutoCloseable {
    private static final String CLEAR_LINE = "\r\u001b[K";

    private final Console console;
    private final long start = System.nanoTime();
    private long next;
    private String shownPhase = "";

    RepairProgress(Console console) {
        this.console = console;
        this.next = Duration.ofSeconds(console.interactive() ? 1 : 30).toNanos();
    }

    @Override
    public void update(String phase, long done, long total) {
        long elapsed = System.nanoTime() - start;
        if (elapsed < next && (shownPhase.isEmpty() || shownPhase.equals(phase))) {
            return;
        }
        next = elapsed + Duration.ofMillis(console.interactive() ? 250 : 30_000).toNanos();
        shownPhase = phase;
        String text = Duration.ofNanos(elapsed).toSeconds() + " s  " + phase + ": " + Words.number(done) + " of "
                + Words.number(total);
        console.err().print(console.interactive() ? CLEAR_LINE + text : text + "\n");
        console.err().flush();
    }

    @Override
    public void close() {
        if (console.interactive() && !shownPhase.isEmpty()) {
            console.err().print(CLEAR_LINE);
            console.err().flush();
        }
    }
}
