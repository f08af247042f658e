package dev.rowcall.internal.value;

import static java.util.Objects.requireNonNull;

import dev.rowcall.internal.base.Sides;
import java.io.Serializable;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** What the values of one column of a text file or sheet have in common. It is fed all of them. */
public final class TextProfile implements Serializable {
    private static final List<Spelling> NUMBERS =
            List.of(NumberSpelling.PLAIN, NumberSpelling.POINT, NumberSpelling.COMMA);
    private static final List<Spelling> DATES =
            List.of(DateSpelling.ISO, DateSpelling.DAY_FIRST, DateSpelling.MONTH_FIRST);

    private final Map<Kind, Candidates> candidates = new EnumMap<>(Kind.class);
    private final Set<Kind> typedKinds = EnumSet.noneOf(Kind.class);
    private final boolean kindIsOpen;
    private final boolean hasDatePattern;
    private long filled;
    private long texts;
    private long shortYears;
    private boolean hasTimeOfDay;
    private boolean hasZone;

    /**
     * @param declared the kind that the other side's type gives this column; empty between two text files, where the
     *     first value that a kind cannot read rules that kind out
     */
    public TextProfile(Optional<Kind> declared, SpellingHints hints) {
        kindIsOpen = declared.isEmpty();
        hasDatePattern = hints.dates().filter(DatePattern.class::isInstance).isPresent();
        if (kindIsOpen || declared.get() == Kind.NUMBER) {
            candidates.put(
                    Kind.NUMBER, new Candidates(hints.numbers().map(List::of).orElse(NUMBERS)));
        }
        if (kindIsOpen || declared.get().isDate()) {
            candidates.put(Kind.DATE, new Candidates(hints.dates().map(List::of).orElse(DATES)));
        }
        if (kindIsOpen) {
            candidates.put(Kind.TIME, new Candidates(List.of(SimpleSpelling.TIME)));
            candidates.put(Kind.BOOLEAN, new Candidates(List.of(SimpleSpelling.BOOLEAN)));
        }
    }

    public void add(String text) {
        if (text.isEmpty()) {
            return;
        }
        boolean anyRead = false;
        filled++;
        for (Iterator<Map.Entry<Kind, Candidates>> kinds = candidates.entrySet().iterator(); kinds.hasNext(); ) {
            Map.Entry<Kind, Candidates> kind = kinds.next();
            Value value = kind.getValue().read(text);
            anyRead |= value != null;
            noteClock(value instanceof Value.Timestamp ? value : Value.NULL);
            if (kindIsOpen && (kind.getValue().mostRead() < filled || staysText(kind.getKey(), text))) {
                kinds.remove();
            }
        }
        boolean mayBeDate = kindIsOpen ? shortYears == texts : candidates.containsKey(Kind.DATE);
        shortYears += mayBeDate && !anyRead && DateSpelling.hasShortYear(text) ? 1 : 0;
        texts++;
    }

    /** Takes text, or a value that came with its type, as a cell or a JSON value does. */
    public void add(Value value) {
        Kind own = kindOf(value.tag());
        if (own == Kind.TEXT) {
            add(value.isNull() ? "" : value.text());
            return;
        }
        filled++;
        typedKinds.add(own);
        noteClock(value);
        boolean isBit = value instanceof Value.Int number && (number.value() == 0 || number.value() == 1);
        candidates.entrySet().removeIf(kind -> {
            boolean fits = kind.getKey() == own || (isBit && kind.getKey() == Kind.BOOLEAN);
            if (fits) {
                kind.getValue().countTyped();
            }
            return kindIsOpen && !fits;
        });
    }

    /** Takes in the profile of other rows of the column, which began as this one did. */
    public void add(TextProfile other) {
        filled += other.filled;
        texts += other.texts;
        shortYears += other.shortYears;
        hasTimeOfDay |= other.hasTimeOfDay;
        hasZone |= other.hasZone;
        typedKinds.addAll(other.typedKinds);
        candidates.keySet().retainAll(other.candidates.keySet());
        candidates.forEach((kind, own) -> own.add(requireNonNull(other.candidates.get(kind))));
        candidates.values().removeIf(own -> kindIsOpen && own.mostRead() < filled);
    }

