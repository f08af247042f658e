package dev.rowcall.bench;

import static dev.rowcall.bench.Scenario.Group.GROWTH;
import static dev.rowcall.bench.Scenario.Group.MEMORY;
import static dev.rowcall.bench.Scenario.Group.NETWORK;
import static dev.rowcall.bench.Scenario.Group.SPEED;

import com.fasterxml.jackson.databind.JsonNode;
import dev.rowcall.bench.Table.Contents;
import dev.rowcall.bench.Table.KeyType;
import dev.rowcall.testkit.LoopbackProxy;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.stream.Stream;

/** Everything the benchmark can measure, with its target. Sizes scale with {@code --rows}. */
final class Scenarios {
    /** A store for both sides, with the word that starts its scenarios' names. */
    private record Medium<S extends Store>(String name, String plural, Function<Workbench, S> store) {
        Diff diff(Workbench bench, Table target) {
            return Diff.of(bench.tools(), store.apply(bench), store.apply(bench), target);
        }
    }

    private static final Medium<PostgresStore> POSTGRES =
            new Medium<>("pg", "PostgreSQL databases", Workbench::postgres);
    private static final Medium<MariaDbStore> MARIADB =
            new Medium<>("mariadb", "MariaDB databases", Workbench::mariaDb);
    private static final Medium<FileStore> CSV = new Medium<>("csv", "CSV files", Workbench::csv);
    private static final Medium<FileStore> PARQUET = new Medium<>("parquet", "Parquet files", Workbench::parquet);

    private final List<Scenario> all = new ArrayList<>();
    private final long rows;
    private final Table plain;

    Scenarios(long rows) {
        this.rows = rows;
        this.plain = table(rows, Contents.PLAIN);
        addDatabases();
        List.of(CSV, PARQUET).forEach(this::addFiles);
        List.of(POSTGRES, CSV).forEach(this::addHardCases);
        addOrdinaryFiles();
        List.of(CSV, PARQUET).forEach(this::addExport);
        addReconciliation("sum", "--key", "id", "--sum", "amount");
        addReconciliation(
                "pair-by", "--pair-by", "amount,created_at", "--tolerance", "created_at=3d", "--exclude", "id");
        addStartUp();
        all.addAll(CatalogScenarios.all(rows));
        all.addAll(SyncScenarios.all(rows));
        all.addAll(ShapeScenarios.all(rows));
        all.addAll(MatchScenarios.all(rows));
        all.addAll(LongRunScenarios.all(rows));
        all.addAll(new WatchScenarios(rows).all());
        all.addAll(LakeScenarios.all(rows));
        all.add(ProjectScenarios.smallTests());
        addTraffic("vector-bytes-equal", Contents.EQUAL, "equal sides", 0.0001);
        addTraffic("vector-bytes", Contents.PLAIN, "0.05% differences", 0.04);
        addSlowLink();
        List.of(POSTGRES, CSV, PARQUET).forEach(this::addGrowth);
        addNoDisk();
        addMemory();
        addSpark();
    }

    List<Scenario> all() {
        return List.copyOf(all);
    }

    /** The scenarios and groups named, in that order; the default ones if none is. */
    List<Scenario> choose(List<String> words) {
        if (words.isEmpty()) {
            return all.stream()
                    .filter(scenario -> scenario.group().runsByDefault())
                    .toList();
        }
        return words.stream().flatMap(word -> named(word).stream()).distinct().toList();
    }

    private List<Scenario> named(String word) {
        List<Scenario> found =
                all.stream().filter(scenario -> scenario.answersTo(word)).toList();
        if (found.isEmpty()) {
            throw new BenchmarkFailure("No scenario or group is called " + word + ". See --list.");
        }
        return found;
    }

    private void addDatabases() {
        add(
                SPEED,
                "pg",
                "two PostgreSQL databases, against binary COPY of both at once",
                bench -> new Race(POSTGRES.diff(bench, plain), new Baselines(bench).binaryCopy(plain), 0.8));
        add(SPEED, "pg-mariadb", "PostgreSQL and MariaDB, against both clients' dumps at once", bench -> {
            Diff diff = Diff.of(bench.tools(), bench.postgres(), bench.mariaDb(), plain);
            return new Race(diff, new Baselines(bench).clientDumps(plain), 0.9);
        });
        add(
                SPEED,
                "mariadb",
                "two MariaDB databases, against pt-table-sync --print",
                bench -> new Race(MARIADB.diff(bench, plain), new Baselines(bench).ptTableSync(plain), 0.5));
    }

