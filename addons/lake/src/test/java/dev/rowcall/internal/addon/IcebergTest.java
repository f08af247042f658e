package dev.rowcall.internal.addon;

import static dev.rowcall.internal.addon.Exports.assertEqual;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.apache.iceberg.types.Types.NestedField.optional;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import dev.rowcall.internal.base.Sql;
import dev.rowcall.internal.result.Summary;
import dev.rowcall.internal.testing.TestDiff;
import dev.rowcall.testkit.IcebergFolder;
import dev.rowcall.testkit.Patience;
import dev.rowcall.testkit.S3Server;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Map;
import java.util.UUID;
import java.util.function.UnaryOperator;
import org.apache.commons.io.FileUtils;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.DataFiles;
import org.apache.iceberg.FileFormat;
import org.apache.iceberg.FileMetadata;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.Schema;
import org.apache.iceberg.Table;
import org.apache.iceberg.TableMetadataParser;
import org.apache.iceberg.deletes.BaseDVFileWriter;
import org.apache.iceberg.expressions.Literal;
import org.apache.iceberg.io.OutputFileFactory;
import org.apache.iceberg.mapping.MappingUtil;
import org.apache.iceberg.mapping.NameMappingParser;
import org.apache.iceberg.types.Types;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Iceberg tables whose metadata Iceberg's own library writes. {@link WritersTest} has those of real writers. */
class IcebergTest {
    private static final Schema SCHEMA =
            new Schema(optional(1, "id", Types.IntegerType.get()), optional(2, "name", Types.StringType.get()));
    private static final String IDS = "FIELD_IDS {id: 1, name: 2}";

    @TempDir
    Path folder;

    private IcebergFolder lake;
    private Table table;

    private void create(String location, Schema schema, PartitionSpec partitions, int format) {
        lake = new IcebergFolder(folder.resolve("t"), location, schema, partitions, format);
        table = lake.table();
    }

    private void create(int format) {
        create("file://" + folder + "/t", SCHEMA, PartitionSpec.unpartitioned(), format);
    }

    private static String rows(int first, int end) {
        return "SELECT i::int AS id, nullif('n' || i, 'n3') AS name FROM range(" + first + ", " + end + ") r(i)";
    }

    private DataFile append(String name, String partition, String query, String... options) {
        new Exports(lake.path()).write(name, query, options);
        DataFile file = lake.file(name, partition, 10);
        table.newAppend().appendFile(file).commit();
        return file;
    }

    private void delete(UnaryOperator<FileMetadata.Builder> kind, String query, String... options) {
        String name = UUID.randomUUID() + ".parquet";
        long bytes =
                new Exports(lake.path()).write(name, query, options).toFile().length();
        table.newRowDelta()
                .addDeletes(kind.apply(FileMetadata.deleteFileBuilder(table.spec()))
                        .withPath(table.location() + "/" + name)
                        .withFileSizeInBytes(bytes)
                        .withRecordCount(1)
                        .build())
                .commit();
    }

    private TestDiff against(String query) {
        return TestDiff.of(lake.path().toString(), new Exports(folder).expected(query));
    }

    @Test
    void deletesByPositionAndByValueRemoveOnlyWhatCameBeforeThem() {
        create(2);
        assertEqual(against(rows(0, 0)), 0);
        DataFile first = append("a.parquet", "", rows(0, 10), IDS);
        append("b.parquet", "", rows(10, 20), IDS);
        long whole = table.currentSnapshot().snapshotId();
        delete(
                FileMetadata.Builder::ofPositionDeletes,
                "SELECT " + Sql.text(first.location()) + " AS file_path, 1::bigint AS pos");
        delete(builder -> builder.ofEqualityDeletes(2), "SELECT unnest(['n15', NULL]) AS name", "FIELD_IDS {name: 2}");
        append("c.parquet", "", rows(15, 16), IDS);

        assertEqual(against(rows(0, 20) + " WHERE i NOT IN (1, 3)"), 18);
        assertEqual(against(rows(0, 20)).with("--source-as-of", Long.toString(whole)), 20);
        assertThat(TestDiff.of(lake.path().toString(), lake.path().toString())
                        .with("--source-as-of", Long.toString(whole))
                        .classes())
                .isEqualTo("in_sync 18, only_in_source 2");
        assertThat(against(rows(0, 1)).with("--source-as-of", "5").error())
                .contains("has no snapshot 5. Its oldest is");
        assertThat(against(rows(0, 1)).with("--source-as-of", "2020-01-01").error())
                .contains("has no snapshot from 2020-01-01T00:00:00Z or before");

        table.updateSchema().deleteColumn("name").commit();
        assertEqual(against("SELECT i AS id FROM range(20) r(i) WHERE i NOT IN (1, 3)"), 18);
    }

