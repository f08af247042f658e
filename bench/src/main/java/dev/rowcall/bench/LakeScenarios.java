package dev.rowcall.bench;

import static java.util.stream.Collectors.joining;

import dev.rowcall.testkit.DeltaFolder;
import dev.rowcall.testkit.IcebergFolder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Locale;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.apache.iceberg.AppendFiles;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.Schema;
import org.apache.iceberg.types.Types;

/** Delta and Iceberg tables of a hundred files. Every folder of one table's rows has links to the same files. */
record LakeScenarios(Workbench bench) {
    private static final int FILES = 100;
    private static final int CHANGED_FILE = 50;
    private static final int ONE_CHANGE_IN = 1000;
    private static final List<String> COLUMNS = List.of(
            "id long",
            "customer_id integer",
            "quantity integer",
            "amount decimal(12,2)",
            "weight double",
            "city string",
            "note string",
            "due_on date",
            "created_at timestamp_ntz",
            "paid boolean");

    static List<Scenario> all(long rows) {
        return List.of(
                againstParquet("delta", "Delta", rows, LakeScenarios::delta),
                againstParquet("iceberg", "Iceberg", rows, LakeScenarios::iceberg),
                versions(Scenario.Group.SPEED, "delta-versions", rows),
                versions(Scenario.Group.GROWTH, "growth-delta-versions", 4 * rows));
    }

    private static Scenario againstParquet(
            String name, String title, long rows, BiFunction<LakeScenarios, Table, Path> format) {
        return new Scenario(
                Scenario.Group.SPEED,
                name,
                "two " + title + " tables, against the same files as plain Parquet",
                bench -> {
                    LakeScenarios lakes = new LakeScenarios(bench);
                    lakes.addDriver(name);
                    Table target = new Table(rows, Table.Contents.PLAIN, Table.KeyType.BIGINT);
                    return new Race(
                            lakes.diff(
                                    format.apply(lakes, target.source()),
                                    format.apply(lakes, target),
                                    target.expectedCounts()),
                            lakes.diff(lakes.parts(target.source()), lakes.parts(target), target.expectedCounts())
                                    .named("plain Parquet"),
                            1.5);
                });
    }

    private static Scenario versions(Scenario.Group group, String name, long rows) {
        return new Scenario(
                group,
                name,
                String.format(
                        Locale.ROOT,
                        "two versions of a Delta table of %,d rows that differ in 1 of 100 files, against a copy that shares none",
                        rows),
                bench -> {
                    LakeScenarios lakes = new LakeScenarios(bench);
                    lakes.addDriver("delta");
                    Table source = new Table(rows, Table.Contents.SOURCE, Table.KeyType.BIGINT);
                    long first = CHANGED_FILE * (rows / FILES);
                    long changed = LongStream.rangeClosed(first + 1, first + rows / FILES)
                            .filter(id -> id % ONE_CHANGE_IN == 1)
                            .count();
                    Counts counts = new Counts(rows - changed, changed, 0, 0);
                    Path twice = lakes.changedDelta(source);
                    return new Race(
                            lakes.diff(twice, twice, counts).with("--source-as-of", "0"),
                            lakes.diff(lakes.delta(source), twice, counts).named("a full comparison"),
                            1.0 / 3);
                });
    }

    private Command rowcall() {
        return Command.of(
                "env", "ROWCALL_DRIVERS=" + bench.file("drivers"), bench.tools().rowcall());
    }

    private void addDriver(String name) {
        try (Stopwatch stopwatch = new Stopwatch(bench.tools().gnuTime())) {
            Baseline.running(name, rowcall().with(List.of("driver", "add", name)))
                    .run(stopwatch);
        }
    }

    private Diff diff(Path source, Path target, Counts expected) {
        return new Diff(
                "Rowcall",
                rowcall()
                        .with(List.of("diff", source.toString(), target.toString(), "--format", "json", "--key", "id")),
                expected);
    }

    private static String part(int number) {
        return String.format(Locale.ROOT, "part-%03d.parquet", number);
    }

