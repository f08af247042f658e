package dev.rowcall.internal.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.rowcall.internal.base.Side;
import dev.rowcall.internal.base.Sides;
import dev.rowcall.internal.testing.TestEngine;
import dev.rowcall.internal.testing.TestPlace;
import dev.rowcall.testkit.Database;
import dev.rowcall.testkit.Servers;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.zip.ZipFile;
import org.apache.commons.lang3.StringUtils;
import org.dhatim.fastexcel.Worksheet;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Two schemas of one database, tests of columns, and what a reconciliation's files hold. */
class EverydayJobsTest {
    @TempDir
    Path folder;

    @Test
    void schemasPairByBareNamesAndTheRepairGoesToTheRightOne() {
        Database database = Servers.postgres()
                .createDatabase(
                        "CREATE SCHEMA prod",
                        "CREATE SCHEMA \"Dev\"",
                        "CREATE TABLE m AS SELECT 1 AS id, 0 AS v",
                        "CREATE TABLE prod.m AS SELECT 1 AS id, 1 AS v",
                        "CREATE TABLE \"Dev\".m AS SELECT 1 AS id, 2 AS v");
        Cli cli = new Cli(folder);

        assertThat(cli.run(
                                "diff",
                                database.url(),
                                database.url(),
                                "--source-schema",
                                "prod",
                                "--target-schema",
                                "dev",
                                "-o",
                                "r.rowcall")
                        .out())
                .contains("m (key id)", "1 different");
        assertThat(cli.run("sync", "r.rowcall", "--apply", "--yes").status()).isZero();
        assertThat(database.query("SELECT (SELECT v FROM public.m), v FROM \"Dev\".m"))
                .containsExactly(List.of("0", "1"));
        assertThat(cli.run("diff", database.url(), database.url(), "--source-schema", "prod", "--target-schema", "dve")
                        .err())
                .contains("no table in a schema named dve", "Dev, prod, public");
        assertThat(cli.run("diff", database.url(), database.url(), "--schema", "prod")
                        .err())
                .contains("compared with itself");
    }

    @Test
    void onMariaDbASchemaIsADatabase() {
        Database prod = Servers.mariaDb().createDatabase("CREATE TABLE m (id int)", "INSERT INTO m VALUES (1)");
        Database dev = Servers.mariaDb().createDatabase("CREATE TABLE m (id int)");

        assertThat(new Cli(folder)
                        .run("diff", prod.url(), prod.url(), "--target-schema", dev.name())
                        .out())
                .contains("1 only in source");
    }

    @Test
    void aTimeColumnAndAVersionCanBeOneTablesOwn() {
        Sides<Database> sides = Sides.of(side -> Servers.postgres()
                .createDatabase(
                        "CREATE TABLE a (id int PRIMARY KEY, at date)",
                        "CREATE TABLE b (id int, version int)",
                        "CREATE TABLE c (id int)",
                        "INSERT INTO a VALUES (" + (side == Side.SOURCE ? 0 : 1) + ", '2001-01-01')",
                        "INSERT INTO b VALUES (1, " + (side == Side.SOURCE ? 0 : 1) + "), (1, 5)",
                        "INSERT INTO c VALUES (1)"));
        Function<String, Cli.Outcome> diff = column -> new Cli(folder)
                .run(
                        "diff",
                        sides.source().url(),
                        sides.target().url(),
                        "--time-column",
                        column,
                        "--since",
                        "1d",
                        "--latest",
                        "b.version",
                        "--key",
                        "b.id");

        assertThat(diff.apply("a.at").out()).contains("In sync");
        assertThat(diff.apply("aa.at").err()).contains("--time-column names aa.at");
    }

