package dev.rowcall.internal.source;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.zetasql.AnalyzerOptions;
import com.google.zetasql.LanguageOptions;
import com.google.zetasql.PreparedExpression;
import dev.rowcall.internal.testing.UnrunDialect;
import dev.rowcall.internal.value.Value;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** ZetaSQL, the SQL engine's front end that BigQuery is built on, runs that dialect's queries. */
@Tag("all")
class ZetaSqlTest {
    /** Each row as the texts of its values. */
    private static List<List<String>> run(String query) {
        LanguageOptions language = new LanguageOptions().enableMaximumLanguageFeatures();
        AnalyzerOptions options = new AnalyzerOptions();
        options.setLanguageOptions(language);

        try (PreparedExpression expression = new PreparedExpression("ARRAY(SELECT AS STRUCT * FROM (" + query + "))")) {
            expression.prepare(options);
            return expression.execute().getElementList().stream()
                    .map(row -> row.getFieldList().stream()
                            .map(field -> field.getType().isString()
                                    ? field.getStringValue()
                                    : field.getType().isBool()
                                            ? String.valueOf(field.getBoolValue())
                                            : field.getType().isInt64()
                                                    ? String.valueOf(field.getInt64Value())
                                                    : field.getType().isDouble()
                                                            ? new Value.Float64(field.getDoubleValue()).text()
                                                            : field.getBigNumericValue()
                                                                    .stripTrailingZeros()
                                                                    .toPlainString())
                            .toList())
                    .toList();
        }
    }

    @Test
    void everyTypeHashesAsJavaDoes() throws SQLException {
        assertThat(UnrunDialect.of("Google BigQuery").trials())
                .hasSizeGreaterThan(10)
                .allSatisfy(trial -> assertThat(trial.isRight(run(trial.sql()).stream()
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
                    List<String> row = run(trip.sql()).get(0);
                    assertThat(row.get(1)).as(trip.sql()).isEqualTo("1");
                    assertThat(row.get(0)).isEqualTo(trip.value().text().replaceFirst("^\\\\x|Z$", ""));
                });
    }
}
