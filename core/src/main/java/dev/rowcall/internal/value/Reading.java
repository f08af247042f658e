package dev.rowcall.internal.value;

import dev.rowcall.internal.base.Sides;
import java.util.List;

/**
 * How both sides of a column pair are read.
 *
 * @param spellings each side's way to spell the kind as text; two ways where its values leave that open
 * @param zoned whether dates and times compare as instants
 * @param emptyIsNull whether a side cannot tell empty text from NULL
 *
 * @param open whether it is text only because no value has been seen
 */
public record Reading(
        Sides<Family> families,
        Kind kind,
        Sides<List<Spelling>> spellings,
        boolean zoned,
        boolean emptyIsNull,
        boolean open) {
    /** From the declared types alone. */
    public static Reading of(Sides<Family> families) {
        Kind kind = Kind.between(families.source(), families.target()).orElse(Kind.MIXED);
        Sides<List<Spelling>> spellings = families.map(family -> List.of(
                kind == Kind.BINARY && family == Family.UNTYPED ? SimpleSpelling.HEX_OR_UTF8 : kind.plainSpelling()));
        return new Reading(
                families,
                kind,
                spellings,
                families.either(Family.INSTANT::equals),
                families.either(Family.UNTYPED::equals),
                false);
    }

    /** Whether the same text means the same value on both sides. */
    public boolean spelledAlike() {
        return spellings.source().equals(spellings.target());
    }

    /** Whether both sides spell their values as engines do, and in no other way. */
    public boolean isPlain() {
        return spelledAlike()
                && spellings
                        .source()
                        .equals(List.of(kind == Kind.BOOLEAN ? SimpleSpelling.BOOLEAN : kind.plainSpelling()));
    }

    public boolean betweenTextFiles() {
        return families.both(Family.UNTYPED::equals);
    }
}
