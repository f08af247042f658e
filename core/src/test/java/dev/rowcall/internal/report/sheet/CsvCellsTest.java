package dev.rowcall.internal.report.sheet;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowcall.internal.value.Value;
import java.io.StringWriter;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CsvCellsTest {
    @ParameterizedTest
    @ValueSource(
            strings = {"=1+1", "+A1", "-1+2", "@SUM(A1)", "\tx", "\rx", " =1", "＝1", "-", "-1e", "'=1", "-01:00:00"})
    void aFormulaBecomesText(String text) {
        assertThat(CsvCells.safe(text)).isEqualTo("'" + text);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "-5",
                "-0.25",
                "+3",
                "-1e-30",
                "-7,80",
                "-1,234.50",
                "-123456789012345678901234567890",
                "a=b",
                "'tis",
                ""
            })
    void numbersAndOtherTextStayAsTheyAre(String text) {
        assertThat(CsvCells.safe(text)).isEqualTo(text);
    }

    @Test
    void nullDiffersFromEmptyText() {
        StringWriter out = new StringWriter();
        new CsvCells(out).row(CsvCells.of(Value.NULL), "", "a,\"b\"\n");
        assertThat(out).hasToString(",\"\",\"a,\"\"b\"\"\n\"\n");
    }
}
