package dev.rowcall.internal.diff.resume;

import dev.rowcall.internal.base.Scratch;
import dev.rowcall.internal.diff.range.RangeReading;
import dev.rowcall.internal.diff.setup.PairSetup;
import dev.rowcall.internal.diff.setup.Preparation;
import dev.rowcall.internal.result.PairSummary;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.commons.io.FileUtils;

/** What a run has done for good, and so need not do again. */
public interface KeptWork {
    /** Once the pairs are known, and before any is compared. It refuses those that earlier work does not fit. */
    default void begin(List<Preparation.Pair> pairs) {}

    default Optional<PairSummary> finished(int number) {
        return Optional.empty();
    }

    /** The place for one pair's work. */
    Entry entry(int number, PairSetup setup);

    /** Whether some of it is an earlier run's. */
    default boolean isResumed() {
        return false;
    }

    interface Entry extends RangeReading.Shelf {
        /** Its ranges are needed no longer. */
        void finish(PairSummary summary);
    }

    /** Work that outlasts a lost connection, but not the run. */
    static KeptWork forOneRun(Scratch scratch) {
        Map<Integer, Entry> entries = new ConcurrentHashMap<>();
        return (number, setup) -> entries.computeIfAbsent(number, unused -> new Entry() {
            private final Map<String, Path> logs = new HashMap<>();

            @Override
            public Path log(String name) {
                return logs.computeIfAbsent(name, absent -> scratch.newPath(".ranges"));
            }

            @Override
            public void willWrite() {}

            @Override
            public boolean lasts() {
                return false;
            }

            @Override
            public void finish(PairSummary summary) {
                logs.values().forEach(log -> FileUtils.deleteQuietly(log.toFile()));
                entries.remove(number);
            }
        });
    }
}
