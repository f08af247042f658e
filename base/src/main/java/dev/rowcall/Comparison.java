package dev.rowcall;

import dev.rowcall.internal.base.Cancellation;
import dev.rowcall.internal.base.Side;
import dev.rowcall.internal.base.Sides;
import dev.rowcall.internal.diff.DiffJob;
import dev.rowcall.internal.diff.spec.DiffSpec;
import dev.rowcall.internal.diff.spec.Endpoint;
import dev.rowcall.internal.option.DiffOptions;
import dev.rowcall.internal.option.Option;
import dev.rowcall.internal.option.Options;
import dev.rowcall.internal.report.ResultView;
import dev.rowcall.internal.report.files.ReportFiles;
import dev.rowcall.internal.result.Summary;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * What to compare, and how.
 *
 * <pre>{@code
 * try (Result result = Comparison.of(Place.of("orders.csv"), Place.of(dataSource)).key("id").run()) {
 *     System.out.println(result.verdict());
 * }
 * }</pre>
 */
public final class Comparison implements Job<Result> {
    private final Sides<Endpoint> endpoints;
    private final Options options;
    private final Supplier<DiffSpec> spec;
    private final Kept kept;

    /** What becomes of the rows. With neither a file nor a report that needs them, they are kept only if wanted. */
    private record Kept(Optional<Path> file, List<Path> reports, boolean rowsWanted) {}

    private Comparison(Sides<Endpoint> endpoints, Options options, Supplier<DiffSpec> spec, Kept kept) {
        this.endpoints = endpoints;
        this.options = options;
        this.spec = spec;
        this.kept = kept;
    }

    /** Compares every table of the source with its namesake in the target. */
    public static Comparison of(Place source, Place target) {
        return of(new Sides<>(source, target).map(Place::endpoint), DiffSpec.of(Options.NONE));
    }

    static Comparison of(Sides<Endpoint> endpoints, DiffSpec spec) {
        return new Comparison(endpoints, spec.common(), () -> spec, new Kept(Optional.empty(), List.of(), true));
    }

    /** Adds a table, a glob, or {@code SOURCE_NAME=TARGET_NAME} to those that are compared. */
    public Comparison table(String name) {
        return with(DiffOptions.TABLE, name);
    }

    /** Adds columns to the key. */
    public Comparison key(String... columns) {
        return with(DiffOptions.KEY, JavaOptions.list(columns));
    }

    /** Leaves columns out of the comparison. */
    public Comparison exclude(String... columns) {
        return with(DiffOptions.EXCLUDE, JavaOptions.list(columns));
    }

    /** Pairs two columns whose names differ. */
    public Comparison map(String sourceColumn, String targetColumn) {
        return with(DiffOptions.MAP, sourceColumn + "=" + targetColumn);
    }

    /** Compares only the rows that meet a condition, in each side's SQL. */
    public Comparison where(String condition) {
        return with(DiffOptions.WHERE, condition);
    }

    /** Accepts differences up to this much in a column of numbers. */
    public Comparison tolerance(String column, BigDecimal amount) {
        return with(DiffOptions.TOLERANCE, column + "=" + amount.toPlainString());
    }

    public Comparison ignoreCase() {
        return with(DiffOptions.IGNORE_CASE, "true");
    }

    public Comparison trim() {
        return with(DiffOptions.TRIM, "true");
    }

    /** The zone of times that carry none. */
    public Comparison timeZone(ZoneId zone) {
        return with(DiffOptions.TIME_ZONE, zone.getId());
    }

    /** Rows of these classes do not spoil the verdict. */
    public Comparison allow(RowClass... classes) {
        return with(DiffOptions.ALLOW, JavaOptions.list(classes));
    }

    /** Also compares types, defaults, keys, checks, indexes and sequences. */
    public Comparison structure() {
        return option(DiffOptions.STRUCTURE.name(), "true");
    }

    /** Compares the structure, and no rows. */
    public Comparison structureOnly() {
        return option(DiffOptions.STRUCTURE_ONLY.name(), "true");
    }

    /** Compares the tables of these two schemas, paired by their bare names. */
    public Comparison schemas(String source, String target) {
        return with(DiffOptions.SCHEMA.on(Side.SOURCE), source).with(DiffOptions.SCHEMA.on(Side.TARGET), target);
    }

    /** Leaves out the tables that only one side has. */
    public Comparison commonTables() {
        return with(DiffOptions.COMMON_TABLES, "true");
    }

    /** Counts the rows that share a key as one, with these columns added up. */
    public Comparison sum(String... columns) {
        return with(DiffOptions.SUM, JavaOptions.list(columns));
    }

    /** Pairs rows that have no partner by these columns, within their tolerances. */
    public Comparison pairBy(String... columns) {
        return with(DiffOptions.PAIR_BY, JavaOptions.list(columns));
    }

