package dev.rowcall.internal.diff;

import dev.rowcall.internal.base.Cancellation;
import dev.rowcall.internal.base.LockWaits;
import dev.rowcall.internal.base.Parallel;
import dev.rowcall.internal.base.Problem;
import dev.rowcall.internal.base.Progress;
import dev.rowcall.internal.base.Resources;
import dev.rowcall.internal.base.Scratch;
import dev.rowcall.internal.base.Sides;
import dev.rowcall.internal.catalog.Table;
import dev.rowcall.internal.catalog.TableName;
import dev.rowcall.internal.diff.resume.KeptWork;
import dev.rowcall.internal.diff.resume.UnfinishedResult;
import dev.rowcall.internal.diff.setup.Preparation;
import dev.rowcall.internal.diff.spec.DiffSpec;
import dev.rowcall.internal.diff.spec.Endpoint;
import dev.rowcall.internal.result.Remark;
import dev.rowcall.internal.result.ResultWriter;
import dev.rowcall.internal.result.Summary;
import dev.rowcall.internal.screen.Cluster;
import dev.rowcall.internal.source.Engines;
import dev.rowcall.internal.source.Source;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import java.util.function.Function;

/** One comparison from start to end: it opens both places, and leaves nothing behind but the result file or its unfinished work. */
public final class DiffJob implements AutoCloseable {
    private final Sides<Endpoint> endpoints;
    private final DiffSpec spec;
    private final Resources resources;
    private Optional<Path> temporary = Optional.empty();
    private Optional<Path> rows = Optional.empty();

    public DiffJob(Sides<Endpoint> endpoints, DiffSpec spec, Cancellation cancellation) {
        this.endpoints = endpoints;
        this.spec = spec;
        this.resources = spec.budget().resources(Scratch.temporary(), cancellation);
    }

    public Resources resources() {
        return resources;
    }

    /** A place for a result that is needed only until this job is closed. */
    public Path temporaryResult() {
        temporary = Optional.of(resources.scratch().newPath(".rowcall"));
        return temporary.get();
    }

    /** The file that has the rows of the last run, if they were kept. */
    public Optional<Path> rows() {
        return rows;
    }

    /** For a form in which tables can still be paired, it may hold no pair. */
    public DiffPlan plan(boolean mayBeEmpty) {
        return withSources(diff -> diff.plan(mayBeEmpty));
    }

    /** What {@code --table} can name on a side. A {@code single} one is a table in itself, as a CSV file or a query is. */
    public record TableList(boolean single, List<String> names) {}

    public Sides<TableList> tableNames() {
        return withSources(diff ->
                Sides.of(side -> spec.groups().get(0).query(side).isPresent()
                        ? new TableList(true, List.of("query"))
                        : new TableList(
                                diff.sources().get(side).origin().singleTable(),
                                diff.sources().get(side).tables().stream()
                                        .filter(TableName::listed)
                                        .map(TableName::label)
                                        .toList())));
    }

    /** The tables of its first pair. */
    public Sides<Table> firstTables() {
        return withSources(diff -> new LockWaits(resources.cancellation())
                .await(() ->
                        Preparation.firstTables(diff.sources(), spec.groups().get(0))));
    }

    /** A result in which no pair was compared is not written, so that it cannot replace an earlier one. */
    public Summary run(Optional<Path> output, Progress progress, Consumer<RuntimeException> onPairFailure) {
        boolean lasting =
                output.isPresent() && !output.equals(temporary) && spec.pace().keepsWork();
        if (spec.pace().resumes() && !lasting) {
            throw Problem.usage(
                    "--resume needs a result file, beside which the finished work is kept. Name one with --output");
        }
        return withOpen(sources -> {
            output.ifPresent(file -> checkReplaceable(file, sources));
            return lasting
                    ? runKeepingWork(output.get(), sources, progress, onPairFailure)
                    : runOnce(output, sources, progress, onPairFailure);
        });
    }

    private Summary runOnce(
            Optional<Path> output, Sides<Source> sources, Progress progress, Consumer<RuntimeException> onPairFailure) {
        try (ResultWriter writer =
                output.map(file -> new ResultWriter(file, resources)).orElse(null)) {
            Instant now = Instant.now();
            Summary summary = startingAt(now, sources)
                    .run(
                            Optional.ofNullable(writer),
                            KeptWork.forOneRun(resources.scratch()),
                            now,
                            progress,
                            onPairFailure);
            if (writer != null && summary.comparedAnything()) {
                writer.commit(summary);
                rows = output;
            }
            return summary;
        }
    }

    /** A run that lost a server is unfinished, and replaces no earlier result either. */
    private Summary runKeepingWork(
            Path output, Sides<Source> sources, Progress progress, Consumer<RuntimeException> onPairFailure) {
        try (UnfinishedResult work = new UnfinishedResult(output, sources, spec, resources)) {
            Summary summary = startingAt(work.started(), sources)
                    .run(Optional.of(work.writer()), work, work.started(), progress, onPairFailure);
            if (work.holdsWork() && (summary.wasInterrupted() || !summary.comparedAnything())) {
                summary = summary.with(
                        Remark.Code.UNFINISHED.saying(
                                output
                                        + " was not written, since the run is unfinished. With --resume, the same comparison does only the rest"));
                rows = summary.comparedAnything() ? Optional.of(work.suspend(summary)) : Optional.empty();
            } else if (summary.comparedAnything()) {
                work.commit(summary);
                rows = Optional.of(output);
            }
            return summary;
        }
    }

    private OpenDiff startingAt(Instant now, Sides<Source> sources) {
        return new OpenDiff(sources, spec.startingAt(now), resources);
    }

    private static void checkReplaceable(Path output, Sides<Source> sources) {
        boolean isSide = sources.either(source -> source.origin()
                .address()
                .equals(output.toAbsolutePath().normalize().toString()));
        if (isSide
                || (Files.exists(output)
                        && !output.toString().toLowerCase(Locale.ROOT).endsWith(".rowcall"))) {
            throw Problem.usage("Will not replace " + output + " with a result. Choose a name that ends in .rowcall");
        }
    }

    private <T> T withSources(Function<OpenDiff, T> work) {
        return withOpen(sources -> work.apply(startingAt(Instant.now(), sources)));
    }

    private <T> T withOpen(Function<Sides<Source>, T> work) {
        List<Source> opened = new CopyOnWriteArrayList<>();
        try (Cluster cluster = spec.spark()
                .map(master -> Cluster.at(master, spec.groups().get(0).tuning().partBytes(), resources))
                .orElse(null)) {
            Sides<Source> sources = Parallel.onBothSides(
                    side -> {
                        Source source = endpoints
                                .get(side)
                                .open(side, spec.common(), resources, cluster == null ? Engines::open : cluster::open);
                        opened.add(source);
                        return source;
                    },
                    () -> {});
            return work.apply(sources);
        } finally {
            opened.forEach(Source::close);
        }
    }

    @Override
    public void close() {
        resources.scratch().close();
    }
}
