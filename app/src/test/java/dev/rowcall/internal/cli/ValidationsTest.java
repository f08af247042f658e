package dev.rowcall.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.rowcall.testkit.Database;
import dev.rowcall.testkit.Servers;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Comparisons in a project: options for single tables, and projects that {@code diff} writes. */
class ValidationsTest {
    @TempDir
    Path folder;

    private final Database source = Servers.postgres()
            .createDatabase(
                    "CREATE TABLE orders (id int, total numeric, region text); INSERT INTO orders VALUES (1, 10, 'n'), (2, 20, 'n'), (2, 99, 's')",
                    "CREATE TABLE people (id int PRIMARY KEY, full_name text); INSERT INTO people VALUES (1, 'Ann')");
    private final Database target = Servers.postgres()
            .createDatabase(
                    "CREATE TABLE facts (id int, amount numeric, region text); INSERT INTO facts VALUES (1, 10.004, 'n'), (2, 21, 'n'), (2, 98, 's')",
                    "CREATE TABLE people (id int PRIMARY KEY, \"FullName\" text); INSERT INTO people VALUES (1, 'ANN')");

    @Test
    void eachTableHasItsOwnOptionsInOneResultThatSyncKeepsTo() {
        Cli cli = new Cli(folder);
        Map<String, String> results = new ProjectFiles(cli).results("""
                Data sources: [{Name: a, Url: "%s"}, {Name: b, Url: "%s"}]
                Validations:
                - Name: nightly
                  Source: a
                  Target: b
                  Ignore case: yes
                  Output: nightly.rowcall
                  Report: nightly.md
                  Tables:
                  - "*"
                  - {Table: orders=facts, Key: id, Map: {total: amount}, Tolerance: 0.01, Source where: region = 'n', Target where: region = 'n'}
                  - {Table: totals, Source query: SELECT count(*) FROM orders, Target query: SELECT count(*) FROM facts}
                """.formatted(source.url(), target.url()));
        assertThat(results.get("nightly")).startsWith("failed");
        JsonNode summary =
                cli.run("show", "nightly.rowcall", "--format", "json").json();
        assertThat(summary.path("pairs"))
                .extracting(pair ->
                        pair.path("source").asText() + " " + pair.path("counts").path("different"))
                .containsExactly("people 0", "orders 1", "totals 0");
        assertThat(summary.path("unmapped").toString()).doesNotContain("orders", "facts");
        assertThat(folder.resolve("nightly.md")).content().contains("facts");

        assertThat(cli.run("sync", "nightly.rowcall", "--apply", "--table", "orders")
                        .err())
                .isEmpty();
        assertThat(target.query("SELECT amount FROM facts ORDER BY 1"))
                .containsExactly(List.of("10.004"), List.of("20"), List.of("98"));
    }

    @Test
    void aSavedProjectGivesTheSameAnswerAndHoldsNoPassword() throws IOException {
        source.execute("CREATE ROLE " + source.name() + " LOGIN SUPERUSER PASSWORD 's3cret'");
        Files.createDirectory(folder.resolve("ci"));
        Cli.Outcome diff = new Cli(folder)
                .run(
                        "diff",
                        source.url().replaceFirst("//[^@]*", "//" + source.name() + ":s3cret"),
                        target.url(),
                        "--trim",
                        "--save-project",
                        "ci/saved.yaml");
        assertThat(diff.status()).isEqualTo(1);
        assertThat(folder.resolve("ci/saved.yaml"))
                .content()
                .contains("${ROWCALL_SOURCE_PASSWORD}", "full_name=FullName", "Key: id", "Trim: true")
                .doesNotContain("s3cret");
        Cli.Outcome run = new Cli(folder, Map.of("ROWCALL_SOURCE_PASSWORD", "s3cret")).run("run", "ci/saved.yaml");
        assertThat(run.status()).isEqualTo(1);
        assertThat(run.out()).contains("orders", "1 different");
    }

    @Test
    void aSavedProjectFindsItsFilesFromItsOwnFolderAndIsNeverReplaced() throws IOException {
        Cli cli = new Cli(folder);
        cli.write("a.csv", "id\tv\n1\tx\n");
        cli.write("b.csv", "id\tw\n1\tx\n");
        Files.createDirectory(folder.resolve("ci"));
        String[] words = {
            "diff",
            "a.csv",
            "b.csv",
            "--delimiter",
            "\t",
            "--map",
            "v=w",
            "--key",
            "id",
            "--plan",
            "--save-project",
            "ci/saved.yaml"
        };
        assertThat(cli.run(words).status()).isZero();
        assertThat(cli.run("run", "ci/saved.yaml").status()).isZero();
        assertThat(cli.run(words).err()).contains("Will not replace");
    }
}
