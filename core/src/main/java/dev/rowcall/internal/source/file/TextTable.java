package dev.rowcall.internal.source.file;

import dev.rowcall.internal.row.RowBuilder;
import dev.rowcall.internal.source.Column;
import dev.rowcall.internal.source.EmbeddedScan;
import dev.rowcall.internal.source.Table;
import dev.rowcall.internal.value.SpellingHints;
import java.util.List;
import java.util.Optional;
import java.util.function.LongPredicate;

/** A table whose values are all text, and are read by Java. */
non-sealed interface TextTable extends DataFile {
    /** Each has a {@link TextColumn} as its type. */
    List<Column> columns();

    Table.Size size();

    List<String> notes();

    SpellingHints hints();

    /** Stops early when {@code more}, given the number of rows so far, says so. */
    void read(List<Column> columns, LongPredicate more, RowBuilder out);

    Optional<EmbeddedScan> embed(List<Column> columns);
}
