package dev.rowcall.internal.file;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import dev.rowcall.internal.base.Cancellation;
import dev.rowcall.internal.base.Resources;
import dev.rowcall.internal.base.Scratch;
import dev.rowcall.internal.base.Side;
import dev.rowcall.internal.catalog.Table;
import dev.rowcall.internal.option.Options;
import dev.rowcall.internal.result.DiffVerdict;
import dev.rowcall.internal.result.PairSummary;
import dev.rowcall.internal.result.Summary;
import dev.rowcall.internal.result.Unmapped;
import dev.rowcall.internal.row.RowBuilder;
import dev.rowcall.internal.source.Engines;
import dev.rowcall.internal.source.Scan;
import dev.rowcall.internal.source.Snapshot;
import dev.rowcall.internal.source.Source;
import dev.rowcall.internal.source.SourceRequest;
import dev.rowcall.internal.source.Visibility;
import dev.rowcall.internal.value.Value;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Folders, patterns and pipes. */
class ManyFilesTest {
    private final Desk desk;

    ManyFilesTest(@TempDir Path folder) {
        desk = new Desk(folder).write("all.csv", "id,name\n1,Ann\n2,Bob\n3,\n");
    }

    @Test
    void aPatternIsOneTableWhateverEachFilesDialect() {
        desk.write("in [1]/o_1.csv", "id,name\n1,Ann\n")
                .write("in [1]/o_2.csv.gz", Desk.gzip("Name;ID\nBob;2\n"))
                .write("in [1]/deep/o_3.jsonl", "{\"id\":3}")
                .write("in [1]/.o_4.csv", "id,name\n4,Hidden\n");

        assertThat(desk.byId("all.csv", "in [1]/*.csv*").classes()).isEqualTo("in_sync 2, only_in_source 1");
        assertThat(desk.byId("all.csv", "in [1]/**/o_*").classes()).isEqualTo("in_sync 3");
        assertThat(desk.byId("all.csv", "in [1]/**/o_*", "--where", "id >= 2").classes())
                .isEqualTo("in_sync 2");
        assertThat(desk.byId("all.csv", "in [1]/o_[12].*", "--target-query", "FROM o")
                        .classes())
                .isEqualTo("in_sync 2, only_in_source 1");
    }

    @Test
    void aFileThatLacksAColumnIsNamed() {
        desk.write("o1.csv", "id\n1\n").write("o2.csv", "id,name\n2,Bob\n");

        assertThat(desk.byId("all.csv", "o?.csv").error()).contains("o1.csv lacks the column name", "o2.csv");
    }

    @Test
    void aFileWinsOverThePatternThatItsNameSpells() {
        desk.write("o1.csv", "id,name\n9,X\n").write("o[1].csv", "id,name\n1,Ann\n");

        assertThat(desk.byId("all.csv", "o[1].csv").classes()).isEqualTo("in_sync 1, only_in_source 2");
        assertThat(desk.byId("all.csv", "x*.csv").error()).contains("No file matches");
        assertThat(desk.byId("all.csv", "x.csv").error()).contains("no such file");
    }

    @Test
    void aFolderHasATableForEachFile() {
        desk.write("a/orders.csv", "id\n1\n")
                .write("b/ORDERS.jsonl.gz", Desk.gzip("{\"id\":1}"))
                .write("a/shops.xlsx", new Xlsx().sheet("Sheet1", "id", "1").bytes())
                .parquet("b/shops/x.parquet", "SELECT 1 AS id")
                .write(
                        "a/more.xlsx",
                        new Xlsx().sheet("p", "id", "1").sheet("q", "id", "2").bytes())
                .write("b/p.tsv", "id\n1\n")
                .write("b/q.csv", "id\n3\n")
                .write("a/broken.csv", "")
                .write("b/broken.csv", "id\n1\n")
                .write("b/shops/_SUCCESS", "")
                .write("a/~$shops.xlsx", "lock")
                .write("a/.DS_Store", "x");

        Summary summary = desk.diff("a", "b").run();

        assertThat(summary.unmapped()).isEqualTo(new Unmapped(List.of(), List.of()));
        assertThat(summary.pairs())
                .extracting(PairSummary::source, PairSummary::verdict)
                .containsExactly(
                        tuple("broken", DiffVerdict.ERROR),
                        tuple("more.p", DiffVerdict.IN_SYNC),
                        tuple("more.q", DiffVerdict.OUT_OF_SYNC),
                        tuple("orders", DiffVerdict.IN_SYNC),
                        tuple("shops", DiffVerdict.IN_SYNC));
    }

    @Test
    void whatIsNoTableIsNamed() {
        desk.write("a/all.csv", "id,name\n1,Ann\n")
                .write("a/old.xls", "x")
                .write("a/README.txt", "x")
                .write("a/archive/x.csv", "id\n")
                .write("none/x.md", "x");

        assertThat(Desk.leftOut(desk.byId("a", "all.csv"))).contains("README.txt");
        assertThat(desk.byId("a", "all.csv").run().leftOut()).containsExactly("the table old.xls");
        assertThat(desk.byId("none", "all.csv").error()).contains("holds no CSV", "x.md");
    }

    @Test
    void twoFilesWithOneStemKeepTheirExtensions() {
        desk.write("a/t.csv", "id\n1\n").write("a/t.json", "[{\"id\":2}]");

        assertThat(desk.diff("a", "a").run().pairs())
                .extracting(PairSummary::source)
                .containsExactly("t.csv", "t.json");
        assertThat(desk.diff(
                                "a",
                                "a",
                                "--source-query",
                                "SELECT id + 1 FROM t.csv",
                                "--target-query",
                                "FROM \"t.json\"")
                        .classes())
                .isEqualTo("in_sync 1");
    }