    @Test
    void deletionVectorsDefaultsAndRenamesAreHonoured() throws IOException, InterruptedException {
        create(3);
        DataFile file = append("a.parquet", "", rows(0, 10), IDS);
        String before =
                Instant.ofEpochMilli(table.currentSnapshot().timestampMillis()).toString();
        BaseDVFileWriter vectors = new BaseDVFileWriter(
                OutputFileFactory.builderFor(table, 1, 1)
                        .format(FileFormat.PUFFIN)
                        .build(),
                path -> null);
        vectors.delete(file.location(), 9, table.spec(), null);
        vectors.close();
        Patience.until(() -> Instant.now().minusMillis(1).isAfter(Instant.parse(before)));
        table.newRowDelta().addDeletes(vectors.result().deleteFiles().get(0)).commit();
        table.updateSchema()
                .renameColumn("name", "old")
                .updateColumn("id", Types.LongType.get())
                .commit();
        table.updateSchema()
                .addColumn("name", Types.StringType.get(), Literal.of("it's new"))
                .commit();

        assertEqual(against("SELECT id, name AS old, 'it''s new' AS name FROM (" + rows(0, 9) + ")"), 9);
        assertEqual(against(rows(0, 10)).with("--source-as-of", before), 10);
    }

    @Test
    void filesWithoutIdsNeedANameMappingAndTakeTheirPartitionsValues() {
        Schema schema =
                new Schema(optional(1, "id", Types.IntegerType.get()), optional(2, "day", Types.DateType.get()));
        create(
                folder + "/t",
                schema,
                PartitionSpec.builderFor(schema).identity("day").build(),
                2);
        append("a.parquet", "day=2024-03-14", "SELECT 1 AS id");
        append("b.parquet", "day=__HIVE_DEFAULT_PARTITION__", "SELECT 2 AS id");
        TestDiff diff = against("FROM (VALUES (1, DATE '2024-03-14'), (2, NULL)) t(id, day)");
        assertThat(diff.error()).contains("has no field ids", "schema.name-mapping.default");

        table.updateProperties()
                .set("schema.name-mapping.default", NameMappingParser.toJson(MappingUtil.create(schema)))
                .commit();

        assertEqual(diff, 2);
    }

    @Test
    void aCopyIsReadFromItsOwnFilesThoughItsMetadataNamesTheOriginals() throws IOException {
        create(2);
        append("a.parquet", "", rows(0, 10), IDS);
        FileUtils.copyDirectory(lake.path().toFile(), folder.resolve("copy").toFile());
        new Exports(folder).write("copy/a.parquet", rows(1, 10), IDS);

        assertThat(TestDiff.of(lake.path().toString(), folder + "/copy").classes())
                .isEqualTo("in_sync 9, only_in_source 1");
    }

    @Test
    void theNewestFileOfACatalogsTableIsNotTakenForItsCurrentOne() throws IOException {
        create(2);
        append("a.parquet", "", rows(0, 10), IDS);
        Files.move(lake.path().resolve("metadata/version-hint.text"), folder.resolve("hint"));
        assertThat(against(rows(0, 10)).error()).contains("Only its catalog knows", "v2.metadata.json");

        Files.move(folder.resolve("hint"), lake.path().resolve("metadata/version-hint.text"));
        Path named = Files.move(
                lake.path().resolve("metadata/v2.metadata.json"),
                lake.path().resolve("metadata/00001-a.metadata.json"));

        assertThat(against(rows(0, 10)).error()).contains("Only its catalog knows", named.toString());
        assertEqual(TestDiff.of(named.toString(), new Exports(folder).expected(rows(0, 10))), 10);
    }

