package dev.rowcall.internal.value;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/** One way in which text can spell the values of a kind. */
public interface Spelling extends Serializable {
    /** The value that the text spells, or null if it spells none in this way. */
    @Nullable
    Value read(String text);
}
