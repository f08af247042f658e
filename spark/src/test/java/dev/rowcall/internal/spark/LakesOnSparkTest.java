package dev.rowcall.internal.spark;

import static dev.rowcall.testkit.DeltaFolder.column;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rowcall.internal.addon.Bucket;
import dev.rowcall.internal.addon.Exports;
import dev.rowcall.internal.testing.TestDiff;
import dev.rowcall.testkit.DeltaFolder;
import dev.rowcall.testkit.IcebergFolder;
import dev.rowcall.testkit.Programs;
import dev.rowcall.testkit.S3Server;
import java.io.IOException;
import java.nio.file.Path;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.Schema;
import org.apache.iceberg.types.Types;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Spark's executors read parts of files, from buckets and lake tables too. */
@Tag("all")
class LakesOnSparkTest {
    private static final String ROWS = "SELECT i AS id, md5(i::text) AS name FROM range(10000) r(i)";
    private static final String GROUPS = "ROW_GROUP_SIZE 2048";

    @TempDir
    Path folder;

    @Test
    void aLargeFileIsSplitAndItsDeletedRowsStayDeleted() throws IOException {
        Exports files = new Exports(folder);
        DeltaFolder log = new DeltaFolder(folder.resolve("t"));
        files.write("t/a.parquet", ROWS, GROUPS);
        log.commit(
                DeltaFolder.protocol("deletionVectors"),
                DeltaFolder.schema(
                        DeltaFolder.struct(column("id", "long"), column("name", "string"), column("shop", "integer")),
                        "none",
                        "shop"),
                log.add("a.parquet", "'shop': '1'"));
        log.commit(
                DeltaFolder.remove("a.parquet"), log.add("a.parquet", "'shop': '1'", log.vector(0, 2047, 2048, 9999)));
        Path plain = files.write(
                "plain.parquet", "SELECT if(id = 5000, -1, id) AS id, name, 1 AS shop FROM (" + ROWS + ")", GROUPS);

        try (Bucket bucket = new Bucket();
                WatchedSpark spark = WatchedSpark.small(folder)) {
            spark.export(Bucket.environment());
            TestDiff diff = TestDiff.of(bucket.upload(log.path()), bucket.upload(plain))
                    .eagerly()
                    .with("--key", "id", "--spark", "local[2]");

            assertThat(diff.classes()).isEqualTo("in_sync 9995, only_in_source 1, only_in_target 5");
            assertThat(spark.records()).contains("\"Number of Tasks\":10").doesNotContain(S3Server.SECRET);
            assertThat(TestDiff.of(log.path().toString(), plain.toString())
                            .with("--source-as-of", "0", "--where", "id > 9", "--spark", "local[2]")
                            .classes())
                    .isEqualTo("in_sync 9989, only_in_source 1");
            assertThat(diff.with("--query", "SELECT id FROM data").error()).contains("no query");
        }
    }

    @Test
    void executorProcessesReadTextFromABucketAndIcebergFromDisk() throws IOException {
        Exports files = new Exports(folder);
        files.write("t/a.parquet", ROWS, GROUPS, "FIELD_IDS {id: 1, name: 2}");
        IcebergFolder lake = new IcebergFolder(
                folder.resolve("t"),
                folder + "/t",
                new Schema(
                        Types.NestedField.optional(1, "id", Types.LongType.get()),
                        Types.NestedField.optional(2, "name", Types.StringType.get())),
                PartitionSpec.unpartitioned(),
                2);
        lake.table().newAppend().appendFile(lake.file("a.parquet", "", 10000)).commit();
        files.write("csv/part-0.csv", ROWS + " WHERE i < 4000");
        files.write("csv/part-1.csv", ROWS + " WHERE i > 4000");

        try (Bucket bucket = new Bucket();
                WatchedSpark spark = WatchedSpark.around(Programs.sparkHome(), folder)) {
            spark.export(Bucket.environment());

            assertThat(TestDiff.of(lake.path().toString(), bucket.upload(folder.resolve("csv")))
                            .eagerly()
                            .with("--key", "id", "--spark", "local-cluster[2,1,1024]")
                            .classes())
                    .isEqualTo("in_sync 9999, only_in_source 1");
        }
    }
}