    private void addFiles(Medium<FileStore> files) {
        add(SPEED, files.name(), "two " + files.plural() + ", against a full outer join in the DuckDB shell", bench -> {
            Baseline join = new Baselines(bench).duckDbJoin(files.store().apply(bench), plain);
            return new Race(files.diff(bench, plain), join, files.equals(CSV) ? 0.7 : 1.2);
        });
        add(SPEED, files.name() + "-datacompy", "two " + files.plural() + ", against datacompy on Polars", bench -> {
            Baseline datacompy = new Baselines(bench).datacompy(files.store().apply(bench), plain);
            return new Race(files.diff(bench, plain), datacompy, 0.6);
        });
    }

    private void addHardCases(Medium<?> medium) {
        addHardCase(medium, "shuffled", "the target in random order", table(rows, Contents.SHUFFLED), 2);
        addHardCase(
                medium, "text-key", "a text key and no constraint", new Table(rows, Contents.PLAIN, KeyType.TEXT), 2);
        addHardCase(medium, "all-different", "every row different", table(rows, Contents.ALL_DIFFERENT), 2.5);
    }

    private void addHardCase(Medium<?> medium, String name, String hardship, Table target, double atMost) {
        add(
                SPEED,
                medium.name() + "-" + name,
                medium.plural() + " with " + hardship + ", against the plain case",
                bench -> new Race(
                        medium.diff(bench, target), medium.diff(bench, plain).named("the plain case"), atMost));
    }

    private void addOrdinaryFiles() {
        addOrdinaryFiles("spreadsheet", "both as a spreadsheet saves them", OrdinaryFiles.Saving.SPREADSHEET);
        addOrdinaryFiles("odd-end", "one odd value at the end of both", OrdinaryFiles.Saving.ODD_END);
    }

    private void addOrdinaryFiles(String name, String hardship, OrdinaryFiles.Saving saving) {
        add(SPEED, "csv-" + name, "CSV files, " + hardship + ", against the plain case", bench -> {
            Store saved = new OrdinaryFiles(bench.csv(), saving);
            return new Race(
                    Diff.of(bench.tools(), saved, saved, plain),
                    CSV.diff(bench, plain).named("the plain case"),
                    1.3);
        });
    }

    private void addExport(Medium<FileStore> files) {
        add(
                SPEED,
                "pg-" + files.name(),
                "a PostgreSQL table and its export in " + files.name() + ", against COPY of the table",
                bench -> new Race(
                        Diff.of(bench.tools(), bench.postgres(), files.store().apply(bench), plain),
                        new Baselines(bench).export(plain),
                        1.5));
    }

    /** The planted changes fall on other columns too, so only the rows, and that the totals' parts add up, are checked. */
    private void addReconciliation(String name, String... options) {
        Table target = table(rows / 5, Contents.PLAIN);
        add(SPEED, name, count(target) + " of CSV with --" + name + ", against the plain case", bench -> {
            Command command = Command.of(
                            bench.tools().rowcall(),
                            "diff",
                            bench.csv().place(target.source()),
                            bench.csv().place(target),
                            "--format",
                            "json")
                    .with(List.of(options));
            return new Race(
                    new Baseline("Rowcall", List.of(command), 1, output -> {
                        JsonNode pair = Diff.parse(output).at("/pairs/0");
                        BigDecimal parts = pair.at("/totals/0/by_class")
                                .valueStream()
                                .map(part -> new BigDecimal(part.asText()))
                                .reduce(BigDecimal.ZERO, BigDecimal::add);
                        return pair.at("/counts/in_sync").asLong()
                                        >= target.expectedCounts().inSync()
                                && pair.at("/counts/target_rows").asLong()
                                        == target.expectedCounts().targetRows()
                                && parts.compareTo(new BigDecimal(
                                                pair.at("/totals/0/difference").asText()))
                                        == 0;
                    }),
                    CSV.diff(bench, target).named("the plain case"),
                    3);
        });
    }

    private void addStartUp() {
        add(
                SPEED,
                "start-up",
                "two ten-row CSV files, against a bare Java program that opens DuckDB",
                bench -> new Race(CSV.diff(bench, table(10, Contents.PLAIN)), new Baselines(bench).bareJava(), 1));
    }

