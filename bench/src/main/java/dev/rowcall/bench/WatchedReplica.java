package dev.rowcall.bench;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.rowcall.testkit.Database;
import dev.rowcall.testkit.PostgresServer;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A PostgreSQL table and its logical replica, watched while pgbench writes and drift is planted. */
record WatchedReplica(Workbench bench, Database source, Database target, long rows) {
    static final Duration MAX_LAG = Duration.ofSeconds(10);

    /** Five minutes for five million rows. */
    private static final double SECONDS_PER_ROW = 300 / 5e6;

    private static final int PLANTED = 10;
    private static final String FILL = """
            CREATE TABLE orders AS
            SELECT n AS id, (n %% 9973 / 100.0)::numeric(12, 2) AS amount, 'City ' || md5(n::text) AS city,
              TIMESTAMP '2020-01-01' + n * INTERVAL '7 s' AS created_at, n %% 2 = 0 AS paid, 0 AS version
            FROM generate_series(1, %d) n;
            ALTER TABLE orders ADD PRIMARY KEY (id);
            ANALYZE orders
            """;

    record Figures(
            long falseAlarms,
            double changesPerSecond,
            double longestDelay,
            long halfwayBytes,
            long lastBytes,
            long peakBytes,
            double rowsRead,
            double rowsChanged,
            double gateSeconds,
            double diffSeconds) {}

    static Figures measure(Workbench bench, Stopwatch stopwatch, long rows) {
        bench.tools().installDebian("postgresql", "initdb");
        try (PostgresServer server = PostgresServer.start(
                "shared_buffers=" + Workbench.machineMegabytes() / 8 + "MB", "autovacuum=off", "max_wal_size=8GB")) {
            Database source = server.createDatabase(FILL.formatted(rows));
            Database target = server.createDatabase(FILL.formatted(rows));
            source.execute(
                    "CREATE PUBLICATION feed FOR TABLE orders",
                    "SELECT pg_create_logical_replication_slot('feed', 'pgoutput')");
            target.execute("CREATE SUBSCRIPTION feed CONNECTION '" + source.url()
                    + "' PUBLICATION feed WITH (create_slot = false, copy_data = false)");
            return new WatchedReplica(bench, source, target, rows).run(server, stopwatch);
        } catch (IOException | InterruptedException e) {
            throw new BenchmarkFailure("The watch could not be measured", e);
        }
    }

    private Command watch(Database from, Database to, String name) {
        return Command.of(
                bench.tools().rowcall(),
                "watch",
                from.url(),
                to.url(),
                "--max-lag",
                MAX_LAG.toSeconds() + "s",
                "--format",
                "jsonl",
                "--slot",
                name,
                "-o",
                bench.file(name + ".rowcall"));
    }

    private Figures run(PostgresServer server, Stopwatch stopwatch) throws IOException, InterruptedException {
        long seconds = Math.max(4 * MAX_LAG.toSeconds(), Math.round(rows * SECONDS_PER_ROW));
        Map<String, Instant> reported = new ConcurrentHashMap<>();
        Map<String, Instant> planted = new HashMap<>();
        Process watch = new ProcessBuilder(watch(source, target, "large").words())
                .redirectError(ProcessBuilder.Redirect.DISCARD)
                .start();
        try {
            CountDownLatch baseline = listen(watch, reported);
            baseline.await();
            Thread.sleep(11_000);
            long readBefore = rowsRead();
            Process writer = write(server, seconds);
            long halfway = 0;
            for (int i = 1; i <= PLANTED; i++) {
                target.execute("UPDATE orders SET city = 'wrong' WHERE id = " + i);
                planted.put(Integer.toString(i), Instant.now());
                Thread.sleep(seconds * 1000 / PLANTED);
                halfway = i == PLANTED / 2 ? memory(watch, "VmRSS") : halfway;
            }
            long last = memory(watch, "VmRSS");
            writer.waitFor();
            // The servers' counters trail by up to ten seconds.
            Thread.sleep(MAX_LAG.toMillis() + 2000);
            long changed = Long.parseLong(requireNonNull(source.query("SELECT n_tup_upd FROM pg_stat_user_tables")
                    .get(0)
                    .get(0)));
            // The writer and the replication each fetch a changed row once.
            long read = rowsRead() - readBefore - 2 * changed;
            long peak = memory(watch, "VmHWM");
            // Unlike the process's own method, this leaves its output open for the last events.
            watch.toHandle().destroy();
            if (watch.waitFor() != 1 || !reported.keySet().containsAll(planted.keySet())) {
                throw new BenchmarkFailure("Of the planted drift, the watch reported only " + reported.keySet());
            }
            double delay = planted.entrySet().stream()
                            .mapToLong(each -> Duration.between(each.getValue(), reported.get(each.getKey()))
                                    .toMillis())
                            .max()
                            .orElseThrow()
                    / 1000.0;
            write(server, 2).waitFor();
            target.execute("UPDATE orders SET city = 'City ' || md5(id::text) WHERE id <= " + PLANTED);
            Database tinySource = server.createDatabase(FILL.formatted(10));
            Database tinyTarget = server.createDatabase(FILL.formatted(10));
            Command tinyGate = watch(tinySource, tinyTarget, "tiny").with(List.of("--until-settled"));
            stopwatch.time(List.of(tinyGate), 0);
            double gate = seconds(stopwatch, watch(source, target, "large").with(List.of("--until-settled")), true)
                    - seconds(stopwatch, tinyGate, true);
            double diff = seconds(stopwatch, diff(source, target), false)
                    - seconds(stopwatch, diff(tinySource, tinyTarget), false);
            return new Figures(
                    reported.size() - planted.size(),
                    (double) changed / seconds,
                    delay,
                    halfway,
                    last,
                    peak,
                    (double) read,
                    (double) changed,
                    Math.max(0, gate),
                    diff);
        } finally {
            watch.destroyForcibly();
        }
    }

