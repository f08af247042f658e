package dev.rowcall.internal.value;

import dev.rowcall.internal.base.Sides;
import java.util.EnumMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What the values of one column of a text file have in common. It is fed all of them. */
public final class TextProfile {
    private final Map<Kind, Candidates> candidates = new EnumMap<>(Kind.class);
    private final boolean kindIsOpen;
    private long filled;
    private boolean hasTimeOfDay;
    private boolean hasZone;

    /**
     * @param declared the kind that the other side's type gives this column; empty between two text files, where the
     *     first value that a kind cannot read rules that kind out
     */
    public TextProfile(Optional<Kind> declared, SpellingHints hints) {
        kindIsOpen = declared.isEmpty();
        if (kindIsOpen || declared.get() == Kind.NUMBER) {
            candidates.put(
                    Kind.NUMBER,
                    new Candidates(hints.numbers()
                            .map(List::of)
                            .orElse(List.of(NumberSpelling.PLAIN, NumberSpelling.POINT, NumberSpelling.COMMA))));
        }
        if (kindIsOpen || declared.get().isDate()) {
            candidates.put(
                    Kind.DATE, new Candidates(hints.dates().map(List::of).orElse(List.of(DateSpelling.values()))));
        }
        if (kindIsOpen) {
            candidates.put(Kind.TIME, new Candidates(List.of(SimpleSpelling.TIME)));
            candidates.put(Kind.BOOLEAN, new Candidates(List.of(SimpleSpelling.BOOLEAN)));
        }
    }

    public void add(String text) {
        filled++;
        for (Iterator<Map.Entry<Kind, Candidates>> kinds = candidates.entrySet().iterator(); kinds.hasNext(); ) {
            Map.Entry<Kind, Candidates> kind = kinds.next();
            Value value = kind.getValue().read(text);
            if (value instanceof Value.Timestamp time) {
                hasTimeOfDay = true;
                hasZone |= time.zoned();
            }
            if (kindIsOpen && (kind.getValue().mostRead() < filled || staysText(kind.getKey(), text))) {
                kinds.remove();
            }
        }
    }

    /** A lone Y or N may mean many things other than true and false. */
    private static boolean staysText(Kind kind, String text) {
        return kind == Kind.NUMBER
                ? NumberSpelling.looksLikeCode(text)
                : text.equalsIgnoreCase("y") || text.equalsIgnoreCase("n");
    }

    /** Whether further values can change nothing. */
    public boolean isSettled() {
        return candidates.isEmpty();
    }

    /** Whether the values can be nothing but numbers with a decimal comma. */
    public boolean provesDecimalComma() {
        return candidates.containsKey(Kind.NUMBER)
                && candidates.get(Kind.NUMBER).best(false).equals(List.of(NumberSpelling.COMMA));
    }

    /**
     * How a column pair is read, given the profiles of the sides that are text files.
     *
     * @param commaElsewhere whether a side's other columns use a decimal comma, which casts doubt on {@code 1.234}
     */
    public static Reading settle(
            Sides<Family> families, Sides<Optional<TextProfile>> profiles, Sides<Boolean> commaElsewhere) {
        Reading declared = Reading.of(families);
        List<TextProfile> known = Stream.of(profiles.source(), profiles.target())
                .flatMap(Optional::stream)
                .toList();
        Kind spelled = declared.betweenTextFiles()
                ? commonKind(known)
                : declared.kind().isDate() ? Kind.DATE : declared.kind();
        Sides<List<Spelling>> spellings = Sides.of(side -> profiles.get(side)
                .map(profile -> profile.candidates.get(spelled))
                .map(ways -> ways.best(commaElsewhere.get(side)))
                .orElse(declared.spellings().get(side)));
        boolean timed = declared.kind() == Kind.TIMESTAMP || known.stream().anyMatch(profile -> profile.hasTimeOfDay);
        boolean zoned =
                declared.zoned() || (spelled == Kind.DATE && known.stream().anyMatch(profile -> profile.hasZone));
        return new Reading(
                families,
                spelled == Kind.DATE && timed ? Kind.TIMESTAMP : spelled,
                spellings,
                zoned,
                declared.emptyIsNull(),
                declared.betweenTextFiles() && known.stream().allMatch(profile -> profile.filled == 0));
    }

    private static Kind commonKind(List<TextProfile> profiles) {
        if (profiles.stream().allMatch(profile -> profile.filled == 0)) {
            return Kind.TEXT;
        }
        return Stream.of(Kind.NUMBER, Kind.DATE, Kind.TIME, Kind.BOOLEAN)
                .filter(kind -> profiles.stream().allMatch(profile -> profile.candidates.containsKey(kind)))
                .findFirst()
                .orElse(Kind.TEXT);
    }

    /** The spellings of one kind, plainest first, and how many values each could read. */
    private static final class Candidates {
        private final List<Spelling> spellings;
        private final long[] read;
        private boolean disagree;

        Candidates(List<Spelling> spellings) {
            this.spellings = spellings;
            this.read = new long[spellings.size()];
        }

        @Nullable
        Value read(String text) {
            Value first = spellings.get(0).read(text);
            boolean readAlikeByAll =
                    first instanceof Value.Int || (first != null && spellings.get(0) == DateSpelling.ISO);
            read[0] += first == null ? 0 : 1;
            for (int i = 1; i < read.length; i++) {
                Value value = readAlikeByAll || (first != null && spellings.get(i) == NumberSpelling.POINT)
                        ? first
                        : spellings.get(i).read(text);
                if (value != null) {
                    read[i]++;
                    disagree |= first != null && !first.equals(value);
                    first = first == null ? value : first;
                }
            }
            return first;
        }

        long mostRead() {
            long most = 0;
            for (long count : read) {
                most = Math.max(most, count);
            }
            return most;
        }

        /** The spellings that read the most values: one, unless two read some value differently. */
        List<Spelling> best(boolean commaElsewhere) {
            long most = mostRead();
            List<Spelling> best = IntStream.range(0, read.length)
                    .filter(i -> read[i] == most)
                    .mapToObj(spellings::get)
                    .toList();
            boolean plainWins = read[0] == most && !commaElsewhere;
            Spelling last = best.get(best.size() - 1);
            boolean open = disagree && !plainWins && best.size() > 1 && last != NumberSpelling.POINT;
            return open ? List.of(best.get(0), last) : List.of(best.get(0));
        }
    }
}