    private void addTraffic(String name, Contents contents, String sides, double atMost) {
        Table target = table(rows, contents);
        add(
                NETWORK,
                name,
                "PostgreSQL, " + sides + ": vector's bytes on the wire, against binary COPY of both",
                bench -> {
                    LoopbackProxy proxy = bench.adopt(
                            LoopbackProxy.to(bench.postgres().server().port()));
                    Baseline copy = new Baselines(bench).binaryCopy(target, proxy.port());
                    return new TrafficCount(
                            proxy, diffThrough(proxy, bench, target).usingMethod("vector"), copy, atMost);
                });
    }

    private void addSlowLink() {
        // Small, because "full" has to pull both tables through the link.
        Table target = table(rows / 20, Contents.PLAIN);
        add(
                NETWORK,
                "slow-link",
                count(target) + " in PostgreSQL at 50 Mbit/s and 20 ms: auto, against the best method",
                bench -> {
                    int port = bench.postgres().server().port();
                    LoopbackProxy proxy = bench.adopt(LoopbackProxy.throttled(port, 50_000_000, Duration.ofMillis(20)));
                    Diff auto = diffThrough(proxy, bench, target);
                    return new Race(
                            auto,
                            Stream.of("full", "fast", "vector")
                                    .<Contender>map(auto::usingMethod)
                                    .toList(),
                            1.3);
                });
    }

    private void addGrowth(Medium<?> medium) {
        Table large = large(Contents.PLAIN);
        Table small = table(large.rows() / 10, Contents.PLAIN);
        add(
                GROWTH,
                "growth-" + medium.name(),
                medium.plural() + " of " + count(large) + ", against " + count(small),
                bench -> new Race(
                        medium.diff(bench, large), medium.diff(bench, small).named(count(small)), 12));
    }

    private void addNoDisk() {
        Table large = large(Contents.EQUAL);
        Table tiny = table(10, Contents.EQUAL);
        add(
                GROWTH,
                "growth-no-disk",
                count(large) + " in PostgreSQL, all equal: what full writes to disk",
                bench -> new DiskWrites(
                        POSTGRES.diff(bench, large).usingMethod("full"),
                        POSTGRES.diff(bench, tiny).usingMethod("full").named(count(tiny))));
    }

    private void addMemory() {
        add(
                MEMORY,
                "memory-parquet",
                count(large(Contents.PLAIN)) + " in Parquet: resident memory with default options",
                bench -> new MemoryCeiling(PARQUET.diff(bench, large(Contents.PLAIN)), 800_000_000));
        for (Contents contents : List.of(Contents.PLAIN, Contents.SHUFFLED, Contents.ALL_DIFFERENT)) {
            Table target = large(contents);
            String variant = contents.name().toLowerCase(Locale.ROOT).replace('_', '-');
            for (String method : List.of("full", "fast", "vector", "key")) {
                add(
                        MEMORY,
                        "memory-" + method + "-" + variant,
                        count(target) + " in PostgreSQL: resident memory under --memory 512MB",
                        bench -> new MemoryCeiling(
                                POSTGRES.diff(bench, target).usingMethod(method).with("--memory", "512MB"),
                                1_000_000_000));
            }
        }
    }

    private void addSpark() {
        String master = "local[*]";
        Function<Workbench, Diff> diff =
                bench -> PARQUET.diff(bench, plain).onSpark(bench.tools().sparkHome(), master);
        add(
                Scenario.Group.SPARK,
                "spark-join",
                "two Parquet files with --spark, against a full outer join on the same Spark",
                bench -> new Race(diff.apply(bench), new Baselines(bench).sparkJoin(plain, master), 1.5));
        add(
                Scenario.Group.SPARK,
                "spark-shuffle",
                "the same: bytes shuffled for each row",
                bench -> new ShuffleCount(diff.apply(bench)));
    }

    private void add(Scenario.Group group, String name, String description, Function<Workbench, Trial> prepare) {
        all.add(new Scenario(group, name, description, prepare));
    }

    private Table large(Contents contents) {
        return table(4 * rows, contents);
    }

    private static Table table(long rows, Contents contents) {
        return new Table(rows, contents, KeyType.BIGINT);
    }

    private static String count(Table table) {
        return String.format(Locale.ROOT, "%,d rows", table.rows());
    }

    private static Diff diffThrough(LoopbackProxy proxy, Workbench bench, Table target) {
        String sourceUrl = bench.postgres().database(target.source()).url(proxy.port());
        String targetUrl = bench.postgres().database(target).url(proxy.port());
        return Diff.of(bench.tools(), sourceUrl, targetUrl, target.expectedCounts());
    }
}
