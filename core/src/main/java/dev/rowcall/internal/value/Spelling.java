package dev.rowcall.internal.value;

import org.jspecify.annotations.Nullable;

/** One way in which text can spell the values of a kind. */
public interface Spelling {
    /** The value that the text spells, or null if it spells none in this way. */
    @Nullable
    Value read(String text);
}
