package dev.rowcall.internal.compare;

import dev.rowcall.internal.base.Cancellation;
import dev.rowcall.internal.base.Parallel;
import dev.rowcall.internal.base.Problem;
import dev.rowcall.internal.base.Resources;
import dev.rowcall.internal.base.Scratch;
import dev.rowcall.internal.base.Sides;
import dev.rowcall.internal.option.DiffOptions;
import dev.rowcall.internal.option.Options;
import dev.rowcall.internal.result.ResultWriter;
import dev.rowcall.internal.result.Summary;
import dev.rowcall.internal.screen.Cluster;
import dev.rowcall.internal.source.Places;
import dev.rowcall.internal.source.Source;
import dev.rowcall.internal.source.TableName;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import java.util.function.Function;

/** One comparison from start to end: it opens both places, and leaves nothing behind but the result file. */
public final class DiffJob implements AutoCloseable {
    private final Sides<Endpoint> endpoints;
    private final Scope scope;
    private final Tuning tuning;
    private final List<Settings> groups;
    private final Resources resources;
    private final Progress progress = new Progress();

    public DiffJob(Sides<Endpoint> endpoints, Options options, Tuning tuning, Cancellation cancellation) {
        this(endpoints, Scope.of(options), tuning, cancellation);
    }

    public DiffJob(Sides<Endpoint> endpoints, Scope scope, Tuning tuning, Cancellation cancellation) {
        // An age such as 2h must mean one time for every table.
        Clock now = Clock.fixed(Instant.now(), ZoneOffset.UTC);
        this.endpoints = endpoints;
        this.scope = scope;
        this.tuning = tuning;
        this.groups = scope.groups().stream()
                .map(options -> Settings.of(options, now, tuning))
                .toList();
        this.resources = Settings.resources(scope.common(), Scratch.temporary(), cancellation);
    }

    public Progress progress() {
        return progress;
    }

    public Resources resources() {
        return resources;
    }

    /** A place for a result that is needed only until this job is closed. */
    public Path temporaryResult() {
        return resources.scratch().newPath(".rowcall");
    }

    public Plan plan() {
        return plan(false);
    }

    /** For a form in which tables can still be paired, it may hold no pair. */
    public Plan plan(boolean mayBeEmpty) {
        return withSources(diff -> diff.plan(mayBeEmpty));
    }

    /** What {@code --table} can name. A side that is a query has only that. */
    public Sides<List<String>> tableNames() {
        return withSources(diff -> Sides.of(side -> groups.get(0).query(side).isPresent()
                ? List.of("query")
                : diff.sources().get(side).tables().stream()
                        .filter(TableName::listed)
                        .map(TableName::label)
                        .toList()));
    }

    /** A result in which no pair was compared is not written, so that it cannot replace an earlier one. */
    public Summary run(Optional<Path> output, Consumer<RuntimeException> onPairFailure) {
        return withSources(diff -> {
            output.ifPresent(file -> checkReplaceable(file, diff.sources()));
            try (ResultWriter writer =
                    output.map(file -> new ResultWriter(file, resources)).orElse(null)) {
                Summary summary = diff.run(Optional.ofNullable(writer), progress, onPairFailure);
                if (writer != null && summary.comparedAnything()) {
                    writer.commit(summary);
                }
                return summary;
            }
        });
    }

    private static void checkReplaceable(Path output, Sides<Source> sources) {
        boolean isSide = sources.either(source -> source.origin()
                .address()
                .equals(output.toAbsolutePath().normalize().toString()));
        if (isSide
                || (Files.exists(output)
                        && !output.toString().toLowerCase(Locale.ROOT).endsWith(".rowcall"))) {
            throw new Problem("Will not replace " + output + " with a result. Choose a name that ends in .rowcall");
        }
    }

    private <T> T withSources(Function<Diff, T> work) {
        List<Source> opened = new CopyOnWriteArrayList<>();
        try (Cluster cluster = scope.common()
                .one(DiffOptions.SPARK)
                .map(master -> Cluster.at(master, tuning.partBytes(), resources))
                .orElse(null)) {
            Sides<Source> sources = Parallel.onBothSides(
                    side -> {
                        Source source = endpoints
                                .get(side)
                                .open(side, scope.common(), resources, cluster == null ? Places::open : cluster::open);
                        opened.add(source);
                        return source;
                    },
                    () -> {});
            return work.apply(new Diff(sources, scope, groups, resources));
        } finally {
            opened.forEach(Source::close);
        }
    }

    @Override
    public void close() {
        resources.scratch().close();
    }
}
