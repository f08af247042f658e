package dev.rowcall.internal.cause;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.rowcall.internal.result.Cause;
import dev.rowcall.internal.result.CauseSummary;
import dev.rowcall.internal.testing.TestDiff;
import dev.rowcall.internal.testing.TestEngine;
import dev.rowcall.internal.testing.TestPlace;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

class CausesTest {
    @TempDir
    Path folder;

    /** Values alternate between source and target. */
    private List<CauseSummary> causes(List<String> values, String... options) {
        IntFunction<String> file = first -> IntStream.range(0, values.size() / 2)
                .mapToObj(row -> row + ",\"" + values.get(2 * row + first) + "\"\n")
                .collect(joining("", "id,v\n", ""));
        return TestDiff.ofCsv(folder, file.apply(0), file.apply(1))
                .with("--key", "id")
                .with(options)
                .pair()
                .columns()
                .get(0)
                .causes();
    }

    static Stream<Arguments> cases() {
        return Stream.of(
                Arguments.of(
                        Cause.TRUNCATED,
                        "target keeps the first 4 characters",
                        List.of("Müller", "Müll", "Smithson", "Smit")),
                Arguments.of(
                        Cause.TRUNCATED,
                        "target keeps the first 4 bytes",
                        List.of("Müller", "Mül", "Smithson", "Smit", "abcé", "abc")),
                Arguments.of(
                        Cause.ROUNDED,
                        "target is rounded to 2 decimal places",
                        List.of("1.999", "2", "0.1251", "0.13")),
                Arguments.of(
                        Cause.TRUNCATED, "target is cut to 1 decimal place", List.of("1.99", "1.9", "0.58", "0.5")),
                Arguments.of(
                        Cause.ROUNDED,
                        "target is rounded to a 4-byte float",
                        List.of("16777217", "16777216", "0.1", "0.10000000149011612")),
                Arguments.of(Cause.SCALED, "target is the source times 100", List.of("1.5", "150", "0.07", "7")),
                Arguments.of(Cause.CASE, "target is in upper case", List.of("Oslo", "OSLO", "né", "NÉ")),
                Arguments.of(Cause.WHITESPACE, "source has a trailing space", List.of("Oslo ", "Oslo")),
                Arguments.of(Cause.WHITESPACE, "line ends differ", List.of("a\nb", "a\r\nb")),
                Arguments.of(Cause.BECAME_NULL, "target has NULL", List.of("x", "")),
                Arguments.of(
                        Cause.TIME_SHIFT,
                        "target is 1 hour later",
                        List.of("2024-01-01 23:30:00", "2024-01-02 00:30:00")),
                Arguments.of(
                        Cause.TIME_PRECISION,
                        "target is cut to milliseconds",
                        List.of("2024-01-01 10:00:00.123956", "2024-01-01 10:00:00.123")),
                Arguments.of(
                        Cause.TIME_PRECISION,
                        "target is rounded to whole seconds",
                        List.of("2024-01-01 10:00:59.56", "2024-01-01 10:01:00")),
                Arguments.of(
                        Cause.TIME_PRECISION,
                        "target keeps only the date",
                        List.of("2024-01-01 10:00:07", "2024-01-01")),
                Arguments.of(
                        Cause.UNICODE_FORM, "target has accents as separate characters", List.of("café", "cafe\u0301")),
                Arguments.of(
                        Cause.ENCODING, "target is UTF-8 read as Latin-1", List.of("café", "cafÃ©", "5 €", "5 â‚¬")),
                Arguments.of(
                        Cause.ENCODING,
                        "target has ? for characters that it could not hold",
                        List.of("né 東京", "né ??")),
                Arguments.of(Cause.OTHER, "target lost every backslash", List.of("a\\b\\c", "abc")),
                Arguments.of(Cause.OTHER, "target lost its leading zeros", List.of("007", "7")),
                Arguments.of(Cause.OTHER, "no pattern found", List.of("Oslo", "Bergen")),
                Arguments.of(Cause.OTHER, "no pattern found", List.of("2024-01-01 10:00:07", "2024-01-03 11:22:33")));
    }

    @ParameterizedTest(name = "{1}")
    @MethodSource("cases")
    void namesTheCauseAndItsOptionAcceptsIt(Cause cause, String detail, List<String> values) {
        List<CauseSummary> found = causes(values);
        assertThat(found)
                .extracting(CauseSummary::cause, CauseSummary::rows, CauseSummary::detail)
                .containsExactly(tuple(cause, values.size() / 2L, detail));
        if (found.get(0).option() != null) {
            assertThat(causes(values, found.get(0).option().split(" ", 2))).isEmpty();
        }
    }

    @Test
    void aCauseClaimsOnlyTheRowsThatItExplainsExactly() {
        assertThat(causes(List.of("abcdef", "abc", "uvwxyz", "uvw", "klmnop", "klX", "Oslo", "oslo ")))
                .extracting(CauseSummary::cause, CauseSummary::rows)
                .containsExactly(tuple(Cause.TRUNCATED, 2L), tuple(Cause.OTHER, 2L));
    }

    @Test
    void nullIsToldFromEmptyText() {
        TestDiff diff = TestDiff.of(
                TestEngine.SQLITE.create(
                        folder, "CREATE TABLE t (id int PRIMARY KEY, v text)", "INSERT INTO t VALUES (1, '')"),
                TestEngine.SQLITE.create(
                        folder, "CREATE TABLE t (id int PRIMARY KEY, v text)", "INSERT INTO t VALUES (1, NULL)"));
        assertThat(diff.pair().columns().get(0).causes())
                .extracting(CauseSummary::cause, CauseSummary::option)
                .containsExactly(tuple(Cause.NULL_VS_EMPTY, "--rule v=empty-as-null"));
    }

    @ParameterizedTest
    @EnumSource(names = {"POSTGRES", "MARIADB", "SQLITE", "DUCKDB", "CSV", "PARQUET"})
    void aLostBatchIsNamedOnlyIfNoRowOfItsRangeArrived(TestEngine engine) {
        Function<IntPredicate, TestPlace> place = kept -> engine.create(
                folder,
                "CREATE TABLE t (id int PRIMARY KEY, seen date)",
                IntStream.range(10, 30)
                        .filter(kept)
                        .mapToObj(i -> "(" + i * 10 + ", '2024-01-" + (10 + i * 7 % 20) + "')")
                        .collect(joining(", ", "INSERT INTO t VALUES ", "")));
        TestPlace source = place.apply(i -> true);
        Function<IntPredicate, List<String>> findings = kept -> TestDiff.of(source, place.apply(kept))
                .with("--key", "id")
                .pair()
                .findings();

        assertThat(findings.apply(i -> i < 12 || i > 15))
                .singleElement()
                .asString()
                .contains("4 missing rows", "run of keys", "from 120 to 150");
        assertThat(findings.apply(i -> i * 7 % 20 > 3))
                .singleElement()
                .asString()
                .contains("span of time", "from 2024-01-10 to 2024-01-13");
        assertThat(findings.apply(i -> i < 12 || i > 16 || i == 14)).isEmpty();
    }
}
