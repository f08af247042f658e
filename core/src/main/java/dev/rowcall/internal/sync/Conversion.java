package dev.rowcall.internal.sync;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.rowcall.internal.base.Side;
import dev.rowcall.internal.base.Sides;
import dev.rowcall.internal.source.Column;
import dev.rowcall.internal.value.ColumnComparer;
import dev.rowcall.internal.value.Family;
import dev.rowcall.internal.value.Kind;
import dev.rowcall.internal.value.Likeness;
import dev.rowcall.internal.value.Numbers;
import dev.rowcall.internal.value.Reading;
import dev.rowcall.internal.value.Rules;
import dev.rowcall.internal.value.Spelling;
import dev.rowcall.internal.value.Tag;
import dev.rowcall.internal.value.Times;
import dev.rowcall.internal.value.Value;
import java.math.BigDecimal;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Function;

/** Turns a value of the other side into the one that equals it in the repaired column. Nothing is cut or rounded. */
final class Conversion {
    private final Family from;
    private final Family to;
    private final boolean typed;
    private final boolean required;
    private final ZoneId zone;
    private final Kind kind;
    private final Spelling spelling;
    private final Capacity capacity;
    private final Function<Boolean, ColumnComparer> comparerIfZoned;

    Conversion(Family from, TargetColumn target, ZoneId zone, Optional<Spelling> fileSpelling, Capacity capacity) {
        this.from = from;
        this.to = target.column().family();
        this.typed = target.column().type().holdsOnlyItsFamily();
        this.required = target.column().is(Column.Trait.NOT_NULL);
        this.zone = zone;
        this.capacity = capacity;
        Reading reading = Reading.of(new Sides<>(from, to));
        this.kind = reading.kind();
        this.spelling = fileSpelling.orElse(reading.spellings().source().get(0));
        ColumnComparer declared = new ColumnComparer(target.name(), reading, Rules.NONE, zone);
        ColumnComparer instants = new ColumnComparer(
                target.name(),
                new Reading(
                        reading.families(),
                        kind,
                        reading.spellings(),
                        true,
                        reading.emptyIsNull(),
                        false,
                        reading.provenance()),
                Rules.NONE,
                zone);
        this.comparerIfZoned = zoned -> zoned ? instants : declared;
    }

    Value convert(Value read) {
        Value value = parse(read);
        Value converted = value.isNull() ? value : typed ? inFamily(value) : inAnyForm(value);
        // The judge has the last word on whether the value is still the same.
        if (converted.tag() != value.tag()
                && comparerIfZoned.apply(value.tag() == Tag.INSTANT).compare(value, converted) == Likeness.DIFFERENT) {
            throw capacity.refusal("has no exact equal in that type");
        }
        return capacity.check(converted);
    }

    private Value parse(Value read) {
        boolean blank =
                read.isNull() || (read instanceof Value.Text && read.text().isEmpty());
        if (from == Family.UNTYPED && blank) {
            // A text file cannot tell the two apart, so either is equal.
            return required && to == Family.TEXT ? new Value.Text("") : Value.NULL;
        }
        boolean keptAsSpelled = to.isTextual()
                || (!typed
                        && from != Family.UNTYPED
                        && kind != Kind.NUMBER
                        && kind != Kind.BOOLEAN
                        && kind != Kind.BINARY);
        Value parsed = read instanceof Value.Text && !keptAsSpelled ? spelling.read(read.text()) : null;
        return parsed == null ? read : parsed;
    }

    /** A value that has no form in the family stays as it is, for the column's limit to refuse. */
    private Value inFamily(Value value) {
        return switch (to) {
            case INTEGER, DECIMAL -> exactNumber(value);
            case FLOAT, DOUBLE -> floating(value);
            case BOOLEAN -> truth(value);
            case TEXT, OTHER ->
                value instanceof Value.Bytes bytes
                        ? new Value.Text(new String(bytes.value(), UTF_8))
                        : new Value.Text(value.text());
            case DATE ->
                value.tag() != Tag.DATE && Times.convert(value, false, zone) instanceof Value.Timestamp time
                        ? new Value.Date(time.local().toLocalDate().toEpochDay())
                        : value;
            case TIMESTAMP, INSTANT -> Times.convert(value, to == Family.INSTANT, zone);
            case UUID ->
                value instanceof Value.Bytes ? comparerIfZoned.apply(false).typed(Side.SOURCE, value) : value;
            case BINARY ->
                value instanceof Value.Uuid
                        ? Value.parse(Tag.BYTES, "\\x" + value.text().replace("-", ""))
                        : value;
            case JSON -> kind == Kind.JSON && value.tag() != Tag.BYTES ? new Value.Json(value.text()) : value;
            case TIME, UNTYPED, ANY -> value;
        };
    }

    /** For a column whose declared type is only a suggestion. */
    private Value inAnyForm(Value value) {
        return switch (to) {
            case TEXT -> value instanceof Value.Bytes && kind != Kind.BINARY ? value : inFamily(value);
            case DATE, TIMESTAMP ->
                value.tag() == Tag.INSTANT
                                && from == Family.INSTANT
                                && zone.normalized().equals(ZoneOffset.UTC)
                        ? Times.convert(value, false, zone)
                        : value;
            case BINARY, UUID -> inFamily(value);
            default -> value;
        };
    }

    private Value exactNumber(Value value) {
        BigDecimal number = value instanceof Value.Int ? null : Numbers.exact(value);
        if (number == null) {
            return value instanceof Value.Float32 special ? new Value.Float64(special.value()) : value;
        }
        return new Value.Decimal(
                to == Family.DECIMAL && value instanceof Value.Decimal ? number : number.stripTrailingZeros());
    }

    private Value floating(Value value) {
        if (value.tag() == (to == Family.FLOAT ? Tag.FLOAT : Tag.DOUBLE)
                || (Numbers.exact(value) == null && value.tag() != Tag.FLOAT && value.tag() != Tag.DOUBLE)) {
            return value;
        }
        String digits = value instanceof Value.Bool ? exactNumber(value).text() : value.text();
        return Value.parse(to == Family.FLOAT ? Tag.FLOAT : Tag.DOUBLE, digits);
    }

    private static Value truth(Value value) {
        BigDecimal number = Numbers.exact(value);
        boolean zeroOrOne = number != null && (number.signum() == 0 || number.compareTo(BigDecimal.ONE) == 0);
        return number != null && zeroOrOne ? new Value.Bool(number.signum() != 0) : value;
    }
}
