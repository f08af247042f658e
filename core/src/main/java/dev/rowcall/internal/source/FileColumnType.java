package dev.rowcall.internal.source;

import dev.rowcall.internal.value.Medium;
import java.util.Optional;

/** The type of a column whose values come from a text file or a sheet. */
public interface FileColumnType extends ColumnType {
    @Override
    Medium medium();

    /** The file, for messages. */
    String file();

    /** Whether the first row is all words, and has one here above numbers or dates, as a second header row would. */
    default boolean startsWithCaption() {
        return false;
    }

    static Optional<FileColumnType> of(Column column) {
        return column.type() instanceof FileColumnType type ? Optional.of(type) : Optional.empty();
    }
}
