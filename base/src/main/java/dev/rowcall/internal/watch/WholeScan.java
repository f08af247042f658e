package dev.rowcall.internal.watch;

import dev.rowcall.internal.base.LockWaits;
import dev.rowcall.internal.base.Problem;
import dev.rowcall.internal.base.Resources;
import dev.rowcall.internal.base.Retries;
import dev.rowcall.internal.base.Scratch;
import dev.rowcall.internal.base.Side;
import dev.rowcall.internal.base.Sides;
import dev.rowcall.internal.diff.pace.Throttle;
import dev.rowcall.internal.diff.pair.PairRun;
import dev.rowcall.internal.diff.resume.KeptWork;
import dev.rowcall.internal.result.DiffVerdict;
import dev.rowcall.internal.result.PairSummary;
import dev.rowcall.internal.result.ResultRow;
import dev.rowcall.internal.result.RowRecorder;
import dev.rowcall.internal.result.RowRecorders;
import dev.rowcall.internal.result.RowTable;
import dev.rowcall.internal.result.StoredColumn;
import dev.rowcall.internal.screen.Meter;
import dev.rowcall.internal.value.ColumnComparer;
import java.time.Instant;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * A table compared as a whole by the usual pipeline: a baseline, or a sweep.
 *
 * @param began whatever was committed by then, it has seen
 * @param keys those that differed, as many as can be tracked
 * @param further how many more did
 */
record WholeScan(Instant began, Instant ended, PairSummary summary, Set<RowKey> keys, long further) {
    static WholeScan run(PairReader reader, Sides<Throttle> throttles, Retries retries, Resources shared) {
        Instant began = Instant.now();
        Meter meter = new Meter();
        Collector collector = new Collector(reader);
        try (Scratch scratch = Scratch.temporary()) {
            Resources resources = new Resources(shared.memory(), shared.threads(), scratch, shared.cancellation());
            KeptWork.Entry ranges = KeptWork.forOneRun(scratch).entry(1, reader.setup);
            PairSummary summary = new LockWaits(resources.cancellation())
                    .await(() -> retries.run(
                            meter::headway,
                            failures -> new PairRun(
                                            1,
                                            throttles,
                                            resources,
                                            Optional.of(collector),
                                            meter,
                                            Optional.of(ranges),
                                            failures)
                                    .compare(reader.setup)));
            boolean clean = summary.verdict() == DiffVerdict.IN_SYNC;
            return new WholeScan(
                    began, Instant.now(), summary, clean ? Set.of() : collector.keys, clean ? 0 : collector.further);
        }
    }

    private static final class Collector implements RowRecorders, RowRecorder {
        private final PairReader reader;
        private final Set<RowKey> keys = new LinkedHashSet<>();
        private List<StoredColumn> columns = List.of();
        private long further;

        Collector(PairReader reader) {
            this.reader = reader;
        }

        @Override
        public RowRecorder recorder(RowTable table, List<ColumnComparer> comparers) {
            if (!table.columns().equals(reader.setup.stored(true, reader.readings))) {
                throw Problem.data("its columns or its key have changed");
            }
            columns = table.columns();
            keys.clear();
            further = 0;
            return this;
        }

        @Override
        public void record(ResultRow row) {
            if (reader.setup.settings().allowed().contains(row.rowClass())) {
                return;
            }
            if (keys.size() < Suspects.MOST) {
                keys.add(reader.key(row.source().isEmpty() ? Side.TARGET : Side.SOURCE, row.either()));
            } else {
                further++;
            }
        }

        @Override
        public List<StoredColumn> columns() {
            return columns;
        }

        @Override
        public void close() {}
    }
}
