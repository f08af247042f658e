package dev.rowcall.internal.value;

import dev.rowcall.internal.base.Problem;
import dev.rowcall.internal.base.Side;
import dev.rowcall.internal.base.Sides;
import java.io.Serializable;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.UUID;

/** Decides whether two values of a column pair are equal. Nothing else does. */
public final class ColumnComparer implements Serializable {
    private final String name;
    private final Reading reading;
    private final Rules rules;
    private final ZoneId zone;
    private final boolean hasRules;
    private final boolean spelledAlike;
    private final boolean ambiguous;
    private final boolean readsPlainly;

    /** A double, or a file's spelling of one, is then cut to the digits that a sheet has. An exact column's number never is. */
    private final boolean meetsSheet;

    public ColumnComparer(String name, Reading reading, Rules rules, ZoneId zone) {
        this.name = name;
        this.reading = reading;
        this.rules = rules;
        this.zone = zone;
        boolean holdsText = reading.families().either(family -> family.isTextual() || family == Family.ANY);
        boolean holdsTime = reading.kind() == Kind.TIMESTAMP || reading.kind() == Kind.TIME;
        this.hasRules =
                (holdsText && !rules.text().isEmpty()) || (holdsTime && rules.timeDigits() < Rules.ALL_TIME_DIGITS);
        this.spelledAlike = reading.spelledAlike();
        this.meetsSheet = reading.provenance().media().either(Medium.SHEET::equals);
        this.ambiguous = reading.spellings().either(ways -> ways.size() > 1);
        boolean ownKind =
                reading.families().either(family -> family.kind() == reading.kind() && family != Family.UNTYPED);
        this.readsPlainly = ownKind
                && reading.families().either(Family.UNTYPED::equals)
                && spelledAlike
                && reading.spellings().source().equals(List.of(reading.kind().plainSpelling()))
                && EnumSet.of(Kind.NUMBER, Kind.BOOLEAN, Kind.DATE, Kind.TIMESTAMP)
                        .contains(reading.kind());
    }

    /** Whether a file's text is the same as a typed value that it spells as engines do. */
    public boolean readsPlainly() {
        return readsPlainly;
    }

    public String name() {
        return name;
    }

    public Reading reading() {
        return reading;
    }

    public Kind kind() {
        return reading.kind();
    }

    public Rules rules() {
        return rules;
    }

    /** Those that can make a difference in this column, as they are typed. */
    public List<String> ruleLabels() {
        List<String> labels = new ArrayList<>();
        if (reading.families().either(family -> family.isTextual() || family == Family.ANY)) {
            rules.text().forEach(rule -> labels.add(rule.label()));
        }
        if ((kind() == Kind.TIMESTAMP || kind() == Kind.TIME) && rules.timeDigits() < Rules.ALL_TIME_DIGITS) {
            labels.add("time-precision " + rules.timeDigits());
        }
        rules.tolerance().ifPresent(tolerance -> labels.add("tolerance " + tolerance.label()));
        if (reading.dependsOnZone()) {
            labels.add("time-zone " + (zone.equals(ZoneOffset.UTC) ? "UTC" : zone.getId()));
        }
        return labels;
    }

    public ZoneId zone() {
        return zone;
    }

    /** Whether a rule can make two different values of this column one. */
    public boolean hasRules() {
        return hasRules;
    }

    /** Whether values that were read alike, byte for byte, are equal. */
    public boolean equalWhenIdentical() {
        return spelledAlike;
    }

    /** Whether values that differ within a side also differ once read as the kind, with the rules applied. */
    public boolean keepsApart(Side side) {
        Family family = reading.families().get(side);
        boolean converted = (family.isTextual() && kind() != Kind.TEXT) || reading.isTranslated();
        boolean movedByZone =
                reading.zoned() && family != Family.INSTANT && !zone.getRules().isFixedOffset();
        return !hasRules
                && !(meetsSheet && family == Family.DOUBLE)
                && !converted
                && !movedByZone
                && family != Family.ANY
                && family != Family.OTHER
                && family != Family.JSON;
    }

    /** Whether {@link #keyForm} returns every value of this form as it is, which saves decoding it. */
    public boolean isKeyForm(Tag tag) {
        return !hasRules
                && switch (tag) {
                    case INTEGER -> kind() != Kind.TEXT;
                    case TEXT -> kind() == Kind.TEXT;
                    case UUID -> true;
                    case TIMESTAMP -> !reading.zoned();
                    default -> false;
                };
    }

