package dev.rowcall.internal.report;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TerminalTest {
    @ParameterizedTest
    @CsvSource({"abc, 3", "スーパー, 8", "ｽｰﾊﾟｰ, 5", "한글, 4", "\u1112\u1161\u11AB, 2", "e\u0301, 1", "✅🙂, 4", "✓→…, 3"})
    void countsCells(String text, int cells) {
        assertThat(Terminal.cells(text)).isEqualTo(cells);
        assertThat(Terminal.cells(new Terminal(80, true).bold(text))).isEqualTo(cells);
    }

    @Test
    void cutsBeforeAWideCharacterThatWouldNotFit() {
        assertThat(Terminal.cut("日本語です", 6)).isEqualTo("日本…");
    }

    @Test
    void wrapsAtSpacesAndWithinWordsThatHaveNone() {
        assertThat(new Terminal(12, false).wrap("- ", "one two three 日本語には空白がない"))
                .containsExactly("- one two", "  three", "  日本語には", "  空白がない");
    }
}
