package dev.rowcall.internal.addon;

import static dev.rowcall.internal.addon.Exports.assertEqual;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.rowcall.internal.testing.TestDiff;
import dev.rowcall.testkit.Programs;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Tables that real writers filled, changed and evolved have the rows that those writers read back, here and in a bucket. */
@Tag("all")
class WritersTest {
    private static final Path SCRIPTS = Path.of("src/test/resources/writers").toAbsolutePath();

    @TempDir
    Path folder;

    @Test
    void deltaRs() throws Exception {
        run(
                Programs.condaEnvironment("delta-rs").resolve("bin/python").toString(),
                "-B",
                SCRIPTS.resolve("delta_rs.py").toString());

        check(folder.resolve("t"), "", folder, "0", 300, 381);
    }

    @Test
    void pyIceberg() throws Exception {
        List<String> printed = List.of(run(
                        Programs.condaEnvironment("pyiceberg")
                                .resolve("bin/python")
                                .toString(),
                        "-B",
                        SCRIPTS.resolve("py_iceberg.py").toString())
                .strip()
                .split(" "));

        check(
                folder.resolve("shop/t"),
                printed.get(0).substring(printed.get(0).lastIndexOf("/metadata/")),
                folder,
                printed.get(1),
                300,
                380);
    }

    @Test
    void pyIcebergThroughARestCatalog() throws Exception {
        try (Bucket unused = new Bucket()) {
            String catalog = Bucket.SERVER.startCatalog();
            String first = run(
                            Programs.condaEnvironment("pyiceberg")
                                    .resolve("bin/python")
                                    .toString(),
                            "-B",
                            SCRIPTS.resolve("py_iceberg.py").toString(),
                            catalog)
                    .strip()
                    .replaceFirst(".* ", "");

            assertEqual(TestDiff.of("iceberg+" + catalog, folder + "/last"), 380);
            assertEqual(
                    TestDiff.of("iceberg+" + catalog + "?table=shop.t", folder + "/first")
                            .with("--source-as-of", first),
                    300);
        }
    }

    @Test
    void sparkWithDelta() throws Exception {
        String properties =
                "delta PARTITIONED BY (day, shop) TBLPROPERTIES ('delta.enableDeletionVectors' = 'true', 'delta.enableTypeWidening' = 'true', 'delta.checkpointInterval' = '6', ";
        spark(
                Map.of(
                        "named",
                        properties + "'delta.columnMapping.mode' = 'name')",
                        "numbered",
                        properties + "'delta.columnMapping.mode' = 'id', 'delta.checkpointPolicy' = 'v2')"),
                name -> "delta.`" + folder.resolve(name) + "`",
                "spark.sql.extensions=io.delta.sql.DeltaSparkSessionExtension",
                "spark.sql.catalog.spark_catalog=org.apache.spark.sql.delta.catalog.DeltaCatalog",
                "spark.databricks.delta.snapshotPartitions=1");

        for (String name : List.of("named", "numbered")) {
            assertThat(folder.resolve(name))
                    .isDirectoryRecursivelyContaining("glob:**deletion_vector*")
                    .isDirectoryRecursivelyContaining("glob:**.checkpoint.*");
            check(folder.resolve(name), "", folder.resolve("back-" + name), "1", 600, 535);
        }
    }

    @Test
    void sparkWithIceberg() throws Exception {
        String properties =
                "iceberg PARTITIONED BY (day, shop, bucket(2, id)) TBLPROPERTIES ('write.delete.mode' = 'merge-on-read', 'write.update.mode' = 'merge-on-read', 'format-version' = ";
        spark(
                Map.of("two", properties + "'2')", "three", properties + "'3')"),
                name -> "ice." + name,
                "spark.sql.extensions=org.apache.iceberg.spark.extensions.IcebergSparkSessionExtensions",
                "spark.sql.catalog.ice=org.apache.iceberg.spark.SparkCatalog",
                "spark.sql.catalog.ice.type=hadoop",
                "spark.sql.catalog.ice.warehouse=" + folder);

        assertThat(folder.resolve("two")).isDirectoryRecursivelyContaining("glob:**-deletes.parquet");
        assertThat(folder.resolve("three")).isDirectoryRecursivelyContaining("glob:**.puffin");
        for (String name : List.of("two", "three")) {
            String first = new ObjectMapper()
                    .readTree(
                            folder.resolve(name + "/metadata/v2.metadata.json").toFile())
                    .path("current-snapshot-id")
                    .asText();
            check(folder.resolve(name), "", folder.resolve("back-" + name), first, 600, 535);
        }
    }

    private void check(Path table, String within, Path readBack, String firstVersion, int firstRows, int lastRows) {
        try (Bucket bucket = new Bucket()) {
            for (String address : List.of(table + within, bucket.upload(table) + within)) {
                assertEqual(
                        TestDiff.of(address, readBack.resolve("first").toString())
                                .with("--source-as-of", firstVersion),
                        firstRows);
                assertEqual(TestDiff.of(address, readBack.resolve("last").toString()), lastRows);
                TestDiff versions = TestDiff.of(address, address).with("--source-as-of", firstVersion, "--key", "id");
                TestDiff.assertSame(
                        versions.keep(), versions.with("--keep-equal").keep(), address);
            }
        }
    }

    private void spark(Map<String, String> formats, UnaryOperator<String> identifier, String... settings)
            throws Exception {
        String script = Files.readString(SCRIPTS.resolve("spark.sql"));
        Files.writeString(
                folder.resolve("all.sql"),
                formats.entrySet().stream()
                        .map(table -> script.replace("${t}", identifier.apply(table.getKey()))
                                .replace("${using}", table.getValue())
                                .replace("${out}", folder + "/back-" + table.getKey()))
                        .collect(joining()));
        assertThat(Path.of("writers/target/jars"))
                .as("Run ./test --all, which gathers Spark's writers")
                .isDirectory();
        List<String> command = new ArrayList<>(List.of(
                Programs.sparkHome().resolve("bin/spark-sql").toString(),
                "--master",
                "local[2]",
                "--driver-class-path",
                Path.of("writers/target/jars").toAbsolutePath() + "/*",
                "--driver-java-options",
                "-XX:TieredStopAtLevel=1"));
        Stream.concat(
                        Stream.of(
                                "spark.ui.enabled=false",
                                "spark.sql.shuffle.partitions=1",
                                "spark.sql.session.timeZone=UTC",
                                "spark.sql.catalogImplementation=in-memory",
                                "spark.sql.parquet.outputTimestampType=TIMESTAMP_MICROS"),
                        Stream.of(settings))
                .forEach(setting -> command.addAll(List.of("--conf", setting)));
        command.addAll(List.of("-f", "all.sql"));
        run(command.toArray(String[]::new));
    }

    private String run(String... command) throws Exception {
        ProcessBuilder builder = new ProcessBuilder(command)
                .directory(folder.toFile())
                .redirectError(folder.resolve("log").toFile());
        builder.environment()
                .putAll(Map.of(
                        "SPARK_HOME",
                        Programs.sparkHome().toString(),
                        "SPARK_LOCAL_IP",
                        "127.0.0.1",
                        "LC_ALL",
                        "C.UTF-8"));
        builder.environment().putAll(Bucket.environment());
        Process process = builder.start();
        String printed = new String(process.getInputStream().readAllBytes(), UTF_8);
        assertThat(process.waitFor())
                .as("%s", StringUtils.right(Files.readString(folder.resolve("log")), 3000))
                .isZero();
        return printed;
    }
}