    /** Reads the source's key through a mappings file of a {@link ReferenceCheck}. */
    public Comparison keyMappings(Path file) {
        return with(DiffOptions.KEY_MAPPINGS, file.toString());
    }

    /** Reads the differing keys again after a wait. */
    public Comparison recheckAfter(Duration wait) {
        return with(DiffOptions.RECHECK_AFTER, wait.toMillis() + "ms");
    }

    /** Goes on with the unfinished result at {@link #output}. With none there, it starts. */
    public Comparison resume() {
        return with(DiffOptions.RESUME, "true");
    }

    /** Reads at most so many rows a second from each side. */
    public Comparison maxRate(int rows) {
        return with(DiffOptions.MAX_RATE, Integer.toString(rows));
    }

    /** Reads in ranges of keys, so that no statement or transaction takes longer. */
    public Comparison chunkTime(Duration longest) {
        return with(DiffOptions.CHUNK_TIME, longest.toMillis() + "ms");
    }

    /** Pauses while a server has more than so many other active sessions. */
    public Comparison maxLoad(int sessions) {
        return with(DiffOptions.MAX_LOAD, Integer.toString(sessions));
    }

    /** Gives any option of {@code rowcall diff} that describes the comparison, as in {@code option("tolerance", "1%")}.
     *
     * @throws IllegalArgumentException if there is no such option
     */
    public Comparison option(String name, String value) {
        return with(JavaOptions.with(options, DiffOptions.all(), name, value));
    }

    /** Keeps the result in a file, as {@code rowcall diff -o} does. */
    public Comparison output(Path resultFile) {
        return new Comparison(endpoints, options, spec, new Kept(Optional.of(resultFile), kept.reports(), true));
    }

    /** Adds a report, in the format that its name ends in. If the comparison cannot start, the report says so. */
    public Comparison report(Path file) {
        List<Path> reports = Stream.concat(kept.reports().stream(), Stream.of(file))
                .distinct()
                .toList();
        return new Comparison(endpoints, options, spec, new Kept(kept.file(), reports, kept.rowsWanted()));
    }

    /** Keeps no rows unless a file needs them, which is quicker where many differ. */
    public Comparison countsOnly() {
        return new Comparison(endpoints, options, spec, new Kept(kept.file(), kept.reports(), false));
    }

    /** Keeps this comparison of two live databases up to date. Its {@link #output} keeps the open differences. */
    public Watch watch() {
        if (!kept.reports().isEmpty()) {
            throw new IllegalStateException("A watch writes no reports. Write them from its output, with Result.open");
        }
        return new Watch(endpoints, options, kept.file(), event -> {});
    }

    /** Unless a file was named for them, the rows stay in a temporary one until the result is closed. */
    @Override
    public Result run() {
        return run(new Monitor());
    }

    /** Short for {@code output(resultFile).run()}. */
    public Result run(Path resultFile) {
        return output(resultFile).run();
    }

    /** A pair of tables that fails has the verdict {@code ERROR}, and the others go on. */
    @Override
    public Result run(Monitor monitor) {
        return monitor.watch(Comparison.class, () -> {
            DiffJob job = job(monitor.cancellation());
            List<Path> inputs = Stream.of(
                            endpoints.source().files(options),
                            endpoints.target().files(options),
                            spec.get().mappingFiles(),
                            kept.file().stream().toList())
                    .flatMap(List::stream)
                    .toList();
            try (ReportFiles reports = new ReportFiles(kept.reports(), inputs)) {
                Optional<Path> file = kept.file()
                        .or(() -> kept.rowsWanted() || reports.needRows()
                                ? Optional.of(job.temporaryResult())
                                : Optional.empty());
                Summary summary = summary(job, file, reports, monitor);
                return new Result(summary, job.rows(), job.resources(), null).after(reports);
            } catch (RuntimeException | Error e) {
                job.close();
                throw e;
            }
        });
    }

    /** Left as they were, the reports of an earlier run would lie. */
    private Summary summary(DiffJob job, Optional<Path> file, ReportFiles reports, Monitor monitor) {
        Instant started = Instant.now();
        try {
            return job.run(file, monitor.progress(), monitor::tellFailure);
        } catch (RuntimeException | Error e) {
            if (!monitor.cancellation().isCancelled()) {
                reports.write(ResultView.ofFailure(endpoints.map(Endpoint::label), started, e));
            }
            throw e;
        }
    }

    DiffJob job(Cancellation cancellation) {
        return new DiffJob(endpoints, spec.get(), cancellation);
    }

    private Comparison with(Option option, String value) {
        return with(options.with(option, value));
    }

    /** Some options go only together, so they are checked when the job starts. */
    private Comparison with(Options others) {
        return new Comparison(endpoints, others, () -> DiffSpec.of(others), kept);
    }
}
