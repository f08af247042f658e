package dev.rowcall.internal.diff;

import static java.util.Objects.requireNonNull;

import dev.rowcall.internal.base.Labels;
import dev.rowcall.internal.base.LockWaits;
import dev.rowcall.internal.base.Progress;
import dev.rowcall.internal.base.Resources;
import dev.rowcall.internal.base.Retries;
import dev.rowcall.internal.base.Sides;
import dev.rowcall.internal.base.TableBusy;
import dev.rowcall.internal.diff.pace.Throttle;
import dev.rowcall.internal.diff.pair.PairRun;
import dev.rowcall.internal.diff.resume.KeptWork;
import dev.rowcall.internal.diff.setup.PairSetup;
import dev.rowcall.internal.diff.setup.Preparation;
import dev.rowcall.internal.diff.setup.TablePairs;
import dev.rowcall.internal.diff.spec.DiffSpec;
import dev.rowcall.internal.result.PairSummary;
import dev.rowcall.internal.result.ResultWriter;
import dev.rowcall.internal.screen.Meter;
import dev.rowcall.internal.source.Source;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Compares the rows of pairs side by side. One pair's error does not stop the others, and an outage is waited out. */
record PairRuns(
        DiffSpec spec,
        Resources resources,
        Optional<ResultWriter> writer,
        Progress progress,
        Consumer<RuntimeException> onFailure) {
    static final String NO_KEY = "skipped, since it has no key and --key-fallback is none";

    /** They are numbered from one more than {@code before}. */
    List<PairSummary> compare(Sides<Source> places, TablePairs tables, int before, KeptWork kept) {
        Preparation preparation = Preparation.of(places, tables, resources);
        List<Preparation.Pair> pairs = preparation.pairs();
        LockWaits locks = new LockWaits(resources.cancellation());
        locks.await(() -> {
            kept.begin(pairs);
            return kept;
        });
        List<Progress.Slot> slots = pairs.stream()
                .map(pair -> progress.add(pair.names().source(), pair.expectedRows()))
                .toList();
        Map<Integer, PairSummary> done = new ConcurrentHashMap<>();
        BiConsumer<Integer, PairSummary> settle = (i, summary) -> {
            done.put(i, summary);
            slots.get(i).end(Labels.of(summary.verdict()), rows(summary));
        };
        IntStream.range(0, pairs.size())
                .forEach(i -> kept.finished(before + i + 1).ifPresent(earlier -> {
                    slots.get(i).doneEarlier(() -> rows(earlier));
                    settle.accept(i, earlier);
                }));
        Sides<Throttle> throttles = Throttle.of(places, spec.pace(), resources.cancellation());
        Map<Integer, PairSetup> ready = IntStream.range(0, pairs.size())
                .boxed()
                .filter(i -> !done.containsKey(i)
                        && pairs.get(i).ready()
                        && !spec.pace().isGentle())
                .collect(Collectors.toMap(i -> i, i -> pairs.get(i).setup().get()));
        new SmallPairs(places, resources).attempt(ready, (i, shared) -> {
            PairSetup setup = pairs.get(i).setup().get();
            new PairRun(
                            before + i + 1,
                            throttles,
                            resources.sharedBy(resources.threads()),
                            writer,
                            new Meter(),
                            Optional.empty(),
                            0)
                    .compareIfEqual(setup, shared)
                    .ifPresent(summary -> {
                        kept.entry(before + i + 1, setup).finish(summary);
                        settle.accept(i, summary);
                    });
        });
        // The largest go first, so that none is left to run alone at the end.
        List<Integer> order = IntStream.range(0, pairs.size())
                .boxed()
                .filter(i -> !done.containsKey(i))
                .sorted(Comparator.comparing(i -> -pairs.get(i).expectedRows()))
                .toList();
        int atOnce = Math.max(1, Math.min(order.size(), resources.threads()));
        Round round = new Round(
                throttles,
                new Retries(spec.pace().retryFor(), resources.cancellation()),
                kept,
                resources.sharedBy(atOnce));
        locks.map(order, atOnce, i -> {
            done.put(i, watch(slots.get(i), meter -> compare(before + i + 1, pairs.get(i), round, meter)));
            return i;
        });
        preparation.names().checkAllFound();
        return IntStream.range(0, pairs.size())
                .mapToObj(i -> requireNonNull(done.get(i)))
                .toList();
    }

    /** What the pairs share. */
    private record Round(Sides<Throttle> throttles, Retries retries, KeptWork kept, Resources share) {}

    private PairSummary compare(int number, Preparation.Pair pair, Round round, Meter meter) {
        try {
            return round.retries.run(meter::headway, failures -> {
                PairSetup setup = pair.setup().get();
                if (setup.isSkipped()) {
                    return PairSummary.skipped(pair.names(), NO_KEY);
                }
                KeptWork.Entry entry = round.kept.entry(number, setup);
                PairSummary summary = new PairRun(
                                number, round.throttles, round.share, writer, meter, Optional.of(entry), failures)
                        .compare(setup);
                entry.finish(summary);
                return summary;
            });
        } catch (TableBusy busy) {
            throw busy;
        } catch (RuntimeException failure) {
            resources.cancellation().check();
            onFailure.accept(failure);
            return PairSummary.failed(pair.names(), failure);
        }
    }

    private static PairSummary watch(Progress.Slot slot, Function<Meter, PairSummary> work) {
        Meter meter = new Meter();
        slot.doneEarlier(meter::rowsDoneEarlier);
        slot.follow(meter::phase, meter::rows);
        try {
            PairSummary pair = work.apply(meter);
            slot.end(Labels.of(pair.verdict()), rows(pair));
            return pair;
        } catch (TableBusy busy) {
            slot.await();
            throw busy;
        }
    }

    private static long rows(PairSummary pair) {
        return pair.counts().sourceRows() + pair.counts().targetRows();
    }
}
