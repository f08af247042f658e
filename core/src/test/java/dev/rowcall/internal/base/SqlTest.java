package dev.rowcall.internal.base;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SqlTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "a = ';'",
                "a = 'it''s;'",
                "\"a;b\" = 1",
                "a -- b;",
                "a /* b; /* c; */ d; */",
                "a = $x$';$x$",
                "a = E'\\';'",
                "a ~ '\\d;'"
            })
    void aSemicolonInsideTextIsKept(String sql) {
        assertThat(Sql.enclose(sql)).contains(sql);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "a; b",
                "a = '\\'; b --'",
                "a = E'\\''; b --'",
                "/* /* */ ' */; b --'",
                "a$$; b $$",
                "$$'$$; b --'",
                "a --\r; b"
            })
    void aSecondStatementIsRefused(String sql) {
        assertThatThrownBy(() -> Sql.enclose(sql)).isInstanceOf(Problem.class).hasMessageContaining("semicolon");
    }
}
