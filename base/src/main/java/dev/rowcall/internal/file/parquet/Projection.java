package dev.rowcall.internal.file.parquet;

import static java.util.stream.Collectors.joining;

import dev.rowcall.internal.base.Problem;
import dev.rowcall.internal.base.Sql;
import dev.rowcall.internal.embedded.FittingType;
import dev.rowcall.internal.file.text.Location;
import dev.rowcall.internal.lake.LakeField;
import dev.rowcall.internal.lake.LakeType;
import dev.rowcall.internal.option.DiffOptions;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.IntFunction;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** The SQL that makes a lake table's columns of what files with one schema store. They are called {@code c0}, {@code c1} and so on. */
final class Projection {
    private static final Pattern DECIMAL = Pattern.compile("DECIMAL\\(\\d+, ?(\\d+)\\)");
    private static final String WHOLE = "U?(TINYINT|SMALLINT|INTEGER|BIGINT)";
    private static final String INSTANT = "TIMESTAMP WITH TIME ZONE";

    private final SchemaNode root;
    private final boolean byId;
    private final String file;

    /** Messages name the file. */
    Projection(SchemaNode root, boolean tableHasIds, String file) {
        this.root = root;
        this.byId = tableHasIds && root.hasIds();
        this.file = file;
    }

    /** For a FROM clause. */
    String reader(List<Location> files) {
        return "read_parquet(" + Footers.argument(files) + ", hive_partitioning = false, int96_as = 'timestamp') stored"
                + IntStream.range(0, root.children().size())
                        .mapToObj(i -> "c" + i)
                        .collect(joining(", ", "(", ")"));
    }

    /** Without ids or names to go by, every value would seem to be NULL. */
    void checkFindable(List<LakeField> fields) {
        if (!byId && fields.stream().allMatch(field -> field.storedNames().isEmpty())) {
            throw Problem.unsupported(
                    file
                            + " has no field ids, and its table has no name mapping. Set the table's schema.name-mapping.default");
        }
    }

    OptionalInt position(LakeField field) {
        return position(root, field);
    }

    private OptionalInt position(SchemaNode parent, LakeField field) {
        if (byId) {
            return first(parent, column -> column.id().equals(OptionalInt.of(field.id())));
        }
        OptionalInt exact = first(parent, column -> field.storedNames().contains(column.name()));
        return exact.isPresent()
                ? exact
                : first(parent, column -> field.storedNames().stream().anyMatch(column.name()::equalsIgnoreCase));
    }

    private static OptionalInt first(SchemaNode parent, Predicate<SchemaNode> test) {
        return IntStream.range(0, parent.children().size())
                .filter(i -> test.test(parent.children().get(i)))
                .findFirst();
    }

    String column(LakeField field) {
        return field(root, field, position -> "c" + position, field.name(), 0);
    }

    private String field(SchemaNode parent, LakeField field, IntFunction<String> child, String column, int depth) {
        OptionalInt position = position(parent, field);
        return position.isPresent()
                ? convert(
                        child.apply(position.getAsInt()),
                        parent.children().get(position.getAsInt()),
                        field.type(),
                        column,
                        depth)
                : Demand.perFile(
                        Collections.singletonList(field.absent()), field.type().sql());
    }

    private String convert(String value, SchemaNode stored, LakeType type, String column, int depth) {
        String item = "item" + depth;
        if (type instanceof LakeType.Unreadable unreadable) {
            return FittingType.refusal(
                    "The column " + column + " holds the type " + unreadable.name()
                            + ", which Rowcall cannot read. Leave it out with " + DiffOptions.EXCLUDE.flagName(),
                    type.sql());
        }
        if (stored.type().equals("\"NULL\"")) {
            return "CAST(NULL AS " + type.sql() + ")";
        }
        if (type instanceof LakeType.Struct struct && stored.isStruct()) {
            return "CASE WHEN " + value + " IS NOT NULL THEN struct_pack("
                    + struct.fields().stream()
                            .map(field -> Sql.name(field.name()) + " := "
                                    + field(
                                            stored,
                                            field,
                                            position -> "struct_extract_at(" + value + ", " + (position + 1) + ")",
                                            column,
                                            depth))
                            .collect(joining(", "))
                    + ") END";
        }
        if (type instanceof LakeType.ListOf list && stored.isList()) {
            String element = convert(item, stored.element(), list.element(), column, depth + 1);
            return element.equals(item) ? value : "list_transform(" + value + ", lambda " + item + ": " + element + ")";
        }
        if (type instanceof LakeType.MapOf map && stored.isMap()) {
            String key = "struct_extract_at(" + item + ", 1)";
            String mapped = "struct_extract_at(" + item + ", 2)";
            List<String> entry = List.of(
                    convert(key, stored.entry().get(0), map.key(), column, depth + 1),
                    convert(mapped, stored.entry().get(1), map.value(), column, depth + 1));
            return entry.equals(List.of(key, mapped))
                    ? value
                    : "map_from_entries(list_transform(map_entries(" + value + "), lambda " + item
                            + ": struct_pack(k := " + entry.get(0) + ", v := " + entry.get(1) + ")))";
        }
        return widening(stored.type(), type.sql())
                .map(template -> template.replace("{}", value))
                .orElseGet(() -> FittingType.refusal(
                        "The column " + column + " is stored as " + stored.type() + " in " + file
                                + ", which cannot be read exactly as the table's " + type.sql()
                                + ". Rewrite the file, or leave the column out with " + DiffOptions.EXCLUDE.flagName(),
                        type.sql()));
    }

    /** Only conversions that keep each value, or fail. DuckDB's others would round. */
    private static Optional<String> widening(String stored, String wanted) {
        String change = stored + " to " + wanted;
        Matcher from = DECIMAL.matcher(stored);
        Matcher to = DECIMAL.matcher(wanted);
        if (stored.equals(wanted)) {
            return Optional.of("{}");
        }
        if (change.matches(
                        WHOLE + " to " + WHOLE
                                + "|(TINYINT|SMALLINT|INTEGER|FLOAT) to DOUBLE|(DATE|TIMESTAMP(_M?S)?) to TIMESTAMP(_NS)?|(JSON|UUID) to VARCHAR|BLOB to UUID")
                || (to.matches()
                        && (stored.matches(WHOLE)
                                || (from.matches()
                                        && Integer.parseInt(from.group(1)) <= Integer.parseInt(to.group(1)))))) {
            return Optional.of("CAST({} AS " + wanted + ")");
        }
        // A file's flag for instants is not always the table's, and INT96 has none. The count from 1970 is the same.
        if (change.matches("TIMESTAMP(_M?S)? to " + INSTANT)) {
            return Optional.of("make_timestamptz(epoch_us({}))");
        }
        return Optional.ofNullable(Map.of(
                        INSTANT + " to TIMESTAMP",
                        "make_timestamp(epoch_us({}))",
                        "BLOB to VARCHAR",
                        "decode({})",
                        "VARCHAR to BLOB",
                        "encode({})")
                .get(change));
    }
}