    /** One form for all values that are equal in a key or a multiset. */
    public Value keyForm(Side side, Value value) {
        List<Spelling> ways = reading.spellings().get(side);
        Value form = canonical(value, ways.get(0), hasRules);
        if (ways.size() > 1 && !spelledAlike && !form.equals(canonical(value, ways.get(1), hasRules))) {
            throw twoReadings(side);
        }
        String currency = reading.evidence().currencies() ? NumberText.currencyOf(value) : "";
        return currency.isEmpty() ? form : new Value.Text(currency + form.text());
    }

    /** Whether two keys of one side that count as one are written differently, beyond what the rules accept. */
    public boolean isSpelledTwoWays(Value first, Value second) {
        return reading.betweenTextFiles()
                && kind() != Kind.TEXT
                && kind() != Kind.JSON
                && (kind() != Kind.TIMESTAMP || rules.timeDigits() == Rules.ALL_TIME_DIGITS)
                && first instanceof Value.Text
                && second instanceof Value.Text
                && !rules.afterReading(rules.beforeReading(first))
                        .equals(rules.afterReading(rules.beforeReading(second)));
    }

    /**
     * What a value means, for conditions and repairs: cleaned by the rules, read as its kind, and in its zone. It keeps
     * its letter case and all its digits. Empty if it has two readings.
     */
    public Optional<Value> understood(Side side, Value value) {
        List<Spelling> ways = reading.spellings().get(side);
        Value cleaned = hasRules ? rules.beforeReading(value) : value;
        Value meant = parse(cleaned, ways.get(0));
        for (int i = 1; i < ways.size(); i++) {
            Value other = parse(cleaned, ways.get(i));
            if (!(other instanceof Value.Text) && !Numbers.canonical(other).equals(Numbers.canonical(meant))) {
                return Optional.empty();
            }
        }
        return Optional.of(reading.zoned() ? Times.convert(meant, true, zone) : uuidOfBytes(meant));
    }

    /** As {@link #understood}, for a caller that cannot go on with two readings. */
    public Value unambiguous(Side side, Value value) {
        return understood(side, value).orElseThrow(() -> twoReadings(side));
    }

    /** Empty unless it is text that names one. */
    public static String currencyOf(Value value) {
        return NumberText.currencyOf(value);
    }

    /** Whether both are amounts of money, in different currencies. */
    public boolean differInCurrency(Value source, Value target) {
        if (!reading.evidence().currencies()) {
            return false;
        }
        Sides<String> currencies = new Sides<>(source, target).map(NumberText::currencyOf);
        return !currencies.either(String::isEmpty) && !currencies.source().equals(currencies.target());
    }

    /** The value as its kind, with no rule applied. Text that spells no such value stays text. */
    public Value typed(Side side, Value value) {
        return canonical(value, reading.spellings().get(side).get(0), false);
    }

    public Likeness compare(Value source, Value target) {
        if (spelledAlike && source.equals(target)) {
            return Likeness.SAME;
        }
        if (differInCurrency(source, target)) {
            return Likeness.DIFFERENT;
        }
        List<Spelling> sourceWays = reading.spellings().source();
        List<Spelling> targetWays = reading.spellings().target();
        Likeness likeness = compare(source, sourceWays.get(0), target, targetWays.get(0));
        if (ambiguous) {
            Likeness other = compare(
                    source, sourceWays.get(sourceWays.size() - 1), target, targetWays.get(targetWays.size() - 1));
            // Two files that are open in the same way could still have been written in opposite ways.
            Likeness crossed = compare(source, sourceWays.get(0), target, targetWays.get(targetWays.size() - 1));
            boolean differs = likeness == Likeness.DIFFERENT;
            if (differs != (other == Likeness.DIFFERENT) || differs != (crossed == Likeness.DIFFERENT)) {
                throw twoReadings(targetWays.size() > 1 ? Side.TARGET : Side.SOURCE);
            }
        }
        return likeness;
    }

    private Likeness compare(Value source, Spelling sourceWay, Value target, Spelling targetWay) {
        Value first = canonical(source, sourceWay, false);
        Value second = canonical(target, targetWay, false);
        if (first.equals(second)
                || Numbers.isWidening(source, second)
                || Numbers.isWidening(target, first)
                || spellsSameNumber(source, target)) {
            return isRespelled(source, target) ? Likeness.RESPELLED : Likeness.SAME;
        }
        if (hasRules) {
            first = canonical(source, sourceWay, true);
            second = canonical(target, targetWay, true);
        }
        boolean accepted = first.equals(second)
                || (rules.tolerance().isPresent() && rules.tolerance().get().covers(first, second));
        return accepted ? Likeness.BY_RULE : Likeness.DIFFERENT;
    }

