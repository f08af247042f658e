package dev.rowcall.internal.diff.pair;

import dev.rowcall.internal.base.Cancellation;
import dev.rowcall.internal.base.LockWaits;
import dev.rowcall.internal.base.Problem;
import dev.rowcall.internal.base.Resources;
import dev.rowcall.internal.base.Side;
import dev.rowcall.internal.base.Sides;
import dev.rowcall.internal.base.Words;
import dev.rowcall.internal.catalog.Table;
import dev.rowcall.internal.diff.recheck.OpenKeys;
import dev.rowcall.internal.diff.recheck.Rechecker;
import dev.rowcall.internal.diff.recheck.Replica;
import dev.rowcall.internal.diff.setup.OpenSnapshots;
import dev.rowcall.internal.diff.setup.PairReadings;
import dev.rowcall.internal.diff.setup.PairSetup;
import dev.rowcall.internal.diff.setup.RowSelection;
import dev.rowcall.internal.diff.spec.OpenDifferences;
import dev.rowcall.internal.result.Recheck;
import dev.rowcall.internal.result.Remark;
import dev.rowcall.internal.screen.Meter;
import dev.rowcall.internal.source.Source;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The stages that hold differing keys back from the judge, and read them again after a wait. */
final class RecheckStages {
    private RecheckStages() {}

    static void holdBack(PairWork work) {
        if (work.settings().recheckAfter().isPresent() && work.setup().mapping().keyed() && !work.halted()) {
            Rechecker rechecker = new Rechecker(work.judge(), work.input().comparer(), work.pair.resources());
            work.onClose(rechecker::close);
            work.rechecker = Optional.of(rechecker);
        }
    }

    static void readOpenKeys(PairWork work) {
        List<OpenDifferences.Earlier> earlier = work.settings()
                .open()
                .map(open -> open.of(work.setup().mapping().tables().source().name()))
                .orElse(List.of());
        if (earlier.isEmpty()
                || work.halted()
                || work.setup().reconciledBy().isPresent()
                || !work.setup().mapping().keyed()) {
            return;
        }
        long keys = new OpenKeys(
                        work.lookups(RowSelection::shared),
                        work.lookups(RowSelection::anyTime),
                        work.lookups(),
                        work.pair.resources())
                .readAgain(earlier, work.setup(), work.listener());
        if (keys > 0) {
            work.findings.add(Remark.Code.OPEN_KEYS.saying("looked again at " + Words.count(keys, "key")
                    + " outside the interval that differed in an earlier run"));
        }
    }

    static void readAgain(PairWork work) {
        work.rechecker.ifPresent(rechecker -> {
            Duration wait = work.settings().recheckAfter().orElseThrow();
            if (rechecker.hasWork()) {
                rechecker.tryLookups(work.lookups());
                work.endSnapshots();
                work.replica = Replica.among(
                        work.pair.sources(), work.setup().mapping().tables());
            }
            while (rechecker.hasWork()) {
                work.endSnapshots();
                pause(wait, work.replica, work.meter, work.pair.resources());
                work.meter.enter("recheck");
                catchUp(work.pair.sources(), work.setup());
                openAgain(work);
                rechecker.readAgain(work.lookups());
            }
            work.recheck = Optional.of(rechecker.summary(wait));
        });
    }

    /** For a pair with no key, which was compared twice as a whole if so many rows were unequal at first. */
    static PairWork.Stage countHealed(long unequalAtFirst) {
        return work -> {
            if (!work.setup().mapping().keyed() && !work.halted()) {
                long remaining = work.judgement().counts().unequal();
                work.recheck = work.settings()
                        .recheckAfter()
                        .map(wait -> new Recheck(
                                wait.toMillis() / 1000.0, Math.max(0, unequalAtFirst - remaining), 0, remaining));
            }
        };
    }

    static void pause(Duration wait, Optional<Replica> replica, Meter meter, Resources resources) {
        meter.enter("wait");
        resources.cancellation().sleep(wait);
        replica.ifPresent(side -> side.await(wait, resources.cancellation()));
    }

    static void catchUp(Sides<Source> sources, PairSetup setup) {
        Stream.of(Side.values())
                .forEach(side ->
                        sources.get(side).catchUp(setup.mapping().tables().get(side)));
    }

    private static void openAgain(PairWork work) {
        Cancellation cancellation = work.pair.resources().cancellation();
        Screening screening = work.screening();
        OpenSnapshots later = new LockWaits(cancellation)
                .await(() -> new OpenSnapshots(
                        work.pair.throttles(),
                        screening.input().scans(),
                        work.settings().visibility(),
                        cancellation));
        work.goOnIn(later);
        for (Side side : Side.values()) {
            Table before = work.setup().mapping().tables().get(side);
            if (!later.get().get(side).current(before).definition().equals(before.definition())) {
                throw Problem.temporary("The columns of the " + side.label() + "'s "
                        + before.name().label() + " changed before the recheck. Compare again");
            }
        }
        new PairReadings(work.setup(), later.get()).share(screening.read(), screening.readings());
    }
}