    @Test
    void theMarkdownOfManyTablesFitsAComment() throws IOException {
        for (String side : List.of("a", "b")) {
            Files.createDirectories(folder.resolve(side));
            for (int table = 0; table < 200; table++) {
                String value = (table % 10 == 0 ? "" : side).repeat(70);
                Files.writeString(
                        folder.resolve(side + "/a_model_with_a_rather_long_name_" + table + ".csv"),
                        IntStream.range(0, 12)
                                .mapToObj(id -> id + ("," + value).repeat(6) + "\n")
                                .collect(joining("", "id,c1,c2,c3,c4,c5,c6\n", "")));
            }
        }
        new Cli(folder).run("diff", "a", "b", "--report", "comment.md");

        String comment = Files.readString(folder.resolve("comment.md"));
        assertThat(comment)
                .startsWith("# Out of sync\n\n180 of 200 tables")
                .hasSizeLessThan(60_000)
                .contains("<details><summary>Rows of ", "are not shown");
        assertThat(StringUtils.countMatches(comment, "<details>"))
                .isEqualTo(StringUtils.countMatches(comment, "</details>"));
        assertThat(comment.substring(0, comment.indexOf("<details>")).lines()).hasSizeLessThan(40);
    }

    @ParameterizedTest
    @EnumSource(names = {"POSTGRES", "MARIADB", "SQLITE", "DUCKDB"})
    void testsOfColumnsGiveTrueTotals(TestEngine engine) {
        String rows = IntStream.range(0, 30)
                .mapToObj(i -> "(" + i / 2 + ", " + (i < 12 ? "NULL" : i < 20 ? "'New'" : "'new'") + ", " + i % 3
                        + ", '2020-01-01 10:00:00')")
                .collect(joining(", "));
        TestPlace place = engine.create(
                folder,
                "CREATE TABLE orders (id integer, state varchar(9), n integer, seen timestamp)",
                "INSERT INTO orders VALUES " + rows,
                "CREATE TABLE states (name varchar(9))",
                "INSERT INTO states VALUES ('new'), ('NEW')");
        Cli cli = new Cli(folder);
        cli.write("numbers.csv", "n\n0.0\n1.0\n");
        cli.write("q.sql", "SELECT * FROM ${table} WHERE state = '${word}' OR state IS NULL");
        cli.write("p.yaml", """
                Variables: {table: nothing, word: "it's"}
                Data sources: [{Name: db, Url: "%s"}, {Name: file, Url: ./numbers.csv}]
                Tests:
                - {Name: a, Data source: db, Table: "${table}", Column: id, Expectation: unique}
                - {Name: b, Data source: db, Table: orders, Column: [id, n], Expectation: unique}
                - {Name: c, Data source: db, Table: states, Column: name, Expectation: unique}
                - {Name: d, Data source: db, Table: states, Column: name, Expectation: unique, Ignore case: true}
                - {Name: e, Data source: db, Table: orders, Column: state, Expectation: not null, Severity: warn}
                - {Name: f, Data source: db, Table: orders, Column: state, Expectation: accepted values, Values: [new, "a, b"]}
                - {Name: g, Data source: db, Table: orders, Column: n, Expectation: accepted values, Values: [0, 1, 2]}
                - {Name: h, Data source: db, Table: orders, Column: state, Expectation: references, References: states.name}
                - {Name: i, Data source: db, Table: orders, Column: n, Expectation: references, References: numbers.n, Reference data source: file}
                - {Name: j, Data source: db, Table: orders, Column: seen, Expectation: fresh, Within: 2h}
                - {Name: k, Data source: db, Query: SELECT seen FROM orders, Column: seen, Expectation: fresh, Within: 5000w}
                - {Name: l, Data source: db, Table: orders, Expectation: set row count, Expected row count: 10..20}
                - {Name: m, Data source: db, Query: "@q.sql", Expectation: set is empty}
                - {Name: n, Data source: db, Table: orders, Column: gone, Expectation: unique, Severity: warn}
                """.formatted(place.address()));

        JsonNode results = cli.run("run", "p.yaml", "--var", "table=orders", "--format", "json")
                .json()
                .get("results");

        assertThat(results)
                .extracting(result -> result.get("result").asText() + ": "
                        + result.get("message")
                                .asText()
                                .lines()
                                .findFirst()
                                .orElseThrow()
                                .replaceFirst("2020.*", ""))
                .containsExactly(
                        "failed: id repeats 15 values, in 30 rows.",
                        "passed: id, n is unique.",
                        "passed: name is unique.",
                        "failed: name repeats 1 value, in 2 rows.",
                        "warned: state is NULL in 12 rows.",
                        "failed: state is not in the accepted values for 1 value, in 8 rows.",
                        "passed: n is always in the accepted values.",
                        "failed: state is not in states.name for 1 value, in 8 rows.",
                        "failed: n is not in numbers.n for 1 value, in 10 rows.",
                        "failed: The newest seen is ",
                        "passed: The newest seen is ",
                        "failed: Expected 10 to 20 rows, but the set has 30 rows.",
                        "failed: Expected no rows, but the set has 12 rows.",
                        "error: orders has no one column named gone. It has: id, state, n, seen");
        assertThat(cli.run("run", "p.yaml", "--filter", "e", "--var", "table=orders")
                        .status())
                .isZero();
        assertThat(cli.run("run", "p.yaml", "--var", "tabel=orders").err()).contains("no variable tabel");
    }

