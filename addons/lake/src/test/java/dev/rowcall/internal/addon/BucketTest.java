package dev.rowcall.internal.addon;

import static dev.rowcall.internal.addon.Exports.assertEqual;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.rowcall.internal.base.Cancellation;
import dev.rowcall.internal.base.Jdbc;
import dev.rowcall.internal.base.Parallel;
import dev.rowcall.internal.base.Scratch;
import dev.rowcall.internal.catalog.Table;
import dev.rowcall.internal.file.parquet.Footers;
import dev.rowcall.internal.file.parquet.RowSpan;
import dev.rowcall.internal.file.text.Location;
import dev.rowcall.internal.option.Budget;
import dev.rowcall.internal.row.RowBuilder;
import dev.rowcall.internal.source.Scan;
import dev.rowcall.internal.source.Visibility;
import dev.rowcall.internal.storage.Storage;
import dev.rowcall.internal.testing.TestDiff;
import dev.rowcall.internal.testing.TestEngine;
import dev.rowcall.internal.testing.TestPlace;
import dev.rowcall.testkit.LoopbackProxy;
import dev.rowcall.testkit.Patience;
import dev.rowcall.testkit.S3Server;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.io.FilenameUtils;
import org.dhatim.fastexcel.Worksheet;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Objects in a bucket read as the same files do on this machine. */
class BucketTest {
    private static final String ROWS = "SELECT i AS id, 'n' || i AS name, i % 3 AS shop FROM range(300) r(i)";
    private static final String WIDE =
            "SELECT i AS id, i % 4 AS shop, i % 7 AS small, sha256(i::text) || sha256((-i)::text) AS wide FROM range(40000) r(i)";

    @TempDir
    Path folder;

    private final Bucket bucket = new Bucket();

    @AfterEach
    void leaveTheBucket() {
        bucket.close();
    }

    private Path write(String name, String query, String... options) {
        return new Exports(folder).write(name, query, options);
    }

    @ParameterizedTest
    @ValueSource(strings = {"a b+%41é.csv", "t.tsv", "t.csv.gz", "t.json", "t[1].parquet"})
    void aFileIsReadInEachFormat(String name) {
        String changed = write(
                        "changed.parquet",
                        "SELECT * REPLACE (if(id = 7, 'x', name) AS name) FROM (" + ROWS + ") WHERE id <> 9")
                .toString();
        TestDiff diff = TestDiff.of(bucket.upload(write(name, ROWS)), changed).with("--key", "id");

        assertThat(diff.classes())
                .isEqualTo("in_sync 298, different 1, only_in_source 1")
                .isEqualTo(diff.eagerly().classes());
    }

    @Test
    void aWorkbookIsRead() throws IOException {
        Path file = folder.resolve("menu.xlsx");
        try (OutputStream out = Files.newOutputStream(file);
                org.dhatim.fastexcel.Workbook book = new org.dhatim.fastexcel.Workbook(out, "test", "1.0")) {
            Worksheet sheet = book.newWorksheet("menu");
            sheet.value(0, 0, "id");
            sheet.value(1, 0, 5);
        }

        assertThat(TestDiff.of(bucket.upload(file), bucket.put("menu.csv", "id\n5\n6\n"))
                        .classes())
                .isEqualTo("in_sync 1, only_in_target 1");
    }

    @ParameterizedTest
    @EnumSource(names = {"SQLITE", "DUCKDB"})
    void aDatabaseFileIsRead(TestEngine engine) {
        TestPlace place = engine.create(
                folder, "CREATE TABLE t (id int PRIMARY KEY, v text)", "INSERT INTO t VALUES (1, 'a'), (2, 'b')");
        String uploaded = bucket.upload(Path.of(place.address()));
        place.execute("UPDATE t SET v = 'c' WHERE id = 2");

        assertThat(TestDiff.of(uploaded, place.address()).classes()).isEqualTo("in_sync 1, different 1");
    }

    @Test
    void foldersAndPatternsMeanWhatTheyDoLocally() {
        write("db/sales", ROWS, "FORMAT parquet", "PARTITION_BY shop");
        write("db/people.csv", ROWS);
        write("db/old/people.json", ROWS);
        bucket.put("db/empty/", "");
        bucket.put("db/sales/_SUCCESS", "");
        bucket.put("db2/other.csv", "id\n1\n");
        String url = bucket.upload(folder.resolve("db"));

        assertThat(TestDiff.of(url + "/", folder + "/db").run().pairs().stream()
                        .map(pair -> pair.source() + " " + TestDiff.classes(pair)))
                .containsExactlyInAnyOrder("sales in_sync 300", "people in_sync 300", "old.people in_sync 300");
        assertEqual(TestDiff.of(url + "/sales/*/*.parquet", folder + "/db/people.csv"), 300);
        assertThat(TestDiff.of(url + "/x*.csv", url).error()).isEqualTo("No file matches " + url + "/x*.csv");
        assertThat(TestDiff.of(url + "/peop", url).error()).isEqualTo("There is no object or folder " + url + "/peop");
    }

    @Test
    void aListingGoesOnPastItsFirstPage() {
        Parallel.map(
                IntStream.range(0, 1100).boxed().toList(),
                8,
                i -> bucket.put("many/part-" + i + ".csv", "id,name\n" + i + ",n" + i + "\n"),
                () -> {});

        assertThat(TestDiff.of(
                                bucket.url("many"),
                                write("all.parquet", "SELECT i AS id, 'n' || i AS name FROM range(1101) r(i)")
                                        .toString())
                        .classes())
                .isEqualTo("in_sync 1100, only_in_target 1");
    }