    /** A column with no declared type meets text as text, but may hold a number that the text spells. */
    private boolean spellsSameNumber(Value source, Value target) {
        if (kind() != Kind.TEXT || (source instanceof Value.Text) == (target instanceof Value.Text)) {
            return false;
        }
        if (reading.families().either(Family.OTHER::equals)
                || reading.families().get(source instanceof Value.Text ? Side.TARGET : Side.SOURCE) == Family.UNTYPED) {
            // A sheet's 7 is not the text 007: it is what a spreadsheet makes of it.
            return false;
        }
        Value spelled = NumberSpelling.PLAIN.read((source instanceof Value.Text ? source : target).text());
        return spelled != null
                && Numbers.canonical(spelled).equals(Numbers.canonical(source instanceof Value.Text ? target : source));
    }

    private boolean isRespelled(Value source, Value target) {
        if (reading.betweenTextFiles()) {
            boolean retyped = reading.provenance().bothTyped()
                    && (source instanceof Value.Text) != (target instanceof Value.Text);
            return !source.isNull()
                    && !target.isNull()
                    && (retyped || !source.text().equals(target.text()));
        }
        Value text = source instanceof Value.Text ? source : target;
        return !reading.isTranslated()
                && kind() != Kind.BOOLEAN
                && Numbers.exact(source instanceof Value.Text ? target : source) != null
                && text instanceof Value.Text
                && NumberStyle.isCode(text.text());
    }

    /** Text that spells no value of the kind stays text. */
    private Value parse(Value value, Spelling spelling) {
        if (value instanceof Value.Text && reading.emptyIsNull() && value.text().isEmpty()) {
            return Value.NULL;
        }
        Value parsed = spelling.read(value, zone);
        return parsed == null ? value : parsed;
    }

    private Value uuidOfBytes(Value value) {
        return kind() == Kind.UUID && value instanceof Value.Bytes bytes && bytes.value().length == 16
                ? SimpleSpelling.uuid(bytes.value())
                : value;
    }

    private Value canonical(Value read, Spelling spelling, boolean withRules) {
        Value value = parse(withRules ? rules.beforeReading(read) : read, spelling);
        value = switch (kind()) {
            case NUMBER, BOOLEAN, MIXED ->
                Numbers.canonical(
                        meetsSheet
                                        && (read instanceof Value.Float64
                                                || read instanceof Value.Text
                                                || reading.betweenTextFiles())
                                ? Numbers.asSheetKeeps(value)
                                : value);
            case DATE, TIMESTAMP -> Times.convert(value, reading.zoned(), zone);
            case UUID -> uuidOfBytes(value);
            case JSON ->
                value instanceof Value.Json
                                || (hasText(value) && reading.families().either(Family.JSON::equals))
                        ? CanonicalJson.of(value.text())
                        : asText(value);
            case TEXT -> asText(value);
            case TIME, BINARY -> value;
        };
        return withRules ? rules.afterReading(value) : value;
    }

    private static boolean hasText(Value value) {
        return !value.isNull() && !(value instanceof Value.Bytes);
    }

    /** Where both sides give each value a type, a number among text is still the same number however it is written. */
    private Value asText(Value value) {
        Provenance from = reading.provenance();
        if (value instanceof Value.Text || !hasText(value) || (from.bothTyped() && from.exact())) {
            return value;
        }
        boolean bare = from.bothTyped() && value instanceof Value.Decimal;
        return new Value.Text((bare ? Numbers.canonical(value) : value).text());
    }

    private Problem twoReadings(Side side) {
        String option = "--" + side.label();
        String column = reading.provenance().describe(side, name);
        return Problem.data(
                kind() == Kind.NUMBER
                        ? column
                                + " has numbers such as 1,234 or 1.234, where the mark may be a decimal or a thousands mark, and the result depends on it. Give "
                                + option + "-decimal , or " + option + "-decimal ."
                        : column
                                + " has dates that may put the day or the month first, and the result depends on it. Give "
                                + option + "-date-format dmy or " + option + "-date-format mdy");
    }
}