    @Test
    void filesInAnotherFormatAreRefusedByName() {
        create(2);
        table.newAppend()
                .appendFile(DataFiles.builder(table.spec())
                        .withPath(table.location() + "/a.orc")
                        .withFileSizeInBytes(1)
                        .withRecordCount(1)
                        .build())
                .commit();

        assertThat(against(rows(0, 0)).error()).contains("the format ORC");
    }

    @Test
    void aCatalogNamesItsTablesAndLendsTheCredentialsForThem() throws IOException {
        try (Bucket bucket = new Bucket()) {
            create(bucket.url("t"), SCHEMA, PartitionSpec.unpartitioned(), 2);
            append("a.parquet", "", rows(0, 10), IDS);
            bucket.upload(lake.path());
            System.setProperty("aws.secretAccessKey", "wrong");
            HttpServer server = serveCatalog();
            try {
                String host = "127.0.0.1:" + server.getAddress().getPort();
                String expected = new Exports(folder)
                        .write("db/orders.parquet", rows(0, 10))
                        .toString();

                Summary summary = TestDiff.of("iceberg+http://:t0ken@" + host, folder + "/db")
                        .run();
                assertThat(TestDiff.classes(summary.pairs().get(0))).isEqualTo("in_sync 10");
                assertThat(summary.toString())
                        .contains("iceberg+http://" + host)
                        .doesNotContain("t0ken", S3Server.SECRET);
                assertEqual(TestDiff.of("iceberg+http://me:pa55@" + host + "?table=shop.orders", expected), 10);
                assertThat(TestDiff.of("iceberg+http://:wr0ng@" + host, expected)
                                .error())
                        .contains("refused the login")
                        .doesNotContain("wr0ng");
                assertThat(TestDiff.of("iceberg+http://" + host + "?token=t0ken", expected)
                                .error())
                        .contains("has no setting token")
                        .doesNotContain("t0ken");
            } finally {
                server.stop(0);
            }
        }
    }

    private HttpServer serveCatalog() throws IOException {
        Map<String, String> answers = Map.of(
                "/v1/config",
                "{\"defaults\": {}, \"overrides\": {\"io-impl\": \"org.apache.iceberg.aws.s3.S3FileIO\"}}",
                "/v1/oauth/tokens",
                "{\"access_token\": \"t0ken\", \"token_type\": \"bearer\"}",
                "/v1/namespaces",
                "{\"namespaces\": [[\"shop\"]]}",
                "/v1/namespaces/shop/tables",
                "{\"identifiers\": [{\"namespace\": [\"shop\"], \"name\": \"orders\"}]}",
                "/v1/namespaces/shop/tables/orders",
                """
                {"metadata-location": "%s", "metadata": %s, "storage-credentials": [{"prefix": "%s", "config": {"s3.access-key-id": "%s", "s3.secret-access-key": "%s"}}]}
                """.formatted(
                                lake.current().metadataFileLocation(),
                                TableMetadataParser.toJson(lake.current()),
                                table.location(),
                                S3Server.READER_KEY,
                                S3Server.SECRET));
        HttpServer server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.createContext("/", exchange -> {
            String login = String.valueOf(exchange.getRequestHeaders().getFirst("Authorization"));
            boolean known = login.equals("Bearer t0ken")
                    || new String(exchange.getRequestBody().readAllBytes(), UTF_8).contains("client_secret=pa55");
            byte[] body = (known
                            ? answers.get(exchange.getRequestURI().getPath())
                            : "{\"error\": {\"message\": \"" + login
                                    + "\", \"type\": \"NotAuthorizedException\", \"code\": 401}}")
                    .getBytes(UTF_8);
            exchange.sendResponseHeaders(known ? 200 : 401, body.length);
            exchange.getResponseBody().write(body);
            exchange.close();
        });
        server.start();
        return server;
    }
}
