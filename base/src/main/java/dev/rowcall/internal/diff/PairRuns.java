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
import dev.rowcall.internal.diff.setup.OpenSnapshots;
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
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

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
        new LockWaits(resources.cancellation()).await(() -> {
            kept.begin(pairs);
            return kept;
        });
        Round round = new Round(
                places,
                kept,
                IntStream.range(0, pairs.size())
                        .mapToObj(i -> new Task(
                                before + i + 1,
                                pairs.get(i),
                                progress.add(
                                        pairs.get(i).names().source(),
                                        pairs.get(i).expectedRows())))
                        .toList());
        List<PairSummary> summaries = round.run();
        preparation.names().checkAllFound();
        return summaries;
    }

    private record Task(int number, Preparation.Pair pair, Progress.Slot slot) {}

    /** What the pairs share. */
    private final class Round {
        private final Sides<Source> places;
        private final KeptWork kept;
        private final List<Task> tasks;
        private final Sides<Throttle> throttles;
        private final ConnectionTurns turns;
        private final Retries retries = new Retries(spec.pace().retryFor(), resources.cancellation());
        private final Map<Integer, PairSummary> done = new ConcurrentHashMap<>();

        Round(Sides<Source> places, KeptWork kept, List<Task> tasks) {
            this.places = places;
            this.kept = kept;
            this.tasks = tasks;
            this.throttles = Throttle.of(places, spec.pace(), resources.cancellation());
            this.turns = new ConnectionTurns(places);
        }

        List<PairSummary> run() {
            tasks.forEach(task -> kept.finished(task.number).ifPresent(earlier -> {
                task.slot.doneEarlier(() -> rows(earlier));
                settle(task, earlier);
            }));
            if (!spec.pace().isGentle()) {
                new SmallPairs(places, resources)
                        .attempt(
                                open().filter(task -> task.pair.ready()).toList(),
                                task -> task.pair.setup().get(),
                                this::settleIfEqual);
            }
            // The largest go first, so that none is left to run alone at the end.
            List<Task> order = open().sorted(Comparator.comparing(task -> -task.pair.expectedRows()))
                    .toList();
            int atOnce = Math.max(1, Math.min(order.size(), resources.threads()));
            new LockWaits(resources.cancellation()).map(order, atOnce, task -> {
                settle(task, watch(task.slot, meter -> compare(task, resources.sharedBy(atOnce), meter)));
                return task;
            });
            return tasks.stream()
                    .map(task -> requireNonNull(done.get(task.number)))
                    .toList();
        }

        private Stream<Task> open() {
            return tasks.stream().filter(task -> !done.containsKey(task.number));
        }

        private void settle(Task task, PairSummary summary) {
            done.put(task.number, summary);
            task.slot.end(Labels.of(summary.verdict()), rows(summary));
        }

        private void settleIfEqual(Task task, OpenSnapshots shared) {
            PairSetup setup = task.pair.setup().get();
            PairRun run = new PairRun(
                    task.number,
                    throttles,
                    resources.sharedBy(resources.threads()),
                    writer,
                    new Meter(),
                    Optional.empty(),
                    0);
            run.compareIfEqual(setup, shared).ifPresent(summary -> {
                kept.entry(task.number, setup).finish(summary);
                settle(task, summary);
            });
        }

        private PairSummary compare(Task task, Resources share, Meter meter) {
            try {
                return retries.run(meter::headway, failures -> turns.take(() -> attempt(task, share, meter, failures)));
            } catch (TableBusy busy) {
                throw busy;
            } catch (RuntimeException failure) {
                resources.cancellation().check();
                onFailure.accept(failure);
                return PairSummary.failed(task.pair.names(), failure);
            }
        }

        private PairSummary attempt(Task task, Resources share, Meter meter, int failures) {
            PairSetup setup = task.pair.setup().get();
            if (setup.isSkipped()) {
                return PairSummary.skipped(task.pair.names(), NO_KEY);
            }
            KeptWork.Entry entry = kept.entry(task.number, setup);
            PairSummary summary = new PairRun(
                            task.number, throttles, share, writer, meter, Optional.of(entry), failures)
                    .compare(setup);
            entry.finish(summary);
            return summary;
        }
    }

    private static PairSummary watch(Progress.Slot slot, Function<Meter, PairSummary> work) {
        Meter meter = new Meter();
        slot.doneEarlier(meter::rowsDoneEarlier);
        slot.follow(meter::phase, meter::rows);
        try {
            return work.apply(meter);
        } catch (TableBusy busy) {
            slot.await();
            throw busy;
        }
    }

    private static long rows(PairSummary pair) {
        return pair.counts().sourceRows() + pair.counts().targetRows();
    }
}
