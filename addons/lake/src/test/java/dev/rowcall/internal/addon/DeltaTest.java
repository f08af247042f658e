package dev.rowcall.internal.addon;

import static dev.rowcall.internal.addon.Exports.assertEqual;
import static dev.rowcall.testkit.DeltaFolder.column;
import static dev.rowcall.testkit.DeltaFolder.protocol;
import static dev.rowcall.testkit.DeltaFolder.remove;
import static dev.rowcall.testkit.DeltaFolder.schema;
import static dev.rowcall.testkit.DeltaFolder.struct;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.rowcall.internal.base.Side;
import dev.rowcall.internal.catalog.Table;
import dev.rowcall.internal.diff.spec.Endpoint;
import dev.rowcall.internal.option.DiffOptions;
import dev.rowcall.internal.option.Options;
import dev.rowcall.internal.source.Scan;
import dev.rowcall.internal.source.Snapshot;
import dev.rowcall.internal.source.Visibility;
import dev.rowcall.internal.testing.TestDiff;
import dev.rowcall.internal.testing.TestEngine;
import dev.rowcall.internal.testing.TestPlace;
import dev.rowcall.testkit.DeltaFolder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Delta tables whose logs are written here. {@link WritersTest} has those of real writers. */
class DeltaTest {
    private static final String ID_AND_NAME = struct(column("id", "long"), column("name", "string"));

    @TempDir
    Path folder;

    private Exports files;
    private Exports outside;
    private DeltaFolder log;

    @BeforeEach
    void startATable() {
        log = new DeltaFolder(folder.resolve("db/a [t] 100%"));
        files = new Exports(log.path());
        outside = new Exports(folder);
    }

    private static String rows(int first, int end) {
        return "SELECT i AS id, 'n' || i AS name FROM range(" + first + ", " + end + ") r(i)";
    }

    private TestDiff against(String query) {
        return TestDiff.of(log.path().toString(), outside.expected(query));
    }

    private void commitThreeVersions() {
        files.write("a.parquet", rows(0, 10));
        files.write("b.parquet", rows(10, 20));
        files.write("uncommitted.parquet", rows(90, 99));
        List<Path> commits = List.of(
                log.commit(protocol("deletionVectors"), schema(ID_AND_NAME, "none"), log.add("a.parquet")),
                log.commit(log.add("b.parquet")),
                log.commit(remove("a.parquet"), remove("b.parquet"), log.add("b.parquet", "", log.vector(0, 9))));
        IntStream.range(0, 3)
                .forEach(i -> commits.get(i)
                        .toFile()
                        .setLastModified(
                                Instant.parse("2024-03-1" + i + "T10:00:00Z").toEpochMilli()));
    }

    @Test
    void removedFilesAndRowsDoNotCount() {
        commitThreeVersions();

        assertEqual(against(rows(11, 19)), 8);
        assertThat(against(rows(0, 20))
                        .with("--query", "SELECT max(id) AS id FROM data WHERE id < 19", "--own-files-only")
                        .classes())
                .isEqualTo("in_sync 1");
        assertThat(TestDiff.of(folder + "/db", folder + "/db").classes()).isEqualTo("in_sync 8");
    }

    @ParameterizedTest
    @CsvSource({
        "0, UTC, 0, 10",
        "1, UTC, 0, 20",
        "2024-03-11T09:59:59Z, UTC, 0, 10",
        "2024-03-11 05:00:00, -05:00, 0, 20",
        "2024-03-12, UTC, 0, 20",
        "1h, UTC, 11, 19"
    })
    void anEarlierVersionIsNamedByItsNumberOrItsTime(String asOf, String zone, int first, int end) {
        commitThreeVersions();

        assertEqual(against(rows(first, end)).with("--source-as-of", asOf, "--time-zone", zone), end - first);
    }

    @ParameterizedTest
    @CsvSource({
        "3, latest available version is 2",
        "-1, count from 0",
        "2020-01-01, before the earliest",
        "2999-01-01, yet to come",
        "soon, needs a version"
    })
    void aVersionThatIsNotThereIsRefused(String asOf, String complaint) {
        commitThreeVersions();

        assertThat(against(rows(0, 1)).with("--source-as-of", asOf).error()).contains(complaint);
    }

    @Test
    void whatHasNoVersionsRefusesToGiveOne() {
        commitThreeVersions();
        TestPlace database = TestEngine.SQLITE.create(folder, "CREATE TABLE t (id int)");
        outside.write("db/plain.csv", rows(0, 1));

        assertThat(against(rows(0, 1)).with("--as-of", "0").error())
                .contains("--as-of needs a Delta or Iceberg table", "give --source-as-of");
        assertThat(TestDiff.of(database, database).with("--target-as-of", "0").error())
                .contains("--target-as-of needs a Delta or Iceberg table");
        assertThat(TestDiff.of(folder + "/db", folder + "/db")
                        .with("--as-of", "0", "--table", "plain")
                        .error())
                .contains("plain is none");
        assertThatThrownBy(() -> Endpoint.of(database.dataSource())
                        .open(Side.SOURCE, Options.NONE.with(DiffOptions.AS_OF, "0"), null))
                .hasMessageContaining("data source is none");
    }