    @Test
    void aSheetsNumberHasFifteenDigitsAndItsFormatIsNamed() throws IOException {
        try (OutputStream out = Files.newOutputStream(folder.resolve("book.xlsx"))) {
            org.dhatim.fastexcel.Workbook book = new org.dhatim.fastexcel.Workbook(out, "test", null);
            Worksheet sheet = book.newWorksheet("t");
            sheet.value(0, 0, "id");
            sheet.value(0, 1, "amount");
            List<Double> amounts = List.of(434.9999999999999, 0.1 + 0.2, 12.345);
            for (int row = 1; row <= amounts.size(); row++) {
                sheet.value(row, 0, row);
                sheet.value(row, 1, amounts.get(row - 1));
                sheet.style(row, 1).format("#,##0.00").set();
            }
            book.finish();
        }
        Cli cli = new Cli(folder);
        cli.write("exact.csv", "id,amount\n1,435\n2,0.30000000000000004\n3,12.345\n");
        cli.write("shown.csv", "id,amount\n1,435.00\n2,0.30\n3,12.35\n");

        assertThat(cli.run("diff", "book.xlsx", "exact.csv").status()).isZero();
        assertThat(cli.run("diff", "book.xlsx", "exact.csv", "--key-fallback", "all-columns")
                        .status())
                .isZero();
        assertThat(cli.run("diff", "book.xlsx", "shown.csv", "--format", "json")
                        .json()
                        .at("/pairs/0/columns/0/causes/0")
                        .toString())
                .contains("\"rows\":1", "the source's cells have the format #,##0.00");
    }

    @Test
    void aReconciliationsWorkbookIsTypedAndNoRepairComesOfIt() throws IOException {
        Cli cli = new Cli(folder);
        cli.write("bank.csv", "day;amount\n31.01.2024;1.200,50 €\n");
        TestPlace ledger = TestEngine.SQLITE.create(folder, "CREATE TABLE t (day date, amount numeric)");

        cli.run(
                "diff",
                "bank.csv",
                ledger.address(),
                "--pair-by",
                "amount,day",
                "-o",
                "r.rowcall",
                "--report",
                "r.xlsx");

        try (ZipFile book = new ZipFile(folder.resolve("r.xlsx").toFile())) {
            assertThat(new String(
                            book.getInputStream(book.getEntry("xl/worksheets/sheet3.xml"))
                                    .readAllBytes(),
                            UTF_8))
                    .contains("<v>45322", "<v>1200.50</v>");
            assertThat(new String(
                            book.getInputStream(book.getEntry("xl/worksheets/sheet2.xml"))
                                    .readAllBytes(),
                            UTF_8))
                    .contains("<v>-1200.50</v>");
        }
        assertThat(cli.run("sync", "r.rowcall").err()).contains("reconciled with --pair-by");
    }

