package dev.rowcall.internal.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rowcall.internal.project.definition.YamlFile;
import dev.rowcall.testkit.Database;
import dev.rowcall.testkit.Servers;
import java.nio.file.Path;
import java.util.List;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.w3c.dom.Document;

/** Every report on a run holds every result, and users' text stays text. */
class RunOutputsTest {
    private static final String TESTS = """
            Tests:
            - {Name: "=1+1 <b>é</b> & 'x'", Suite: s, Data source: files, Query: SELECT * FROM a, Expectation: set is empty}
            - {Name: fine, Data source: files, Query: SELECT * FROM a, Expectation: set is not empty}
            - {Name: broken, Data source: files, Query: SELECT * FROM nothing, Expectation: set is empty}
            """;

    @TempDir
    Path folder;

    private Cli.Outcome run(String sources, String output, String... words) {
        Cli cli = new Cli(folder);
        cli.write("a.csv", "v\n<script>\u0001\n");
        return new ProjectFiles(cli)
                .run(
                        "Data sources: [{Name: files, Url: a.csv}" + sources + "]\nOutput: " + output + "\n" + TESTS,
                        words);
    }

    private Document xml(String name) throws Exception {
        return DocumentBuilderFactory.newInstance()
                .newDocumentBuilder()
                .parse(folder.resolve(name).toFile());
    }

    @Test
    void files() throws Exception {
        Cli.Outcome outcome = run(
                "",
                "[json, {Format: trx, File: out/r.txt}, {Path: r.yaml}]",
                "--report",
                "r.xml",
                "--report",
                "r.xlsx",
                "--report",
                "r.html");
        assertThat(outcome.status()).isEqualTo(2);
        assertThat(outcome.out()).contains("1 passed, 1 failed, 1 error");
        assertThat(folder.resolve("TestResults")).isDirectoryContaining("glob:**/p-20*.json");
        assertThat(xml("r.xml").getElementsByTagName("testcase").getLength()).isEqualTo(3);
        assertThat(xml("out/r.txt")
                        .getElementsByTagName("Counters")
                        .item(0)
                        .getAttributes()
                        .getNamedItem("failed")
                        .getNodeValue())
                .isEqualTo("2");
        assertThat(xml("out/r.txt")
                        .getElementsByTagName("UnitTest")
                        .item(0)
                        .getAttributes()
                        .getNamedItem("name")
                        .getNodeValue())
                .isEqualTo("s.=1+1 <b>é</b> & 'x'");
        assertThat(YamlFile.read(folder.resolve("r.yaml")).fields())
                .filteredOn(field -> field.key().equals("results"))
                .singleElement()
                .satisfies(results -> assertThat(results.value().asList()).hasSize(3));
        assertThat(folder.resolve("r.html")).content(UTF_8).contains("&lt;b&gt;é", "&lt;script&gt;");
        new Cli(folder).write("expected.csv", "Name,Result\n=1+1 <b>é</b> & 'x',failed\nfine,passed\nbroken,error\n");
        assertThat(new Cli(folder).run("diff", "expected.csv", "r.xlsx").status())
                .isZero();
    }

    @Test
    void aReportReplacesNoInput() {
        assertThat(run("", "[{Format: json, Path: a.csv}]").err()).contains("Will not replace");
        assertThat(run("", "[]", "--report", "p.yaml").err()).contains("Will not replace");
    }

    @Test
    void rowsAreAppendedToANewTableOrFitAnExistingOne() {
        Database fresh = Servers.mariaDb().createDatabase();
        Database existing = Servers.postgres()
                .createDatabase(
                        "CREATE TABLE log (n serial, execution_guid uuid NOT NULL, \"FullName\" varchar(99), test_result text, started_on timestamptz)",
                        "CREATE TABLE people (name text)");
        String sources =
                ", {Name: fresh, Url: '%s'}, {Name: existing, Url: '%s'}".formatted(fresh.url(), existing.url());
        for (int round = 0; round < 2; round++) {
            assertThat(run(
                                    sources,
                                    "[{Database: existing, Table: people}, {Database: fresh, Table: results}, {Database: existing, Table: public.log}]")
                            .err())
                    .contains("Will not add results to people");
        }
        assertThat(
                        fresh.query(
                                "SELECT name, count(DISTINCT execution_guid) FROM results WHERE test_result = 'Failed' GROUP BY 1"))
                .containsExactly(List.of("=1+1 <b>é</b> & 'x'", "2"));
        assertThat(existing.query("SELECT count(*) FROM log WHERE abs(extract(epoch FROM now() - started_on)) < 900"))
                .containsExactly(List.of("6"));
        assertThat(existing.query("SELECT * FROM people")).isEmpty();
    }
}
