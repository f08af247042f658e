package dev.rowcall.internal.diff.pair;

import dev.rowcall.internal.base.Resources;
import dev.rowcall.internal.base.Sides;
import dev.rowcall.internal.diff.pace.Throttle;
import dev.rowcall.internal.diff.range.RangeReading;
import dev.rowcall.internal.diff.recheck.Replica;
import dev.rowcall.internal.diff.setup.OpenPair;
import dev.rowcall.internal.diff.setup.OpenSnapshots;
import dev.rowcall.internal.diff.setup.PairSetup;
import dev.rowcall.internal.judge.Judge;
import dev.rowcall.internal.result.PairSummary;
import dev.rowcall.internal.result.RowRecorder;
import dev.rowcall.internal.result.RowRecorders;
import dev.rowcall.internal.result.RowTable;
import dev.rowcall.internal.result.StoredColumn;
import dev.rowcall.internal.screen.Meter;
import dev.rowcall.internal.value.ColumnComparer;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/**
 * Takes one pair through the stages of a comparison.
 *
 * @param number its place in the result, from 1
 * @param writer takes the rows, if they are to be kept
 * @param failures how many attempts at it have failed in a row
 */
public record PairRun(
        int number,
        Sides<Throttle> throttles,
        Resources resources,
        Optional<? extends RowRecorders> writer,
        Meter meter,
        Optional<RangeReading.Shelf> shelf,
        int failures) {
    private static final int SAMPLE_ROWS = 5;

    /** With no key by which to read single rows again, a recheck compares the whole pair again. */
    public PairSummary compare(PairSetup setup) {
        PairSummary first = pass(setup, 0, Optional.empty());
        Optional<Duration> wait = setup.settings().recheckAfter();
        if (wait.isEmpty()
                || !first.key().isEmpty()
                || first.partial()
                || first.counts().unequal() == 0) {
            return first;
        }
        Optional<Replica> replica =
                Replica.among(throttles.map(Throttle::source), setup.mapping().tables());
        RecheckStages.pause(wait.get(), replica, meter, resources);
        RecheckStages.catchUp(throttles.map(Throttle::source), setup);
        return pass(setup, first.counts().unequal(), replica);
    }

    /** In snapshots that other pairs share. Empty if there is a row to judge, which may take a wait or another connection. */
    public Optional<PairSummary> compareIfEqual(PairSetup setup, OpenSnapshots shared) {
        return OpenPair.within(shared, setup, throttles, resources, pair -> {
            try (PairWork work = new PairWork(pair, meter)) {
                PairStages.screen(writer.isPresent(), RangeReading.Chance.NONE).run(work);
                return work.screening().suspects().rows() > 0 ? Optional.empty() : Optional.of(judge(work, 0));
            }
        });
    }

    private PairSummary pass(PairSetup setup, long unequalAtFirst, Optional<Replica> replica) {
        return OpenPair.with(setup, throttles, resources, pair -> {
            try (PairWork work = new PairWork(pair, meter)) {
                work.replica = replica;
                PairStages.screen(
                                writer.isPresent(),
                                new RangeReading.Chance(shelf, unequalAtFirst == 0 ? "first" : "again", failures))
                        .run(work);
                return judge(work, unequalAtFirst);
            }
        });
    }

    private PairSummary judge(PairWork screened, long unequalAtFirst) {
        Recording recording = new Recording();
        screened.through(List.of(
                recording,
                RecheckStages::holdBack,
                PairStages::pair,
                RecheckStages::readOpenKeys,
                RecheckStages::readAgain,
                RecheckStages.countHealed(unequalAtFirst),
                PairStages::explain,
                PairStages::callLagLag));
        return new PairSummaries(screened).of(number, recording.columns.get());
    }

    /** The stage that starts the judge, whose rows go to the result file if there is one. */
    private final class Recording implements PairWork.Stage {
        private Supplier<List<StoredColumn>> columns = List::of;

        @Override
        public void run(PairWork work) {
            PairSetup setup = work.setup();
            List<ColumnComparer> readings = work.screening().readings();
            List<StoredColumn> stored = setup.stored(writer.isPresent(), readings);
            Optional<RowRecorder> recorder = writer.map(file -> file.recorder(new RowTable(number, stored), readings));
            recorder.ifPresent(opened -> work.onClose(opened::close));
            columns = () -> recorder.map(RowRecorder::columns).orElse(stored);
            work.judgeWith(new Judge.Keeping(work.settings().keepEqual(), SAMPLE_ROWS, recorder));
        }
    }
}
