package dev.rowcall.internal.repair.apply;

import dev.rowcall.internal.base.Cancellation;
import dev.rowcall.internal.base.Jdbc;
import dev.rowcall.internal.base.Parallel;
import dev.rowcall.internal.base.Problem;
import dev.rowcall.internal.base.StatementLog;
import dev.rowcall.internal.embedded.Embedded;
import dev.rowcall.internal.repair.model.Alterations;
import dev.rowcall.internal.repair.model.Obstacles;
import dev.rowcall.internal.repair.model.RepairedDatabase;
import dev.rowcall.internal.repair.sql.StageLoading;
import dev.rowcall.internal.repair.sql.StatementSink;
import dev.rowcall.internal.source.repair.StagedRepairs;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.regex.Pattern;

/** Runs statements on a connection of its own. The database works on one while the next is being composed. */
public final class Applier implements StatementSink, AutoCloseable {

    private static final Pattern CHANGE = Pattern.compile("(INSERT|UPDATE|DELETE) ");

    private final RepairedDatabase destination;
    private final Cancellation cancellation;
    private final Runnable beforeCommit;
    private final Connection connection;
    private final ExecutorService runner = Executors.newSingleThreadExecutor();
    private final AtomicInteger altered = new AtomicInteger();
    private volatile boolean changing;
    private volatile boolean committed;
    private CompletableFuture<Void> running = CompletableFuture.completedFuture(null);

    public Applier(RepairedDatabase destination, Cancellation cancellation, Runnable beforeCommit) {
        this.destination = destination;
        this.cancellation = cancellation;
        this.beforeCommit = beforeCommit;
        try {
            this.connection = destination.target().connect();
            destination.sql().prepare(connection);
        } catch (SQLException e) {
            throw Problem.of(
                    "Cannot connect to " + destination.source().origin().label(), e);
        }
    }

    @Override
    public void run(String statement) {
        submit(unused -> {
            changing |= CHANGE.matcher(statement).lookingAt();
            execute(statement, cancellation);
        });
    }

    @Override
    public StageLoading loading(StagedRepairs sql) {
        return sql.bulkLoad()
                .<StageLoading>map(engine -> new StageLoading.Bulk(engine, this::submit))
                .orElse(StatementSink.super.loading(sql));
    }

    void submit(Task task) {
        await();
        running = CompletableFuture.runAsync(
                () -> {
                    try {
                        task.run(connection);
                    } catch (SQLException e) {
                        throw failure(e);
                    }
                },
                runner);
    }

    /** The message is read first, since the error that a script stops with would bury it in the engine's words. */
    @Override
    public void stopIf(String problemQuery, String allProblemsQuery, List<String> statements) {
        onConnection(unused -> {
            Optional<String> first = execute(problemQuery, cancellation);
            if (first.isPresent()) {
                List<String> all = Jdbc.withResult(
                        connection, allProblemsQuery, rows -> Jdbc.mapAll(rows, row -> row.getString(1)));
                throw Problem.data((all.size() > 1 ? Obstacles.list(all) : first.get()) + ". " + outcome());
            }
        });
        statements.forEach(this::run);
    }

    @Override
    public void check(String problemQuery, List<String> statements) {
        stopIf(problemQuery, problemQuery, List.of());
    }

    @Override
    public boolean runs() {
        return true;
    }

    @Override
    public void onConnection(Task task) {
        submit(task);
        await();
    }

    @Override
    public String outcome() {
        if (committed || altered.get() > 0) {
            return (committed ? "The rows were repaired, with " : "No row was changed, but the target keeps ")
                    + Alterations.words(altered.get()) + ". Compare again";
        }
        return destination.isAtomic() || !changing
                ? "Nothing was changed"
                : "Part of the repair may have been made; compare again";
    }

    /** From here on it is too late to cancel. */
    @Override
    public void commit(List<String> statements) {
        await();
        cancellation.check();
        beforeCommit.run();
        int done = 0;
        try {
            for (; done < statements.size(); done++) {
                execute(statements.get(done), new Cancellation());
            }
        } catch (SQLException e) {
            if (statements.subList(0, done).stream().anyMatch(destination.sql()::commits)) {
                throw Problem.restating(
                        Problem.of("The repair was committed, but a step after that failed", e)
                                        .getMessage() + ". Still to run: "
                                + String.join("; ", statements.subList(done, statements.size())),
                        e);
            }
            if (isLost()) {
                throw Problem.temporary(
                        Problem.of("The connection was lost during the commit", e)
                                        .getMessage()
                                + ". Either all or none of the repair was made; compare again to see which",
                        e);
            }
            throw failure(e);
        }
        committed = true;
    }

    @Override
    public void alter(String statement) {
        onConnection(unused -> {
            execute(statement, cancellation);
            altered.incrementAndGet();
        });
    }

    /** Says what stands, where a failure's own words do not. */
    public Problem explain(Problem failure) {
        boolean said =
                (!committed && altered.get() == 0) || Problem.describe(failure).contains(outcome());
        return said ? failure : Problem.restating(Problem.describe(failure) + ". " + outcome(), failure);
    }

    private boolean isLost() {
        try {
            return !connection.isValid(10);
        } catch (SQLException e) {
            return true;
        }
    }

    /** Returns the first value that the statement gives. */
    private Optional<String> execute(String sql, Cancellation stopper) throws SQLException {
        try (Statement statement = connection.createStatement();
                Cancellation.Hook unused = stopper.onCancel(() -> Embedded.cancel(statement))) {
            statement.setEscapeProcessing(false);
            if (!StatementLog.timedCall(sql, () -> statement.execute(sql))) {
                return Optional.empty();
            }
            try (ResultSet rows = statement.getResultSet()) {
                return Optional.ofNullable(rows.next() ? rows.getString(1) : null);
            }
        }
    }

    private Problem failure(SQLException cause) {
        String advice = destination.sql().advice(cause).map(text -> text + ". ").orElse("");
        return Problem.restating(
                Problem.of("The repair failed", cause).getMessage() + ". " + advice + outcome(), cause);
    }

    private void await() {
        Parallel.await(running);
    }

    /** Some drivers commit what is still open when they close. */
    @Override
    public void close() {
        running.exceptionally(reportedOrSuperseded -> null).join();
        runner.shutdown();
        try (connection) {
            if (!connection.getAutoCommit()) {
                connection.rollback();
            }
        } catch (SQLException ignored) {
            // The commit has been made or never will be, and that is what the user is told.
        }
    }
}