    @Test
    void anOptionGoesWithItsTableWhereTheBuildDidNotMakeThat() {
        Database database = Servers.postgres()
                .createDatabase(
                        "CREATE SCHEMA dev",
                        "CREATE TABLE a AS SELECT 1 AS n",
                        "CREATE TABLE b AS SELECT 1 AS n, 2 AS v",
                        "CREATE TABLE dev.a AS TABLE a");
        Cli cli = new Cli(folder);
        Function<String, Cli.Outcome> diff = key -> cli.run(
                "diff",
                database.url(),
                database.url(),
                "--source-schema",
                "public",
                "--target-schema",
                "dev",
                "--common-tables",
                "--key",
                key,
                "--tolerance",
                "b.v=1",
                "--exclude",
                "b.v",
                "--time-column",
                "b.v",
                "--since",
                "1d");
        assertThat(diff.apply("b.n").status()).isZero();
        assertThat(diff.apply("bb.n").status()).isEqualTo(2);
        cli.write(
                "p.yaml",
                "Validations: [{Name: v, Source: '%1$s', Target: '%1$s', Source schema: public, Target schema: dev, Common tables: true, Tables: ['*', {Table: b, Key: n}]}]"
                        .formatted(database.url()));
        assertThat(cli.run("run", "p.yaml").out()).contains("1 passed");
    }

    @Test
    void aTestReachesAnotherSchemaOfMariaDbAndMistrustsTheFuture() {
        Database other = Servers.mariaDb()
                .createDatabase("CREATE TABLE t (seen date)", "INSERT INTO t VALUES ('2020-01-01'), ('9999-12-31')");
        Cli cli = new Cli(folder);
        cli.write("p.yaml", """
                Data sources: [{Name: db, Url: "%s"}]
                Tests: [{Name: a, Data source: db, Table: %s.t, Column: seen, Expectation: fresh, Within: 1h}]
                """.formatted(Servers.mariaDb().createDatabase().url(), other.name()));
        assertThat(cli.run("run", "p.yaml").out()).contains("is in the future", "1 failed");
    }

    @Test
    void aBanksSignedAmountsPairAndItsEmptyOnesDoNot() {
        Cli cli = new Cli(folder);
        cli.write("bank.csv", "reference;amount;currency\nA;+100,00;EUR\nB;-1.050,00;EUR\nFee;;EUR\n");
        cli.write("ledger.csv", "reference,amount,currency\nX,100.00,EUR\nY,-1050.00,EUR\nZ,,EUR\n");
        assertThat(cli.run("diff", "bank.csv", "ledger.csv", "--key", "reference", "--pair-by", "amount")
                        .out())
                .contains("2 in sync, 1 only in source, 1 only in target");
        assertThat(cli.run(
                                "diff",
                                "bank.csv",
                                "ledger.csv",
                                "--key",
                                "reference",
                                "--sum",
                                "amount",
                                "--format",
                                "json")
                        .out())
                .contains("currency is not compared");
    }

    @Test
    void noReportReplacesReviewedMappings() throws IOException {
        Cli cli = new Cli(folder);
        cli.write("bank.csv", "reference,amount\nPaid INV-1001,1\n");
        cli.write("ledger.csv", "reference,amount\nINV-1001,1\n");
        cli.write("p.yaml", """
                Threads: 2
                Validations: [{Name: v, Source: bank.csv, Target: ledger.csv, Key: reference, Key mappings: r.csv}]
                Reference checks: [{Name: r, Data: bank.csv, Reference: ledger.csv, Column: reference, Correct: true, Report: r.csv}]
                """);
        assertThat(cli.run("run", "p.yaml").out()).contains("2 passed");
        assertThat(cli.run("run", "p.yaml").out()).contains("2 passed");
        String reviewed =
                Files.readString(folder.resolve("r.csv")).replace("INV-1001,INV-1001,,", "INV-1001,INV-1001,yes,");
        cli.write("r.csv", reviewed);
        assertThat(cli.run("run", "p.yaml").out()).contains("1 decision that would be lost");
        assertThat(cli.run(
                                "diff",
                                "bank.csv",
                                "ledger.csv",
                                "--key",
                                "reference",
                                "--key-mappings",
                                "r.csv",
                                "--report",
                                "r.csv")
                        .err())
                .contains("Will not replace");
        assertThat(folder.resolve("r.csv")).hasContent(reviewed);
    }
}