    private static Kind kindOf(Tag tag) {
        return switch (tag) {
            case INTEGER, DECIMAL, DOUBLE, FLOAT -> Kind.NUMBER;
            case DATE, TIMESTAMP, INSTANT, ODD_DATE -> Kind.DATE;
            case TIME -> Kind.TIME;
            case BOOLEAN -> Kind.BOOLEAN;
            case JSON -> Kind.JSON;
            case NULL, TEXT, BYTES, UUID -> Kind.TEXT;
        };
    }

    private void noteClock(Value value) {
        if (value instanceof Value.Timestamp time) {
            hasTimeOfDay = true;
            hasZone |= time.zoned();
        }
    }

    /** A lone Y or N may mean many things other than true and false. */
    private static boolean staysText(Kind kind, String text) {
        return kind == Kind.NUMBER
                ? NumberSpelling.looksLikeCode(text)
                : text.equalsIgnoreCase("y") || text.equalsIgnoreCase("n");
    }

    /** Whether further text can change nothing. */
    public boolean isSettled() {
        return candidates.isEmpty() && shortYears < texts;
    }

    /** Whether the values can be nothing but numbers with a decimal comma. */
    public boolean provesDecimalComma() {
        return candidates.containsKey(Kind.NUMBER)
                && candidates.get(Kind.NUMBER).best(false).equals(List.of(NumberSpelling.COMMA));
    }

    /** Whether it holds dates such as {@code 03/04/24}, which say neither their order nor their century. */
    public boolean needsDatePattern() {
        return !hasDatePattern && shortYears > 0 && (!kindIsOpen || shortYears == texts);
    }

    public boolean holdsDates() {
        return filled > 0 && candidates.containsKey(Kind.DATE) && !candidates.containsKey(Kind.NUMBER);
    }

    public static Reading settle(
            Sides<Family> families, Sides<Optional<TextProfile>> profiles, Sides<Boolean> commaElsewhere) {
        return settle(Reading.of(families), profiles, commaElsewhere);
    }

    /**
     * How a column pair is read, given the profiles of the sides that are text files.
     *
     * @param commaElsewhere whether a side's other columns use a decimal comma, which casts doubt on {@code 1.234}
     */
    public static Reading settle(
            Reading declared, Sides<Optional<TextProfile>> profiles, Sides<Boolean> commaElsewhere) {
        List<TextProfile> known = Stream.of(profiles.source(), profiles.target())
                .flatMap(Optional::stream)
                .toList();
        Kind spelled = spelledKind(declared, known);
        Spelling plain = spelled == Kind.JSON ? SimpleSpelling.NESTED : spelled.plainSpelling();
        Sides<List<Spelling>> spellings = Sides.of(side -> profiles.get(side)
                .map(profile -> profile.candidates.get(spelled))
                .map(ways -> ways.best(commaElsewhere.get(side)))
                .orElse(spelled == declared.kind() ? declared.spellings().get(side) : List.of(plain)));
        boolean timed = declared.kind() == Kind.TIMESTAMP || known.stream().anyMatch(profile -> profile.hasTimeOfDay);
        boolean zoned =
                declared.zoned() || (spelled == Kind.DATE && known.stream().anyMatch(profile -> profile.hasZone));
        return new Reading(
                declared.families(),
                spelled == Kind.DATE && timed ? Kind.TIMESTAMP : spelled,
                spellings,
                zoned,
                declared.emptyIsNull(),
                declared.betweenTextFiles() && known.stream().allMatch(profile -> profile.filled == 0),
                declared.provenance());
    }

    private static Kind spelledKind(Reading declared, List<TextProfile> profiles) {
        if (declared.kind() != Kind.TEXT) {
            return declared.kind().isDate() ? Kind.DATE : declared.kind();
        }
        if (profiles.stream().anyMatch(profile -> profile.typedKinds.contains(Kind.JSON))) {
            return Kind.JSON;
        }
        // Against a column of text, numbers stay text: a sheet's 7 is what became of 007.
        Predicate<Kind> fits = declared.betweenTextFiles()
                ? kind -> profiles.stream().allMatch(profile -> profile.candidates.containsKey(kind))
                : kind -> kind != Kind.NUMBER
                        && profiles.stream()
                                .allMatch(profile -> profile.texts == 0 && profile.typedKinds.equals(Set.of(kind)));
        return profiles.stream().allMatch(profile -> profile.filled == 0)
                ? Kind.TEXT
                : Stream.of(Kind.NUMBER, Kind.DATE, Kind.TIME, Kind.BOOLEAN)
                        .filter(fits)
                        .findFirst()
                        .orElse(Kind.TEXT);
    }
}
