package dev.rowcall.internal.source.file.delimited;

import dev.rowcall.internal.source.file.text.Header;

/**
 * Where the table is in a delimited file.
 *
 * @param linesAbove how many lines come before the first row
 * @param width the number of fields in a row
 * @param bytesPerRow as seen at the start of the file
 */
record Layout(String delimiter, Header header, int linesAbove, int width, int bytesPerRow) {}
