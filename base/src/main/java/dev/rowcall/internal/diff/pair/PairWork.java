package dev.rowcall.internal.diff.pair;

import static java.util.Objects.requireNonNull;

import dev.rowcall.internal.base.Sides;
import dev.rowcall.internal.diff.recheck.KeyLookup;
import dev.rowcall.internal.diff.recheck.Rechecker;
import dev.rowcall.internal.diff.recheck.Replica;
import dev.rowcall.internal.diff.setup.OpenPair;
import dev.rowcall.internal.diff.setup.OpenSnapshots;
import dev.rowcall.internal.diff.setup.PairSetup;
import dev.rowcall.internal.diff.setup.RowSelection;
import dev.rowcall.internal.diff.spec.PairSpec;
import dev.rowcall.internal.judge.Judge;
import dev.rowcall.internal.judge.Judgement;
import dev.rowcall.internal.judge.KeyListener;
import dev.rowcall.internal.judge.reconcile.Totals;
import dev.rowcall.internal.result.Recheck;
import dev.rowcall.internal.result.Remark;
import dev.rowcall.internal.screen.Meter;
import dev.rowcall.internal.screen.PairInput;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** One pass over an open pair: what its stages hand to one another. Closing it frees what they opened. */
final class PairWork implements AutoCloseable {
    /** One step of a pass. */
    interface Stage {
        void run(PairWork work);
    }

    final OpenPair pair;
    final Meter meter;
    final List<Remark> findings = new ArrayList<>();
    Optional<Rechecker> rechecker = Optional.empty();
    Optional<Recheck> recheck = Optional.empty();
    Optional<Replica> replica = Optional.empty();
    Optional<String> suggestedKey = Optional.empty();
    Optional<Totals> totals = Optional.empty();
    boolean zoneWouldHelp;

    /** Of a pair that was read in several snapshots: whether some differences stand as they were first read. */
    boolean readAgainInPart;

    private final Deque<Runnable> closers = new ArrayDeque<>();
    private OpenSnapshots snapshots;
    private @Nullable Screening screening;
    private @Nullable Judge judge;
    private @Nullable Judgement judgement;

    PairWork(OpenPair pair, Meter meter) {
        this.pair = pair;
        this.meter = meter;
        this.snapshots = pair.held();
    }

    PairWork through(List<Stage> stages) {
        stages.forEach(stage -> stage.run(this));
        return this;
    }

    PairSetup setup() {
        return pair.setup();
    }

    PairSpec settings() {
        return pair.setup().settings();
    }

    void onClose(Runnable closer) {
        closers.push(closer);
    }

    void screened(Screening done) {
        screening = done;
        onClose(done::close);
    }

    Screening screening() {
        return requireNonNull(screening);
    }

    boolean halted() {
        return screening().screened().halted();
    }

    void judgeWith(Judge.Keeping keeping) {
        judge = new Judge(screening().input().comparer(), settings().allowed(), keeping, pair.resources());
        onClose(judge::close);
        judge.addEqual(screening().screened().equalPairs());
    }

    Judge judge() {
        return requireNonNull(judge);
    }

    /** Where paired rows go: to the judge, or first to a recheck. */
    KeyListener listener() {
        return rechecker.<KeyListener>map(held -> held).orElse(judge());
    }

    /** Once it has been asked for, the judge takes no more rows. */
    Judgement judgement() {
        if (judgement == null) {
            judgement = judge().finish();
        }
        return judgement;
    }

    /** The sides in their newest snapshots. */
    PairInput input() {
        return screening().input().withSnapshots(snapshots.get());
    }

    /** Before anything else is asked of a side, since a caller's pool may have no further connection. */
    void endSnapshots() {
        snapshots.close();
    }

    void goOnIn(OpenSnapshots later) {
        snapshots = later;
        onClose(later::close);
    }

    /** They read without the shared conditions. */
    Sides<KeyLookup> lookups() {
        return lookups(selection -> List.of());
    }

    Sides<KeyLookup> lookups(Function<RowSelection, List<String>> conditions) {
        PairInput input = input();
        return Sides.of(side -> new KeyLookup(
                side,
                input.snapshots().get(side),
                setup().selections()
                        .get(side)
                        .whole(input.scans().get(side).columns())
                        .where(conditions.apply(setup().selections().get(side))),
                pair.sources().get(side).dialect(),
                input.comparer(),
                meter,
                KeyLookup.Narrowing.PLAIN_KEYS));
    }

    @Override
    public void close() {
        Runnable closer = closers.poll();
        if (closer != null) {
            try {
                closer.run();
            } finally {
                close();
            }
        }
    }
}