    private Command diff(Database from, Database to) {
        return Command.of(bench.tools().rowcall(), "diff", from.url(), to.url());
    }

    private static double seconds(Stopwatch stopwatch, Command command, boolean continued) {
        Stopwatch.Reading reading = stopwatch.time(List.of(command), 0);
        if (continued && reading.output().contains("\"baseline\"")) {
            throw new BenchmarkFailure("The gate took a new baseline:\n" + reading.output());
        }
        return reading.seconds();
    }

    /** 2,000 rows a second, ten to a transaction, and none of the planted ones. */
    private Process write(PostgresServer server, long seconds) throws IOException {
        List<Integer> ten = IntStream.range(0, 10).boxed().toList();
        Path script = bench.write(
                "changes.sql",
                ten.stream()
                                .map(i -> "\\set k" + i + " random(" + (PLANTED + 1) + ", " + rows + ")\n")
                                .collect(joining())
                        + ten.stream()
                                .map(i -> ":k" + i)
                                .collect(joining(
                                        ", ", "UPDATE orders SET version = version + 1 WHERE id IN (", ");\n")));
        return new ProcessBuilder(Command.of(
                                server.client().resolveSibling("pgbench"),
                                "--no-vacuum",
                                "--rate=200",
                                "--time=" + seconds,
                                "--file=" + script,
                                source.url())
                        .words())
                .redirectErrorStream(true)
                .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                .start();
    }

    private static CountDownLatch listen(Process watch, Map<String, Instant> reported) {
        CountDownLatch baseline = new CountDownLatch(1);
        new Thread(() -> {
                    try {
                        watch.inputReader(UTF_8).lines().map(Diff::parse).forEach(event -> {
                            if (event.path("event").asText().equals("baseline")) {
                                baseline.countDown();
                            } else if (event.path("event").asText().equals("drift")) {
                                reported.putIfAbsent(event.at("/key/id").asText(), Instant.now());
                            }
                        });
                    } catch (UncheckedIOException ended) {
                        // Ending the process closes its output.
                    } finally {
                        baseline.countDown();
                    }
                })
                .start();
        return baseline;
    }

    private long rowsRead() {
        return Stream.of(source, target)
                .mapToLong(side -> Long.parseLong(
                        requireNonNull(side.query("SELECT seq_tup_read + idx_tup_fetch FROM pg_stat_user_tables")
                                .get(0)
                                .get(0))))
                .sum();
    }

    private static long memory(Process process, String field) throws IOException {
        return Files.readAllLines(Path.of("/proc/" + process.pid() + "/status")).stream()
                .filter(line -> line.startsWith(field))
                .mapToLong(line -> 1024 * Long.parseLong(line.replaceAll("\\D", "")))
                .sum();
    }
}
