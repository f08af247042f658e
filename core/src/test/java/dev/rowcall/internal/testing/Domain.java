package dev.rowcall.internal.testing;

import java.time.LocalDate;
import java.util.HexFormat;
import java.util.List;
import java.util.UUID;

/** Values that are all different from one another, and the types that can hold them all. Near misses come first. */
enum Domain {
    WHOLE(SqlType.BIGINT, SqlType.DECIMAL),
    MONEY(SqlType.DECIMAL, SqlType.DOUBLE),
    REAL(SqlType.DOUBLE),
    WORDS(SqlType.TEXT),
    FLAG(SqlType.BOOLEAN, SqlType.BIGINT),
    DAY(SqlType.DATE, SqlType.TIMESTAMP),
    MOMENT(SqlType.TIMESTAMP, SqlType.INSTANT),
    CLOCK(SqlType.TIME),
    IDENTIFIER(SqlType.UUID_TYPE, SqlType.TEXT),
    BYTES(SqlType.BINARY),
    DOCUMENT(SqlType.JSON);

    @SuppressWarnings("ImmutableEnumChecker")
    final List<SqlType> types;

    Domain(SqlType... types) {
        this.types = List.of(types);
    }

    /** How many of the first values are awkward ones. */
    int awkwardCount() {
        return awkward().size();
    }

    /** Different numbers give different values, except among flags. */
    String value(int number) {
        if (number < awkwardCount() || this == FLAG) {
            return awkward().get(number % awkwardCount());
        }
        return switch (this) {
            case WHOLE -> Integer.toString(number + 100);
            case MONEY, REAL -> number + 100 + ".25";
            case WORDS -> "word " + number;
            case DAY -> LocalDate.of(2001, 1, 1).plusDays(number).toString();
            case MOMENT -> DAY.value(number + DAY.awkwardCount()) + " 10:11:12.5";
            case CLOCK -> "10:11:12." + (100_001 + number * 10);
            case IDENTIFIER -> new UUID(0xabcdef00_1234_4000L, Long.MIN_VALUE + number).toString();
            case BYTES -> HexFormat.of().toHexDigits(number);
            case DOCUMENT -> "{\"n\": " + number + "}";
            case FLAG -> throw new AssertionError();
        };
    }

    private List<String> awkward() {
        return switch (this) {
            case WHOLE ->
                List.of(
                        "0",
                        "1",
                        "-1",
                        "10",
                        "4294967296",
                        "4294967297",
                        "9007199254740992",
                        "9007199254740993",
                        "9223372036854775807",
                        "-9223372036854775808");
            case MONEY -> List.of("0", "1.5", "-1.5", "15", "0.15", "0.000001", "-0.5", "100", "123456789.123456");
            case REAL ->
                List.of("0", "0.1", "0.30000000000000004", "0.3", "2e23", "1e-7", "-1e300", "1e15", "4.5e-300");
            case WORDS ->
                List.of(
                        "a",
                        "A",
                        "a ",
                        " a",
                        "ä",
                        "a\u0308",
                        "~",
                        "1:a",
                        "a,b",
                        "NULL",
                        "it's",
                        "\"q\"",
                        "back\\slash",
                        "😀",
                        "😁",
                        "ß",
                        "ss");
            case FLAG -> List.of("0", "1");
            case DAY -> List.of("1970-01-01", "1969-12-31", "2000-02-29", "1582-10-10", "9999-12-31", "1000-01-01");
            case MOMENT ->
                List.of(
                        "2024-03-10 02:30:00",
                        "2024-03-10 02:30:00.000001",
                        "2024-03-10 02:30:00.1",
                        "2024-03-10 00:00:00",
                        "2024-11-03 01:30:00",
                        "1971-01-01 00:00:10");
            case CLOCK -> List.of("00:00:00", "00:00:00.000001", "00:00:10", "23:59:59.999999", "10:00:00");
            case IDENTIFIER -> List.of("00000000-0000-0000-0000-000000000000", "ffffffff-ffff-ffff-ffff-ffffffffffff");
            case BYTES -> List.of("00", "0000", "61", "41", "6120", "ff", "c3a4");
            case DOCUMENT -> List.of("{}", "[]", "[1, 2]", "[2, 1]", "{\"a\": null}", "{\"a\": \"1\"}", "{\"a\": 1}");
        };
    }
}