    @Test
    void ofParquetOnlyTheNeededColumnsAndPartitionsAreFetched() throws IOException {
        Path file = write("wide.parquet", WIDE, "ROW_GROUP_SIZE 10000");
        String single = bucket.upload(file);
        String parted = bucket.upload(write("parted", WIDE, "FORMAT parquet", "PARTITION_BY shop"));
        try (LoopbackProxy proxy = bucket.proxy()) {
            assertThat(TestDiff.of(single, file.toString())
                            .with("--exclude", "wide", "--where", "small = 0")
                            .classes())
                    .isEqualTo("in_sync 5715");
            assertThat(proxy.bytesMoved()).isLessThan(Files.size(file) / 8);

            assertThat(Exports.joined(TestDiff.of(parted, file.toString()))
                            .with("--key", "id", "--where", "shop = 1")
                            .classes())
                    .isEqualTo("in_sync 10000");
            assertThat(proxy.bytesMoved()).isLessThan(Files.size(file) / 2);

            assertEqual(TestDiff.of(single, parted), 40000);
            assertThat(TestDiff.of(single, parted)
                            .with("--query", "SELECT shop, max(wide) AS most FROM data GROUP BY 1", "--own-files-only")
                            .classes())
                    .isEqualTo("in_sync 4");
            assertThat(TestDiff.of(single, parted)
                            .with("--exclude", "wide", "--where", "length(COLUMNS('wi.e')) > 0")
                            .classes())
                    .isEqualTo("in_sync 40000");
        }
    }

    /** What keeps a mistake about the columns that a query needs from becoming a wrong answer. */
    @Test
    void aColumnThatWasNotFetchedCannotBeRead() throws SQLException {
        String url = bucket.upload(write("wide.parquet", WIDE, "COMPRESSION uncompressed"));
        try (Scratch scratch = Scratch.temporary();
                Storage storage = new Storage(Budget.DEFAULT.resources(scratch, new Cancellation()));
                Connection connection = DriverManager.getConnection("jdbc:duckdb:")) {
            List<Location> files = List.of(Location.of(storage.require(url), storage));
            new Footers().fetchValues(connection, files, (schema, position) -> position == 0, RowSpan.ALL);

            assertThat(Jdbc.query(
                            connection,
                            "SELECT sum(id) FROM read_parquet(" + Footers.argument(files) + ")",
                            row -> row.getLong(1)))
                    .containsExactly(799_980_000L);
            assertThatThrownBy(() -> Jdbc.execute(
                            connection, "SELECT sum(small) FROM read_parquet(" + Footers.argument(files) + ")"))
                    .isInstanceOf(SQLException.class);
        }
    }

    @Test
    void aCutConnectionIsTakenUpWhereItBrokeOffAndALastingOneIsAnError() throws InterruptedException {
        Path file = write("wide.csv", WIDE);
        TestDiff diff = TestDiff.of(bucket.upload(file), file.toString());
        long size = file.toFile().length();
        try (LoopbackProxy proxy = bucket.proxy()) {
            proxy.cutAfter(size / 2);
            CompletableFuture<String> classes = CompletableFuture.supplyAsync(diff::classes);
            Patience.until(() -> proxy.bytesMoved() >= size / 2);
            proxy.cutAfter(Long.MAX_VALUE);

            assertThat(classes.join()).isEqualTo("in_sync 40000");
            assertThat(proxy.bytesMoved()).isLessThan(size * 5 / 4);

            proxy.cutAfter(size / 2);
            assertThat(diff.error()).contains("wide.csv", "the connection failed");
        }
    }

    @Test
    void anObjectThatChangesOrGoesIsAnErrorAndAnotherVersion() {
        String url = bucket.upload(write("t.parquet", WIDE));
        bucket.put("t.csv", "id,v\n1,a\n");
        Set<String> versions = new HashSet<>();
        Map<String, Runnable> changes = Map.of(
                url,
                () -> bucket.upload(write("t.parquet", WIDE.replace("% 7", "% 6"))),
                bucket.url("t.csv"),
                () -> bucket.put("t.csv", "id,v\n1,b\n"));
        changes.forEach((address, change) -> Stream.of(change, () -> bucket.remove(FilenameUtils.getName(address)))
                .forEach(step -> new TestPlace(address, null).use(source -> {
                    Table table = source.describe(source.tables().get(0));
                    Scan scan = Scan.of(table, table.columns());
                    assertThat(versions.add(source.version(table))).isTrue();
                    step.run();

                    assertThatThrownBy(() ->
                                    source.snapshot(scan, Visibility.EVERYTHING).read(scan, new RowBuilder(row -> {})))
                            .hasMessageStartingWith(address + " changed or was removed");
                })));
    }

    @Test
    void aLoginThatIsWrongOrLimitedIsToldWhatItLacks() {
        String url = bucket.put("in/t.csv", "id\n1\n");
        assertThat(TestDiff.of("s3://no-such-bucket/t.csv", url).error()).contains("NoSuchBucket");
        assertThat(TestDiff.of("s3://key:s3cret@bucket/t.csv", url).error())
                .contains("AWS_ACCESS_KEY_ID")
                .doesNotContain("s3cret");

        System.setProperty("aws.accessKeyId", S3Server.READER_KEY);
        assertThat(TestDiff.of(url, url).classes()).isEqualTo("in_sync 1");
        assertThat(TestDiff.of(bucket.url("in"), url).error()).contains("AccessDenied", "s3:ListBucket");

        System.setProperty("aws.secretAccessKey", "wrong-s3cret");
        assertThat(TestDiff.of(url, url).error())
                .contains("SignatureDoesNotMatch", "credentials")
                .doesNotContain("s3cret");

        System.setProperty("aws.endpointUrlS3", "no-scheme");
        assertThat(TestDiff.of(url, url).error()).contains("Cannot use the settings for S3", "AWS_ENDPOINT_URL");
    }
}