    private Path parts(Table table) {
        return folder("parts", table, folder -> {
            long step = table.rows() / FILES;
            for (int i = 0; i < FILES; i++) {
                write(
                        "SELECT * REPLACE (quantity::INTEGER AS quantity) FROM "
                                + FileStore.literal(bench.parquet().file(table)) + " WHERE id > " + i * step
                                + (i + 1 < FILES ? " AND id <= " + (i + 1) * step : ""),
                        folder.resolve(part(i)));
            }
        });
    }

    private Path delta(Table table) {
        return folder("delta", table, folder -> startDelta(table, folder));
    }

    private Path changedDelta(Table table) {
        return folder("delta-changed", table, folder -> {
            DeltaFolder log = startDelta(table, folder);
            String rewritten = "rewritten.parquet";
            write(
                    "SELECT * REPLACE (paid <> (id % " + ONE_CHANGE_IN + " = 1) AS paid) FROM "
                            + FileStore.literal(folder.resolve(part(CHANGED_FILE))),
                    folder.resolve(rewritten));
            log.commit(DeltaFolder.remove(part(CHANGED_FILE)), log.add(rewritten));
        });
    }

    private DeltaFolder startDelta(Table table, Path folder) throws IOException {
        link(table, folder);
        DeltaFolder log = new DeltaFolder(folder);
        String columns = DeltaFolder.struct(COLUMNS.stream()
                .map(column -> DeltaFolder.column(name(column), type(column)))
                .toArray(String[]::new));
        log.commit(Stream.concat(
                        Stream.of(DeltaFolder.protocol("timestampNtz"), DeltaFolder.schema(columns, "none")),
                        IntStream.range(0, FILES).mapToObj(i -> log.add(part(i))))
                .toArray(String[]::new));
        return log;
    }

    private Path iceberg(Table table) {
        return folder("iceberg", table, folder -> {
            link(table, folder);
            Schema schema = new Schema(COLUMNS.stream()
                    .map(column -> Types.NestedField.optional(
                            id(column),
                            name(column),
                            Types.fromPrimitiveString(
                                    type(column).replace("integer", "int").replace("_ntz", ""))))
                    .toList());
            IcebergFolder lake = new IcebergFolder(folder, folder.toString(), schema, PartitionSpec.unpartitioned(), 2);
            AppendFiles append = lake.table().newAppend();
            IntStream.range(0, FILES).forEach(i -> append.appendFile(lake.file(part(i), "", table.rows() / FILES)));
            append.commit();
        });
    }

    private static int id(String column) {
        return COLUMNS.indexOf(column) + 1;
    }

    private static String name(String column) {
        return column.substring(0, column.indexOf(' '));
    }

    private static String type(String column) {
        return column.substring(column.indexOf(' ') + 1);
    }

    private void link(Table table, Path folder) throws IOException {
        Path parts = parts(table);
        for (int i = 0; i < FILES; i++) {
            Files.createLink(folder.resolve(part(i)), parts.resolve(part(i)));
        }
    }

    private static void write(String query, Path file) throws SQLException {
        try (Connection duckDb = DriverManager.getConnection("jdbc:duckdb:");
                Statement statement = duckDb.createStatement()) {
            statement.execute("COPY (" + query + ") TO " + FileStore.literal(file)
                    + COLUMNS.stream()
                            .map(column -> name(column) + ": " + id(column))
                            .collect(joining(", ", " (FIELD_IDS {", "})")));
        }
    }

    private interface Filler {
        void fill(Path folder) throws IOException, SQLException;
    }

    /** It is renamed once it is complete. */
    private Path folder(String kind, Table table, Filler filler) {
        Path folder = bench.file(kind + "-" + table.label()).toAbsolutePath();
        try {
            if (Files.notExists(folder)) {
                System.err.println("Writing " + folder.getFileName());
                Path partial = Files.createTempDirectory(folder.getParent(), "partial");
                filler.fill(partial);
                Files.move(partial, folder);
            }
            return folder;
        } catch (IOException | SQLException e) {
            throw new BenchmarkFailure("Cannot write " + folder, e);
        }
    }
}
