package dev.rowcall.internal.source.file;

import java.util.List;

/**
 * Where the table is in a delimited file.
 *
 * @param linesAbove how many lines come before the first row
 * @param names one for each field of a row; empty where the header gives none
 * @param bytesPerRow as seen at the start of the file
 */
record Layout(String delimiter, int linesAbove, List<String> names, int bytesPerRow, List<String> notes) {
    int width() {
        return names.size();
    }
}
