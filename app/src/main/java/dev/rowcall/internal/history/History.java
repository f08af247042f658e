package dev.rowcall.internal.history;

import dev.rowcall.internal.base.Problem;
import dev.rowcall.internal.base.Scratch;
import dev.rowcall.internal.match.Subject;
import dev.rowcall.internal.result.SummaryJson;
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
import java.util.stream.IntStream;
import org.apache.commons.io.file.PathUtils;

/** All that the server remembers: a row and a result file for each run, reviews of mappings, and alerts not yet sent. */
public final class History implements AutoCloseable {
    private static final List<String> ENDINGS = List.of(".rowcall", ".json", ".html");

    private final Path results;
    private final Store store;

    /** One pair in one run. */
    public record Point(long run, String pair, String verdict, long differences) {}

    /** An alert that is still to be sent to the channel at this position in the project. */
    public record Alert(long run, int channel, int attempts) {}

    /** What a job keeps beyond its runs, and so beyond their retention. */
    public enum Fact {
        COVERED_UNTIL,
        LAST_VERDICT,
        LAST_DUE,
        STRENGTH
    }

    /** Marks the runs that a dead server left, and removes what they had written. */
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
        store.query(
                        "UPDATE runs SET state = 'INTERRUPTED', headline = 'The server stopped during this run' WHERE state = 'RUNNING' RETURNING id",
                        row -> row.getLong(1))
                .forEach(this::removeFiles);
    }

    /** Takes an ending such as {@code .rowcall}. */
    public Path file(long run, String ending) {
        return results.resolve(run + ending);
    }

    public Run add(String job, Run.Kind kind, boolean scheduled, Run.State state, String headline, Instant now) {
        return store.query(
                        "INSERT INTO runs VALUES (NULL, ?, ?, ?, ?, '', ?, ?, 0) RETURNING *",
                        History::run,
                        job,
                        kind.name(),
                        scheduled,
                        state.name(),
                        headline,
                        now.truncatedTo(ChronoUnit.SECONDS).toString())
                .get(0);
    }

    /** The run's end, its facts and its alerts are kept together or not at all. */
    public void end(Run run, List<Point> pairs, Map<Fact, String> facts, int alertChannels) {
        store.transaction(() -> {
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
                    pair.differences()));
            facts.forEach((fact, value) -> remember(run.job(), fact, value));
            IntStream.range(0, alertChannels)
                    .forEach(channel -> store.update("INSERT INTO alerts VALUES (?, ?, 0, 0)", run.id(), channel));
        });
    }

    public Optional<Run> run(long id) {
        return store.query("SELECT * FROM runs WHERE id = ?", History::run, id).stream()
                .findFirst();
    }

    /** The latest first; of every job if none is named. */
    public List<Run> runs(Optional<String> job, int limit) {
        return store.query(
                "SELECT * FROM runs WHERE ?1 = '' OR job = ?1 ORDER BY id DESC LIMIT ?2",
                History::run,
                job.orElse(""),
                limit);
    }

    /** The job's last finished run before this one. */
    public Optional<Run> finishedBefore(String job, long id) {
        return store
                .query(
                        "SELECT * FROM runs WHERE job = ? AND id < ? AND state = 'FINISHED' ORDER BY id DESC LIMIT 1",
                        History::run,
                        job,
                        id)
                .stream()
                .findFirst();
    }

    /** Each pair's last points, the oldest first. */
    public Map<String, List<Point>> trends(String job, int runs) {
        return store
                .query(
                        "SELECT * FROM pairs WHERE run IN (SELECT id FROM runs WHERE job = ? AND state = 'FINISHED' ORDER BY id DESC LIMIT ?) ORDER BY run",
                        row -> new Point(row.getLong(1), row.getString(2), row.getString(3), row.getLong(4)),
                        job,
                        runs)
                .stream()
                .collect(Collectors.groupingBy(Point::pair, TreeMap::new, Collectors.toList()));
    }

    public Optional<String> recall(String job, Fact fact) {
        return store
                .query("SELECT value FROM memory WHERE job = ? AND name = ?", row -> row.getString(1), job, fact.name())
                .stream()
                .findFirst();
    }

    public void remember(String job, Fact fact, String value) {
        store.update("INSERT OR REPLACE INTO memory VALUES (?, ?, ?)", job, fact.name(), value);
    }

    public Map<Subject, String> approvals(String job) {
        return store
                .query(
                        "SELECT subject, match FROM approvals WHERE job = ?",
                        row -> Map.entry(SummaryJson.parse(row.getString(1), Subject.class), row.getString(2)),
                        job)
                .stream()
                .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue));
    }

    /** With no match, the approval is taken back. */
    public void approve(String job, Subject subject, Optional<String> match) {
        String key = SummaryJson.compact(subject);
        match.ifPresentOrElse(
                text -> store.update("INSERT OR REPLACE INTO approvals VALUES (?, ?, ?)", job, key, text),
                () -> store.update("DELETE FROM approvals WHERE job = ? AND subject = ?", job, key));
    }

    public List<Alert> dueAlerts(Instant now) {
        return store.query(
                "SELECT * FROM alerts WHERE due <= ? ORDER BY run",
                row -> new Alert(row.getLong(1), row.getInt(2), row.getInt(3)),
                now.getEpochSecond());
    }

    /** With no time to try again, the alert is done with. */
    public void attempted(Alert alert, Optional<Instant> again) {
        again.ifPresentOrElse(
                due -> store.update(
                        "UPDATE alerts SET attempts = attempts + 1, due = ? WHERE run = ? AND channel = ?",
                        due.getEpochSecond(),
                        alert.run(),
                        alert.channel()),
                () -> store.update("DELETE FROM alerts WHERE run = ? AND channel = ?", alert.run(), alert.channel()));
    }

    /** Each job's last finished run stays, however old, and so does any that is going. */
    public void prune(int runsPerJob, Instant oldest) {
        store.query("""
                DELETE FROM runs WHERE state <> 'RUNNING'
                    AND id NOT IN (SELECT max(id) FROM runs WHERE state = 'FINISHED' GROUP BY job)
                    AND (started < ? OR id IN (SELECT id FROM (SELECT id, rank() OVER (PARTITION BY job ORDER BY id DESC) AS age FROM runs) WHERE age > ?))
                RETURNING id""", row -> row.getLong(1), oldest.toString(), runsPerJob).forEach(this::removeFiles);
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

    private static Run run(ResultSet row) throws SQLException {
        return new Run(
                row.getLong(1),
                row.getString(2),
                Run.Kind.valueOf(row.getString(3)),
                row.getBoolean(4),
                Run.State.valueOf(row.getString(5)),
                row.getString(6),
                row.getString(7),
                row.getString(8),
                row.getDouble(9));
    }

    @Override
    public void close() {
        store.close();
    }
}
