package dev.rowcall.internal.history;

import static java.util.Objects.requireNonNullElse;

import dev.rowcall.internal.base.Problem;
import dev.rowcall.internal.base.Scratch;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.apache.commons.io.file.PathUtils;

/** All that the server remembers: a row and a result file for each run, its jobs, and alerts not yet sent. */
public final class History implements AutoCloseable {
    public static final String STOPPED = "The server stopped during this run";
    private static final List<String> ENDINGS = List.of(".rowcall", ".json", ".html");
    private static final String RUNS =
            "SELECT runs.id, job_id, name, runs.kind, scheduled, state, verdict, headline, started, seconds FROM runs JOIN jobs ON jobs.id = job_id ";

    /** For each pair the last run that compared it whole, and the last that halted. */
    private static final String LAST_COMPARED =
            "SELECT max(run) AS run, pairs.verdict, job_id, pair FROM pairs JOIN runs ON id = run WHERE pairs.verdict IN ('in_sync', 'out_of_sync', 'halted') %s GROUP BY job_id, pair, pairs.verdict = 'halted'";

    private final Path results;
    private final Store store;

    /** Removes what a dead server was writing. */
    public History(Path state) {
        this.results = state.resolve("results");
        try {
            Scratch.createPrivate(state);
            Scratch.createPrivate(results);
            this.store = new Store(state.resolve("history.sqlite"));
            try (DirectoryStream<Path> pending = Files.newDirectoryStream(results, ".rowcall-*")) {
                for (Path folder : pending) {
                    PathUtils.deleteDirectory(folder);
                }
            }
        } catch (IOException e) {
            throw Problem.of("Cannot keep the server's state in " + state, e);
        }
    }

    public JobRecords jobs() {
        return new JobRecords(store);
    }

    public AlertQueue alerts() {
        return new AlertQueue(store);
    }

    /** All that the work stores is kept together or not at all. */
    public void together(Runnable work) {
        store.transaction(work);
    }

    /** Takes an ending such as {@code .rowcall}. */
    public Path file(long run, String ending) {
        return results.resolve(run + ending);
    }

    /** Where a job's watch keeps its open differences. */
    public Path watchFile(long job) {
        return results.resolve("watch-" + job + ".rowcall");
    }

    public Run add(long job, Run.Kind kind, boolean scheduled, Run.State state, String headline, Instant now) {
        return run(store.query(
                                "INSERT INTO runs VALUES (NULL, ?, ?, ?, '', ?, ?, 0, ?) RETURNING id",
                                row -> row.getLong(1),
                                kind.name(),
                                scheduled,
                                state.name(),
                                headline,
                                now.truncatedTo(ChronoUnit.SECONDS).toString(),
                                job)
                        .get(0))
                .orElseThrow();
    }

    /** A run that did not finish keeps no result. */
    public void end(Run run, List<Point> pairs) {
        together(() -> {
            store.update(
                    "UPDATE runs SET state = ?, verdict = ?, headline = ?, seconds = ? WHERE id = ?",
                    run.state().name(),
                    run.verdict(),
                    run.headline(),
                    run.seconds(),
                    run.id());
            pairs.forEach(pair -> store.update(
                    "INSERT INTO pairs VALUES (?, ?, ?, ?)",
                    run.id(),
                    pair.pair(),
                    pair.verdict(),
                    requireNonNullElse(pair.differences(), 0L)));
        });
        if (run.state() != Run.State.FINISHED) {
            removeFiles(run.id());
        }
    }

    public Optional<Run> run(long id) {
        return runs("WHERE runs.id = ?", id).stream().findFirst();
    }

    /** The latest first. */
    public List<Run> latest(int limit) {
        return runs("ORDER BY runs.id DESC LIMIT ?", limit);
    }

    public List<Run> latest(long job, int limit) {
        return runs("WHERE job_id = ? ORDER BY runs.id DESC LIMIT ?", job, limit);
    }

    public List<Run> running() {
        return runs("WHERE state = 'RUNNING'");
    }

    public Optional<Run> lastFinished(long job) {
        return runs("WHERE job_id = ? AND state = 'FINISHED' ORDER BY runs.id DESC LIMIT 1", job).stream()
                .findFirst();
    }

    /** The results that hold each pair as it was last compared before a run, the newest first. */
    public List<Path> lastCompared(Run before) {
        return store
                .query(
                        "SELECT DISTINCT run FROM (" + LAST_COMPARED.formatted("AND job_id = ? AND run < ?")
                                + ") ORDER BY run DESC",
                        row -> file(row.getLong(1), ".rowcall"),
                        before.jobId(),
                        before.id())
                .stream()
                .filter(Files::exists)
                .toList();
    }

    /** The pairs that differed when they were last compared. */
    public List<String> openPairs(long job) {
        return store.query(
                "SELECT pair FROM (" + LAST_COMPARED.formatted("AND job_id = ?") + ") WHERE verdict = 'out_of_sync'",
                row -> row.getString(1),
                job);
    }

    /** Each pair's points in the last finished runs, the oldest first. */
    public Map<String, List<Point>> trends(long job, int runs) {
        return store
                .query(
                        "SELECT * FROM pairs WHERE run IN (SELECT id FROM runs WHERE job_id = ? AND state = 'FINISHED' ORDER BY id DESC LIMIT ?) ORDER BY run",
                        History::point,
                        job,
                        runs)
                .stream()
                .collect(Collectors.groupingBy(Point::pair, TreeMap::new, Collectors.toList()));
    }

    public List<Point> points(Run run) {
        return store.query(
                "SELECT * FROM pairs WHERE run = ? ORDER BY verdict NOT IN ('error', 'missing'), differences DESC, pair",
                History::point,
                run.id());
    }

    /** However old, these stay: a run that is going, a job's last finished run, and any that holds a pair's open differences. */
    public void prune(int runsPerJob, Instant oldest) {
        store.query("""
                WITH present AS (SELECT id FROM jobs WHERE present)
                DELETE FROM runs WHERE state <> 'RUNNING'
                  AND id NOT IN (SELECT max(id) FROM runs WHERE state = 'FINISHED' AND job_id IN present GROUP BY job_id)
                  AND (started < ? OR id IN (SELECT id FROM (SELECT id, rank() OVER (PARTITION BY job_id ORDER BY id DESC) AS age FROM runs) WHERE age > ?))
                  AND id NOT IN (SELECT run FROM (%s) WHERE verdict = 'out_of_sync' AND job_id IN present)
                RETURNING id""".formatted(LAST_COMPARED.formatted("")), row -> row.getLong(1), oldest.toString(), runsPerJob)
                .forEach(this::removeFiles);
    }

    private void removeFiles(long run) {
        try {
            for (String ending : ENDINGS) {
                Files.deleteIfExists(file(run, ending));
            }
        } catch (IOException e) {
            throw Problem.of("Cannot remove the result of run " + run, e);
        }
    }

    private List<Run> runs(String rest, Object... parameters) {
        return store.query(
                RUNS + rest,
                row -> new Run(
                        row.getLong(1),
                        row.getLong(2),
                        row.getString(3),
                        Run.Kind.valueOf(row.getString(4)),
                        row.getBoolean(5),
                        Run.State.valueOf(row.getString(6)),
                        row.getString(7),
                        row.getString(8),
                        row.getString(9),
                        row.getDouble(10)),
                parameters);
    }

    private static Point point(ResultSet row) throws SQLException {
        return Point.of(row.getLong(1), row.getString(2), row.getString(3), row.getLong(4));
    }

    @Override
    public void close() {
        store.close();
    }
}
