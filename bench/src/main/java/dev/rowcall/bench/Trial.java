package dev.rowcall.bench;

import java.util.List;

/** A scenario whose data and servers are ready. */
interface Trial {
    /** Everything that {@link #measure} runs, Rowcall first. */
    List<Contender> contenders();

    Outcome measure(Stopwatch stopwatch, int runs);
}
