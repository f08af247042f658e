package dev.rowcall.internal.source;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.zetasql.AnalyzerOptions;
import com.google.zetasql.LanguageOptions;
import com.google.zetasql.PreparedExpression;
import dev.rowcall.internal.testing.UnrunDialect;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** ZetaSQL, the SQL engine's front end that BigQuery is built on, runs that dialect's queries. */
@Tag("all")
class ZetaSqlTest {
    /** Each row as the texts of its values. */
    private static List<List<String>> run(String query, int columns) {
        LanguageOptions language = new LanguageOptions().enableMaximumLanguageFeatures();
        AnalyzerOptions options = new AnalyzerOptions();
        options.setLanguageOptions(language);

        String names =
                IntStream.range(0, columns).mapToObj(i -> "NULL AS c" + i).collect(joining(", "));
        try (PreparedExpression expression = new PreparedExpression("ARRAY(SELECT AS STRUCT "
                + IntStream.range(0, columns)
                        .mapToObj(i -> "CAST(c" + i + " AS STRING)")
                        .collect(joining(", ")) + " FROM ((SELECT " + names + " LIMIT 0) UNION ALL (" + query
                + ")))")) {
            expression.prepare(options);
            return expression.execute().getElementList().stream()
                    .map(row -> row.getFieldList().stream()
                            .map(field -> field.getStringValue())
                            .toList())
                    .toList();
        }
    }

    @Test
    void everyTypeHashesAsJavaDoes() throws SQLException {
        assertThat(UnrunDialect.of("Google BigQuery").trials())
                .hasSizeGreaterThan(10)
                .allSatisfy(trial -> assertThat(trial.isRight(run(trial.sql(), 3).stream()
                                .map(row -> row.stream().map(Long::valueOf).toList())
                                .toList()))
                        .as(trial.hashed().toString())
                        .isTrue());
    }

    @Test
    void everyTypeIsWrittenReadAndRecognised() throws SQLException {
        assertThat(UnrunDialect.of("Google BigQuery").roundTrips())
                .hasSizeGreaterThan(9)
                .allSatisfy(trip -> {
                    List<String> row = run(trip.sql(), 2).get(0);
                    assertThat(row.get(1)).as(trip.sql()).isEqualTo("1");
                    assertThat(row.get(0).replace("e+", "e"))
                            .isEqualTo(trip.value().text().replaceFirst("^\\\\x|Z$", ""));
                });
    }
}
