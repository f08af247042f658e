package dev.rowcall.internal.source;

import static java.util.stream.Collectors.joining;

import dev.rowcall.internal.catalog.Column;
import dev.rowcall.internal.catalog.ColumnType;
import dev.rowcall.internal.catalog.Table;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/** The SQL with which an engine hashes rows. */
public interface Hashing {
    /** A column's values as text in the given encoding; NULL for NULL. */
    String spell(Column column, HashSpelling encoding);

    /** False where a type or a size is beyond the engine's hash. */
    default boolean canHash(List<Column> columns) {
        return true;
    }

    /** Present where a server must show, on these values of the column's type, that it hashes as Rowcall expects. */
    default Optional<List<HashSample>> samples(Column column) {
        return Optional.empty();
    }

    default String concat(List<String> pieces) {
        return "CONCAT(" + String.join(", ", pieces) + ")";
    }

    /** With the sign of the dividend. */
    default String remainder(String dividend, long divisor) {
        return dividend + " % " + divisor;
    }

    /** An aggregate of 64-bit numbers that cannot overflow. */
    default String sum(String number) {
        return "SUM(" + number + ")";
    }

    /** How many values {@link #among} can take. */
    default int mostListed() {
        return Integer.MAX_VALUE;
    }

    /** Whether a column, given by its quoted name, is NULL. */
    default String isNull(String column) {
        return column + " IS NULL";
    }

    /** Text as an operand of CONCAT that gives its UTF-8 bytes. */
    default String utf8(String text) {
        return text;
    }

    /** The number of bytes that text takes in UTF-8, as an operand of {@link #concat}. */
    String utf8Length(String text);

    /** The first 60 bits of the SHA-256 of text, as a whole number. */
    String sha60(String text);

    /** Division that drops the remainder. */
    String divide(String dividend, long divisor);

    /** An exact number that fits 64 bits, as {@link #integerType}. */
    String toInteger(String number);

    /** A number that fits 32 bits, in the type that takes the fewest bytes to send. */
    default String toSmallInteger(String number) {
        return toInteger(number);
    }

    ColumnType integerType();

    /** An aggregate: the number of rows, as {@link #integerType}. */
    default String rowCount() {
        return toInteger("COUNT(*)");
    }

    /** Whether a whole number is one of many. */
    default String among(String number, long[] values) {
        return number + " IN (" + Arrays.stream(values).mapToObj(Long::toString).collect(joining(",")) + ")";
    }

    /** A query of a 32-bit and a 64-bit number, as a table that is best grouped by the first, which has few values. */
    default String forGrouping(String query) {
        return "(" + query + ") hashed";
    }

    /** A quicker hash that only like servers can compare. */
    default Optional<Native> nativeHash() {
        return Optional.empty();
    }

    /** An engine's own hash. */
    interface Native {
        /** Two servers' hashes can be compared if this is the same for both. */
        String flavor();

        /** A 64-bit hash of the columns; never NULL. */
        String hash(List<HashedColumn> columns, long salt);

        /** Whether a key is one of so many whole numbers from one of the starts on, in a form for which its index is used. */
        String inRuns(String key, long[] starts, long length);

        /** A whole number: 1 if {@link #inRuns} is sure to use the table's index when no other condition competes, or else 0. */
        String usesIndex(Table table);
    }
}
