package dev.rowcall.bench;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;

class DiffTest {
    private static final String SUMMARY = """
            {"pairs": [{"method": "full", "counts": {"source_rows": 10, "target_rows": 9,
              "in_sync": 7, "different": 2, "only_in_source": 1, "only_in_target": 0}}]}
            """;

    private final Diff diff = new Diff("Rowcall", Command.of("rowcall"), new Counts(7, 2, 1, 0));

    @Test
    void thePlantedCountsPass() {
        assertThat(diff.verify(SUMMARY)).isEqualTo("full");
    }

    @Test
    void aWrongOrAbsentCountFails() {
        assertThatThrownBy(() -> diff.verify(SUMMARY.replace("\"different\": 2", "\"different\": 1")))
                .hasMessageContaining("WRONG COUNTS");
        assertThatThrownBy(() -> diff.verify(SUMMARY.replace("only_in_target", "other")))
                .hasMessageContaining("WRONG COUNTS");
    }

    @Test
    void noSummaryFails() {
        assertThatThrownBy(() -> diff.verify("")).isInstanceOf(BenchmarkFailure.class);
    }

    @Test
    void theKeyMethodIsNotExpectedToSeeChangedValues() {
        assertThat(diff.usingMethod("key").expected()).isEqualTo(new Counts(9, 0, 1, 0));
    }
}
