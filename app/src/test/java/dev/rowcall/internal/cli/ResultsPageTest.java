package dev.rowcall.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowcall.internal.base.Jdbc;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs the examples of docs/results.md. */
class ResultsPageTest {
    @Test
    void itsCommandsAndQueriesWork(@TempDir Path folder) throws Exception {
        String page = Files.readString(Path.of("../docs/results.md"));
        Files.createSymbolicLink(
                folder.resolve("examples"), Path.of("../examples").toRealPath());

        assertThat(found(page, "(?m)^rowcall (.*)").stream()
                        .map(words -> new Cli(folder).run(words.split(" ", -1)).status()))
                .containsExactly(1, 0, 0);

        List<String> queries = found(page, "(?s)```sql\n(.*?)```");
        assertThat(queries).isNotEmpty();
        try (Connection result = DriverManager.getConnection("jdbc:duckdb:" + folder.resolve("till.rowcall"))) {
            for (String query : queries) {
                assertThat(Jdbc.query(result, query, row -> row.getString(1)))
                        .as(query)
                        .isNotEmpty()
                        .doesNotContainNull();
            }
        }
    }

    private static List<String> found(String page, String pattern) {
        return Pattern.compile(pattern)
                .matcher(page)
                .results()
                .map(match -> match.group(1))
                .toList();
    }
}
