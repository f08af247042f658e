package dev.rowcall.internal.source.file;

import dev.rowcall.internal.source.file.text.TextTable;

/** The rows of a table that is kept in files. */
sealed interface Contents permits Contents.Text, ParquetTable {
    /** Rows that Java reads. */
    record Text(TextTable table) implements Contents {}
}
