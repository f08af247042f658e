package dev.rowcall.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowcall.internal.base.Sql;
import dev.rowcall.internal.storage.AddOn;
import dev.rowcall.internal.testing.TestEngine;
import dev.rowcall.internal.testing.TestPlace;
import dev.rowcall.testkit.DeltaFolder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The command has neither the AWS SDK nor the libraries of Delta and Iceberg, until they are added. */
class AddOnsTest {
    @TempDir
    Path folder;

    @BeforeEach
    void useOwnDrivers() {
        System.setProperty("rowcall.drivers", folder.resolve("drivers").toString());
    }

    @AfterEach
    void forgetThem() {
        System.clearProperty("rowcall.drivers");
    }

    @ParameterizedTest
    @CsvSource({"s3://bucket/t.csv, s3", "delta, delta", "iceberg, iceberg", "iceberg+http://127.0.0.1:1, iceberg"})
    void aMissingLibraryNamesTheCommandThatFetchesIt(String place, String name) throws IOException {
        Cli cli = new Cli(folder);
        new DeltaFolder(folder.resolve("delta")).commit();
        FileUtils.touch(folder.resolve("iceberg/metadata/v1.metadata.json").toFile());

        assertThat(cli.run("diff", place, place).err()).contains("Run: rowcall driver add " + name);
    }

    @Test
    void aDeltaTableRepairsADatabaseAndServesAMatchAndAProject() throws IOException {
        Cli cli = new Cli(folder);
        DriverCommand.install(AddOn.DELTA, folder.resolve("drivers"), AddOnsTest::downloadedByTheBuild);
        assertThat(cli.run("driver", "list").out())
                .containsPattern("delta +\\S+ +installed")
                .doesNotContainPattern("iceberg.*installed");
        DeltaFolder log = new DeltaFolder(folder.resolve("menu"));
        Files.createDirectory(log.path());
        TestEngine.DUCKDB.create(
                folder,
                "COPY (SELECT unnest([1, 2, 3]) AS id, unnest(['tea', 'gone', 'cake']) AS item) TO "
                        + Sql.text(folder + "/menu/a.parquet"));
        log.commit(
                DeltaFolder.protocol("deletionVectors"),
                DeltaFolder.schema(
                        DeltaFolder.struct(DeltaFolder.column("id", "integer"), DeltaFolder.column("item", "string")),
                        "none"),
                log.add("a.parquet", "", log.vector(1)));
        TestPlace shop = TestEngine.SQLITE.create(
                folder,
                "CREATE TABLE menu (id integer PRIMARY KEY, item text)",
                "INSERT INTO menu VALUES (1, 'tee'), (2, 'gone')");
        cli.write("orders.csv", "item\ntea\ngone\n");
        cli.write("p.yaml", """
            Data sources: [{Name: lake, Url: menu}]
            Tests: [{Name: two, Data source: lake, Query: SELECT * FROM menu, Expectation: set row count, Expected row count: 2}]
            """);

        assertThat(cli.run("diff", "menu", shop.address(), "-o", "r.rowcall").status())
                .isEqualTo(1);
        assertThat(cli.run("sync", "r.rowcall", "--apply", "--yes").status()).isZero();
        assertThat(shop.texts("SELECT item FROM menu ORDER BY id")).containsExactly("tea", "cake");
        assertThat(cli.run("match", "orders.csv", "menu", "--column", "item").out())
                .contains("gone");
        assertThat(cli.run("run", "p.yaml").status()).isZero();
    }

    private static Path downloadedByTheBuild(String coordinates) {
        List<String> parts = List.of(coordinates.split(":"));
        return Path.of(
                System.getProperty("localRepository"),
                parts.get(0).replace('.', '/'),
                parts.get(1),
                parts.get(2),
                parts.get(1) + "-" + parts.get(2) + ".jar");
    }

    @Test
    void aHudiTableIsNotTakenForItsFiles() throws IOException {
        Files.createDirectories(folder.resolve("orders/.hoodie"));
        Cli cli = new Cli(folder);

        cli.write("orders/part-0.csv", "id\n1\n");
        cli.write("a.csv", "id\n1\n");
        assertThat(cli.run("diff", "a.csv", "orders").err()).contains("is a Hudi table");
    }
}