    @Test
    void queriesJoinAFoldersTables() {
        desk.write("a/orders.csv", "shop;amount;day\n1;1,5;14.03.2024\n1;10;15.03.2024\n1;7;01.01.2020\n")
                .parquet("a/shops.parquet", "SELECT 1 AS id")
                .write("a/unused.csv", "a,a\n")
                .write("sums.csv", "id,total\n1,11.5\n");
        String query =
                "SELECT id, sum(amount) AS total FROM orders JOIN shops ON shop = id WHERE day > '2024-01-01' GROUP BY id";

        assertThat(desk.byId("a", "sums.csv", "--source-query", query).classes())
                .isEqualTo("in_sync 1");
        assertThat(desk.diff("a", "a", "--table", "orders", "--where", "amount > 2 AND shop IN (SELECT id FROM shops)")
                        .classes())
                .isEqualTo("in_sync 2");
    }

    @Test
    void aQueryOnCsvCannotTellEmptyTextFromNull() {
        desk.database("t.duckdb", "CREATE TABLE t AS SELECT 3 AS id, '' AS name");

        assertThat(desk.byId("all.csv", "t.duckdb", "--source-query", "FROM data WHERE id = 3")
                        .classes())
                .isEqualTo("in_sync 1");
    }

    @Test
    void partitionFoldersBelowTheTableAreColumns() {
        desk.parquet("run=1/p/name=Ann/a.parquet", "SELECT 1 AS id")
                .parquet("run=1/p/name=B%6Fb/a.parquet", "SELECT 2::BIGINT AS id")
                .parquet("run=1/p/name=__HIVE_DEFAULT_PARTITION__/a.parquet", "SELECT 3 AS id")
                .write("c/name=Ann/part-0.csv", "id\n1\n")
                .write("c/name=Bob/part-0.csv", "id\n2\n");

        assertThat(desk.byId("run=1/p", "all.csv").pair().verdict()).isEqualTo(DiffVerdict.IN_SYNC);
        assertThat(desk.byId("run=1/p", "run=1/p/*/*.parquet").eagerly().classes())
                .isEqualTo("in_sync 3");
        assertThat(desk.byId("all.csv", "c").classes()).isEqualTo("in_sync 2, only_in_source 1");
    }

    @Test
    void aDeltaTableIsNotTakenForItsFiles() {
        desk.parquet("d/part-0.parquet", "SELECT 1 AS id").write("d/_delta_log/0.json", "{}");

        assertThat(desk.byId("d", "all.csv").error()).contains("Delta");
    }

    @ParameterizedTest
    @ValueSource(strings = {"id;name\n1;Ann\n", "{\"id\":1,\"name\":\"Ann\"}\n"})
    void aPipeIsReadOnceAndKnownByItsContent(String text) throws Exception {
        assertThat(new ProcessBuilder("mkfifo", desk.folder().resolve("pipe").toString())
                        .start()
                        .waitFor())
                .isZero();
        CompletableFuture<Desk> writer = CompletableFuture.supplyAsync(() -> desk.write("pipe", Desk.gzip(text)));

        assertThat(desk.byId("all.csv", "pipe").classes()).isEqualTo("in_sync 1, only_in_source 2");
        writer.join();
    }

    @Test
    void aFileIsReadAfreshInEachSnapshotAndMayNotChangeWithinOne() {
        try (Scratch scratch = Scratch.temporary();
                Source source = Engines.open(new SourceRequest(
                        desk.folder().resolve("all.csv").toString(),
                        Optional.empty(),
                        Side.SOURCE,
                        Options.NONE,
                        new Resources(1 << 28, 1, scratch, new Cancellation())));
                Snapshot first = snapshot(source);
                Snapshot second = snapshot(source)) {
            Table table = source.describe(source.tables().get(0));
            Scan scan = Scan.of(table, table.columns().subList(1, 2)).where("id = 1");
            List<Value> names = new ArrayList<>();

            first.read(scan, RowBuilder.unpacking(names::addAll));
            desk.write("all.csv", "id,name\n1,Anna\n");
            assertThatThrownBy(first::checkStill).hasMessageContaining("changed while");
            second.read(scan, RowBuilder.unpacking(names::addAll));

            assertThat(names).extracting(Value::text).containsExactly("Ann", "Anna");
        }
    }

    private static Snapshot snapshot(Source source) {
        Table table = source.describe(source.tables().get(0));
        return source.snapshot(Scan.of(table, table.columns()), Visibility.EVERYTHING);
    }

    @ParameterizedTest
    @ValueSource(strings = {"d/*/*.parquet", "d/g=a", "d/g=a/part*", "d*/**/*.parquet", "i/data", "i/data/*.parquet"})
    void norIsAnyPartOfALakeTable(String place) {
        desk.parquet("d/g=a/part-0.parquet", "SELECT 1 AS id")
                .write("d/_delta_log/0.json", "{}")
                .parquet("i/data/0-a.parquet", "SELECT 1 AS id")
                .write("i/metadata/v1.metadata.json", "{}");

        assertThat(desk.byId(place, "all.csv").error()).contains("belong to the lake table");
    }

    @Test
    void aFolderNamedNullIsTextUnlessDuckDbWroteIt() {
        desk.parquet("p/name=NULL/part-0.parquet", "SELECT 1 AS id")
                .parquet("p/name=NULL/data_0.parquet", "SELECT 2 AS id")
                .parquet("same.parquet", "FROM (VALUES (1, 'NULL'), (2, NULL)) v (id, name)");

        assertThat(desk.byId("p", "same.parquet").classes()).isEqualTo("in_sync 2");
    }
}
