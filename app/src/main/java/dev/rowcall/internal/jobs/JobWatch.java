package dev.rowcall.internal.jobs;

import dev.rowcall.Internals;
import dev.rowcall.Result;
import dev.rowcall.internal.base.Cancellation;
import dev.rowcall.internal.base.Labels;
import dev.rowcall.internal.base.Parallel;
import dev.rowcall.internal.base.PendingFile;
import dev.rowcall.internal.base.Problem;
import dev.rowcall.internal.history.Run;
import dev.rowcall.internal.option.OptionNames;
import dev.rowcall.internal.report.Terminal;
import dev.rowcall.internal.result.DiffVerdict;
import dev.rowcall.internal.result.Summary;
import dev.rowcall.internal.watch.WatchNews;
import dev.rowcall.internal.watch.WatchSpec;
import dev.rowcall.internal.watch.WatchText;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.stream.Stream;

/** One job's watch, on a thread of its own. Each change of its verdict goes into the history as a run, and so is alerted. */
public final class JobWatch {
    /** A shorter outage is waited out in silence. */
    private static final Duration PATIENCE = Duration.ofMinutes(1);

    private static final Duration BEFORE_STARTING_AGAIN = Duration.ofSeconds(15);
    private static final int REMEMBERED_LINES = 20;

    private final ServerJob job;
    private final WatchSpec spec;
    private final JobStates states;
    private final Cancellation stop = new Cancellation();
    private final Map<String, WatchNews.Baseline> baselines = new ConcurrentSkipListMap<>();
    private final Deque<Line> latest = new ConcurrentLinkedDeque<>();
    private final Thread thread;
    private volatile Optional<WatchNews.Status> status = Optional.empty();
    private volatile Optional<String> failure = Optional.empty();
    private Optional<Instant> troubledSince = Optional.empty();
    private String recorded = "";

    /** Something that happened. */
    public record Line(String time, String text) {}

    /** It starts once the thread that it follows has ended, since that may hold its file and its slot. */
    JobWatch(ServerJob job, JobStates states, Optional<JobWatch> follows) {
        this.job = job;
        this.states = states;
        this.spec =
                job.definition().watch().orElseThrow().lasting(states.history().watchFile(job.id()));
        this.thread = Parallel.start(() -> {
            follows.ifPresent(JobWatch::await);
            keepUp();
        });
    }

    ServerJob job() {
        return job;
    }

    private void keepUp() {
        stop.onWait(this::remember);
        while (!stop.isCancelled()) {
            try {
                Internals.watch(job.definition().validation().orElseThrow().sources(), spec, this::hear)
                        .run(Internals.monitor(stop));
            } catch (RuntimeException e) {
                fail(e);
            }
        }
    }

    private void fail(RuntimeException cause) {
        status = Optional.empty();
        failure = Optional.of(OptionNames.asLabels(Problem.describe(cause)));
        try {
            stop.check();
            recordError(failure.orElseThrow());
        } catch (Problem unrecorded) {
            remember(Problem.describe(unrecorded));
        }
        try {
            stop.sleep(BEFORE_STARTING_AGAIN);
        } catch (Problem stopped) {
            remember("Stopped");
        }
    }

    private void hear(WatchNews news) {
        if (news instanceof WatchNews.Status now) {
            status = Optional.of(now);
            failure = Optional.empty();
            if (!stop.isCancelled()) {
                weigh(now);
            }
            return;
        }
        if (news instanceof WatchNews.Baseline baseline) {
            baselines.put(baseline.table(), baseline);
        }
        remember(WatchText.lines(news, Terminal.PLAIN).get(0));
    }

    private void remember(String text) {
        latest.addFirst(new Line(now().toString(), OptionNames.asLabels(text)));
        if (latest.size() > REMEMBERED_LINES) {
            latest.removeLast();
        }
    }

    private Instant now() {
        return states.clock().instant().truncatedTo(ChronoUnit.MILLIS);
    }

    private synchronized void weigh(WatchNews.Status found) {
        boolean troubled =
                found.verdict() == DiffVerdict.ERROR && !found.troubles().isEmpty();
        troubledSince = troubled ? troubledSince.or(() -> Optional.of(now())) : Optional.empty();
        if (troubledSince.filter(since -> !since.plus(PATIENCE).isAfter(now())).isPresent()) {
            recordError(OptionNames.asLabels(String.join(". ", found.troubles())));
        } else if (found.verdict() != DiffVerdict.ERROR
                && !recorded.equals(Labels.of(found.verdict()))
                && summaryOf(spec.output().orElseThrow())
                        .filter(kept -> kept.verdict() == found.verdict())
                        .isPresent()) {
            keepResult();
        }
    }

    private synchronized void recordError(String message) {
        if (!recorded.equals(RunFinding.ERROR)) {
            finish(add(), RunFinding.failure(message));
        }
    }

    /** Puts the open differences into the history, as they were last saved, where they can be browsed and repaired. */
    public synchronized Run keepResult() {
        Path saved = spec.output().orElseThrow();
        if (status.isEmpty()
                || summaryOf(saved)
                        .filter(kept -> kept.verdict() != DiffVerdict.ERROR)
                        .isEmpty()) {
            throw Problem.temporary(job.name() + " is being watched, and has no verdict at the moment");
        }
        Run run = add();
        Path copy = states.history().file(run.id(), ".rowcall");
        try {
            PendingFile.copy(saved, copy);
            return finish(run, RunFinding.of(run.id(), summaryOf(copy).orElseThrow(), List.of()));
        } catch (Problem e) {
            return finish(run, RunFinding.failure(Problem.describe(e)));
        }
    }

    private static Optional<Summary> summaryOf(Path file) {
        try (Result result = Files.exists(file) ? Result.open(file) : null) {
            return Optional.ofNullable(result).map(Internals::summary);
        }
    }

    private Run add() {
        return states.history().add(job.id(), Run.Kind.VALIDATION, false, Run.State.RUNNING, "", now());
    }

    private Run finish(Run run, RunFinding finding) {
        Run ended = run.ended(Run.State.FINISHED, finding.verdict(), finding.headline(), 0);
        states.finish(ended, finding, now(), true);
        recorded = finding.verdict();
        return ended;
    }

    /** Empty while it is starting, or cannot. */
    public Optional<WatchNews.Status> status() {
        return status;
    }

    public List<String> troubles() {
        return Stream.concat(
                        failure.stream(),
                        status.stream().flatMap(now -> now.troubles().stream()).map(OptionNames::asLabels))
                .toList();
    }

    public List<WatchNews.Baseline> baselines() {
        return List.copyOf(baselines.values());
    }

    /** The newest first. */
    public List<Line> latest() {
        return List.copyOf(latest);
    }

    void stop() {
        stop.cancel();
    }

    void await() {
        Parallel.join(thread);
    }
}
