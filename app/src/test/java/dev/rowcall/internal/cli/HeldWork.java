package dev.rowcall.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowcall.internal.base.Jdbc;
import dev.rowcall.testkit.Database;
import dev.rowcall.testkit.LoopbackProxy;
import dev.rowcall.testkit.Patience;
import dev.rowcall.testkit.PostgresServer;
import dev.rowcall.testkit.Server;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A command at work on a database, through a proxy, and held up halfway by a lock until the test lets it go on. */
final class HeldWork implements AutoCloseable {
    private static final String EARLIER = "an earlier result";

    /** Each writes one file. */
    enum Job {
        DIFF("out.rowcall"),
        SYNC("undo.sql"),
        RUN("out.html");

        final String output;

        Job(String output) {
            this.output = output;
        }
    }

    final Database database;
    final LoopbackProxy proxy;
    final Launched command;
    private final Job job;
    private final Path folder;
    private final boolean postgres;
    private final String[] words;
    private final Connection holder;
    private final Set<Path> filesBefore;

    /** With {@code early}, a repair is held before it has written anything. */
    HeldWork(Job job, Server server, Path folder, boolean early) throws Exception {
        this.job = job;
        this.folder = folder;
        this.postgres = server instanceof PostgresServer;
        this.database = server.createDatabase(
                "CREATE TABLE source_t (id int PRIMARY KEY, v int)",
                "INSERT INTO source_t SELECT seq, seq FROM "
                        + (postgres ? "generate_series(1, 3000) seq" : "seq_1_to_3000"),
                "CREATE TABLE t (id int PRIMARY KEY, v int)",
                "INSERT INTO t SELECT id, 0 FROM source_t",
                "CREATE VIEW held AS SELECT id, CASE WHEN id = 1500 THEN "
                        + (postgres ? "length(pg_advisory_xact_lock_shared(1)::text)" : "get_lock(database(), 600)")
                        + " ELSE v END AS v FROM t");
        this.proxy = LoopbackProxy.to(server.port());
        this.words = prepare(database.url(proxy.port()) + "?stallSeconds=1");
        Files.writeString(folder.resolve(job.output), EARLIER);
        this.holder = database.connect();
        holder.setAutoCommit(false);
        Jdbc.execute(
                holder,
                job != Job.SYNC
                        ? postgres ? "SELECT pg_advisory_lock(1)" : "SELECT get_lock(database(), 0)"
                        : early ? "LOCK TABLE t" : "UPDATE t SET v = 0 WHERE id = 1500");
        this.filesBefore = files();
        this.command = launch();
        Patience.until(() -> !command.process().isAlive() || isWaitingForTheLock());
        assertThat(command.process().isAlive()).as(command.printed()).isTrue();
    }

    private String[] prepare(String url) {
        Cli cli = new Cli(folder);
        return switch (job) {
            case DIFF ->
                new String[] {
                    "diff",
                    database.url(),
                    url,
                    "--table",
                    "source_t=held",
                    "--method",
                    "full",
                    "--retry-for",
                    "0s",
                    "-o",
                    job.output
                };
            case SYNC -> {
                assertThat(cli.run("diff", database.url(), url, "--table", "source_t=t", "-o", "in.rowcall")
                                .status())
                        .isEqualTo(1);
                yield new String[] {"sync", "in.rowcall", "--apply", "--yes", "--undo", job.output};
            }
            case RUN -> {
                cli.write("checks.yaml", """
                    Data sources:
                    - {Name: db, Url: '%s'}
                    Tests:
                    - Name: same
                      First data source: db
                      First query: SELECT * FROM source_t
                      Second data source: db
                      Second query: SELECT * FROM held
                      Expectation: sets match
                    """.formatted(url));
                yield new String[] {"run", "checks.yaml", "--report", job.output};
            }
        };
    }

    Launched launch() throws IOException {
        return Launched.in(folder, words);
    }

    private boolean isWaitingForTheLock() {
        return !database.query(
                        postgres
                                ? "SELECT 1 FROM pg_stat_activity WHERE datname = current_database() AND wait_event_type = 'Lock'"
                                : "SELECT 1 FROM information_schema.processlist WHERE db = database() AND (state = 'User lock' OR command = 'Query' AND time_ms > 500)")
                .isEmpty();
    }

    void letGoOn() throws SQLException {
        holder.close();
    }

    /** No session but the test's own is left, and the target is as it was. */
    void assertServerIsUntouched() throws InterruptedException, SQLException {
        int own = holder.isClosed() ? 1 : 2;
        Patience.until(() -> database.query(
                                postgres
                                        ? "SELECT 1 FROM pg_stat_activity WHERE datname = current_database()"
                                        : "SELECT 1 FROM information_schema.processlist WHERE db = database()")
                        .size()
                <= own);
        assertThat(database.query("SELECT id FROM t WHERE v <> 0")).isEmpty();
    }

    void assertFailedCleanly(String cause) throws Exception {
        assertThat(command.status()).as(command.printed()).isIn(2, 130);
        assertThat(command.printed())
                .containsPattern(cause)
                .doesNotContain("fault in Rowcall", "Exception in", "In sync");
        assertThat(files()).isEqualTo(filesBefore);
    }

    void assertEarlierOutputIsKept() {
        assertThat(folder.resolve(job.output)).hasContent(EARLIER);
    }

    /** Temporary ones too. */
    Set<Path> files() throws IOException {
        try (Stream<Path> all = Files.walk(folder)) {
            return all.filter(file -> !file.getFileName().toString().matches("output.*\\.txt|tmp"))
                    .collect(Collectors.toSet());
        }
    }

    @Override
    public void close() throws SQLException {
        try (proxy;
                command) {
            holder.close();
        }
    }
}