    @Test
    void partitionsHaveTheTypesAndValuesOfTheLog() {
        files.write("x=1/a b%20.parquet", "SELECT 1::bigint AS id, 'stale' AS shop");
        files.write("b.parquet", "SELECT 2::bigint AS id, 'stale' AS shop");
        log.commit(
                protocol(),
                schema(
                        struct(
                                column("shop", "string"),
                                column("id", "long"),
                                column("day", "date"),
                                column("at", "timestamp"),
                                column("price", "decimal(5,2)")),
                        "none",
                        "shop",
                        "day",
                        "at",
                        "price"),
                log.add(
                        "x=1/a b%20.parquet",
                        "'shop': '007', 'day': '2024-03-14', 'at': '2024-03-14 10:00:00.123456', 'price': '1.50'"),
                log.add("b.parquet", "'shop': '', 'day': null, 'at': '2024-03-14T10:00:00Z', 'price': '-2'"));
        TestDiff diff = against("""
            FROM (VALUES ('007', 1, DATE '2024-03-14', TIMESTAMPTZ '2024-03-14 10:00:00.123456', 1.5), (NULL, 2, NULL, TIMESTAMPTZ '2024-03-14 10:00:00', -2)) t(shop, id, day, "at", price)""");

        assertEqual(diff, 2);
        assertEqual(diff.with("--where", "day IS NULL"), 1);
        assertEqual(diff.with("--where", "shop = '007' OR id = 2"), 2);
        try (Bucket bucket = new Bucket()) {
            assertEqual(TestDiff.of(bucket.upload(log.path()), diff.addresses().target()), 2);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"name", "id"})
    void columnsAreFollowedThroughRenamesDropsAndWiderTypes(String mapping) {
        String stored = mapping.equals("name") ? "col-" : "other-";
        files.write(
                "old.parquet",
                "SELECT 1 AS \"#1\", 'first' AS \"#2\", 'dropped' AS \"#3\", [{'#5': 0.1::float}, NULL] AS \"#4\""
                        .replace("#", stored),
                "FIELD_IDS {'#1': 1, '#2': 2, '#3': 3, '#4': {__duckdb_field_id: 4, element: {__duckdb_field_id: 40, '#5': 5}}}"
                        .replace("#", stored));
        String list = "{'type': 'array', 'containsNull': true, 'elementType': %s}";
        log.commit(
                protocol("columnMapping", "typeWidening"),
                schema(
                        struct(
                                column("id", "integer", 1),
                                column("a", "string", 2),
                                column("b", "string", 3),
                                column("parts", list.formatted(struct(column("x", "float", 5))), 4)),
                        mapping),
                log.add("old.parquet"));
        log.commit(schema(
                struct(
                        column("id", "long", 1),
                        column("b", "string", 2),
                        column("a", "string", 6),
                        column("parts", list.formatted(struct(column("z", "long", 7), column("y", "double", 5))), 4)),
                mapping));

        assertEqual(
                against(
                        "SELECT 1 AS id, 'first' AS b, NULL::text AS a, [{'z': NULL::bigint, 'y': 0.1::float::double}, NULL] AS parts"),
                1);
    }

    @Test
    void aValueThatWouldBeRoundedOrCannotBeReadIsRefusedUnlessItIsLeftOut() {
        files.write("a.parquet", "SELECT 1::bigint AS id, 1.005 AS price, 'x' AS v");
        log.commit(
                protocol("variantType"),
                schema(struct(column("id", "long"), column("price", "decimal(9,2)"), column("v", "variant")), "none"),
                log.add("a.parquet"));
        TestDiff diff = against("SELECT 1 AS id, 1.01 AS price, 'x' AS v");

        assertThat(diff.with("--exclude", "price").error()).contains("v holds the type variant", "--exclude");

        assertThat(diff.with("--exclude", "v").error()).contains("price is stored as DECIMAL(4,3)", "--exclude");
        assertThat(diff.with("--exclude", "v,price").classes()).isEqualTo("in_sync 1");
    }

    @ParameterizedTest
    @ValueSource(strings = {"somethingNew", "catalogManaged"})
    void aFeatureThatIsNotHonouredIsRefusedByName(String feature) {
        log.commit(protocol(feature), schema(ID_AND_NAME, "none"));

        assertThat(against(rows(0, 0)).error()).contains(feature);
    }

    @Test
    void aFileOrCommitThatIsGoneIsAnError() throws IOException {
        commitThreeVersions();
        Files.delete(log.path().resolve("a.parquet"));
        assertThat(against(rows(0, 20)).with("--source-as-of", "1").error())
                .contains("a.parquet belongs to this version of the table, but is gone");

        Files.delete(log.path().resolve("_delta_log/00000000000000000001.json"));
        assertThat(against(rows(11, 19)).error()).contains("Cannot read the Delta table");
    }

    @Test
    void aTableStaysAtItsVersionUntilItCatchesUp() {
        log.commit(protocol(), schema(ID_AND_NAME, "none"));
        assertEqual(against(rows(0, 0)), 0);
        files.write("a.parquet", rows(0, 10));
        new TestPlace(log.path().toString(), null).use(source -> {
            Table table = source.describe(source.tables().get(0));
            Scan scan = Scan.of(table, table.columns());
            String before = source.version(table);
            log.commit(log.add("a.parquet"));
            Snapshot first = source.snapshot(scan, Visibility.EVERYTHING);
            assertThat(first.count(scan)).isZero();

            source.catchUp(table);

            assertThat(first.count(scan)).isZero();
            assertThat(source.snapshot(scan, Visibility.EVERYTHING).count(scan)).isEqualTo(10);
            assertThat(source.version(table)).isNotEqualTo(before);
        });
    }
}
