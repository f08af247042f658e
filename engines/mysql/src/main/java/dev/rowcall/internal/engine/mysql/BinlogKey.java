package dev.rowcall.internal.engine.mysql;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.rowcall.internal.base.Jdbc;
import dev.rowcall.internal.catalog.Column;
import dev.rowcall.internal.catalog.Table;
import dev.rowcall.internal.source.repair.Literals;
import dev.rowcall.internal.value.Family;
import dev.rowcall.internal.value.Value;
import java.io.Serializable;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.charset.Charset;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** Where a table's key stands in the binary log's rows, which name no columns, and how its values are written there. */
record BinlogKey(List<Part> parts, int width) {
    private static final Map<String, Integer> BITS =
            Map.of("tinyint", 8, "smallint", 16, "mediumint", 24, "int", 32, "bigint", 64);
    private static final Pattern OTHER_TYPES =
            Pattern.compile("decimal|(var)?(char|binary)|(tiny|medium|long)?(text|blob)|date|datetime|timestamp|uuid");

    /** The client counts earlier days by the Julian calendar, as the server does not. */
    private static final long FIRST_GREGORIAN_MICROS = LocalDate.of(1583, 1, 1).toEpochDay() * 86_400_000_000L;

    record Part(int position, Column column, String charset) {
        String base() {
            return column.declared().toLowerCase(Locale.ROOT).split("[( ]", 2)[0];
        }

        boolean isReadable() {
            return (BITS.containsKey(base()) || OTHER_TYPES.matcher(base()).matches())
                    && (column.family() != Family.TEXT || charset.matches("utf8.*|latin1|ascii"));
        }
    }

    static BinlogKey of(Connection connection, Table table, List<Column> key) throws SQLException {
        String sql = "SELECT column_name, character_set_name FROM information_schema.columns" + MySqlCatalog.THIS_TABLE
                + " ORDER BY ordinal_position";
        List<List<String>> columns = Jdbc.query(
                connection,
                sql,
                row -> List.of(row.getString(1), Objects.toString(row.getString(2), "")),
                table.name().name(),
                table.name().name());
        return new BinlogKey(
                key.stream()
                        .flatMap(column -> IntStream.range(0, columns.size())
                                .filter(i -> columns.get(i).get(0).equals(column.name()))
                                .mapToObj(
                                        i -> new Part(i, column, columns.get(i).get(1))))
                        .toList(),
                columns.size());
    }

    /** The key's cells in a row that has only some columns. Those that it lacks are as in the earlier version, if there is one. */
    Optional<List<Optional<Serializable>>> cells(
            Serializable[] row, BitSet included, Optional<List<Optional<Serializable>>> earlier) {
        List<Optional<Serializable>> cells = new ArrayList<>();
        for (Part part : parts) {
            if (included.get(part.position)) {
                cells.add(Optional.ofNullable(row[included.get(0, part.position).cardinality()]));
            } else if (earlier.isPresent()) {
                cells.add(earlier.get().get(cells.size()));
            } else {
                return Optional.empty();
            }
        }
        return Optional.of(cells);
    }

    /** All that the cells may mean. None if they cannot be read. */
    List<List<Value>> values(List<Optional<Serializable>> cells) {
        List<List<Value>> keys = List.of(List.of());
        for (int i = 0; i < parts.size(); i++) {
            Part part = parts.get(i);
            List<Value> readings = cells.get(i).map(cell -> read(part, cell)).orElse(List.of(Value.NULL));
            keys = keys.stream()
                    .flatMap(start -> readings.stream()
                            .map(value -> Stream.concat(start.stream(), Stream.of(value))
                                    .toList()))
                    .toList();
        }
        return keys;
    }

    private static List<Value> read(Part part, Serializable cell) {
        Family family = part.column.family();
        Integer bits = BITS.get(part.base());
        if (bits != null && (cell instanceof Integer || cell instanceof Long)) {
            long signed = ((Number) cell).longValue();
            boolean wrapped = signed < 0
                    && part.column.declared().toLowerCase(Locale.ROOT).contains("unsigned");
            return List.of(
                    wrapped
                            ? new Value.Decimal(new BigDecimal(
                                    BigInteger.ONE.shiftLeft(bits).add(BigInteger.valueOf(signed))))
                            : new Value.Int(signed));
        }
        if (cell instanceof BigDecimal number && family == Family.DECIMAL) {
            return List.of(new Value.Decimal(number));
        }
        if (cell instanceof Long micros
                && family.kind().isDate()
                && micros >= FIRST_GREGORIAN_MICROS
                && (micros != 0 || family != Family.INSTANT)) {
            return List.of(new Value.Timestamp(
                    Math.floorDiv(micros, 1_000_000),
                    Math.floorMod(micros, 1_000_000) * 1000,
                    family == Family.INSTANT));
        }
        return cell instanceof byte[] bytes ? read(part, bytes) : List.of();
    }

    /** The log leaves out the padding of a column of fixed length. */
    private static List<Value> read(Part part, byte[] bytes) {
        return switch (part.column.family()) {
            case BINARY ->
                List.of(new Value.Bytes(
                        part.base().equals("binary")
                                ? Arrays.copyOf(
                                        bytes,
                                        Literals.sizes(part.column.declared()).get(0))
                                : bytes));
            case UUID -> uuids(Arrays.copyOf(bytes, 16));
            case TEXT -> {
                String text =
                        new String(bytes, part.charset.equals("latin1") ? Charset.forName("windows-1252") : UTF_8);
                yield !part.charset.startsWith("utf8") && text.indexOf('\uFFFD') >= 0
                        ? List.of()
                        : List.of(new Value.Text(part.base().equals("char") ? StringUtils.stripEnd(text, " ") : text));
            }
            default -> List.of();
        };
    }

    /** MariaDB keeps the five parts of some UUIDs in reverse, by a rule that has changed between releases. */
    private static List<Value> uuids(byte[] bytes) {
        byte[] reversed = ByteBuffer.allocate(16)
                .put(bytes, 12, 4)
                .put(bytes, 10, 2)
                .put(bytes, 8, 2)
                .put(bytes, 6, 2)
                .put(bytes, 0, 6)
                .array();
        return Stream.of(bytes, reversed)
                .map(ByteBuffer::wrap)
                .<Value>map(halves -> new Value.Uuid(new UUID(halves.getLong(), halves.getLong())))
                .toList();
    }
}
