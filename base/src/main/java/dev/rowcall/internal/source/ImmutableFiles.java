package dev.rowcall.internal.source;

import java.util.List;

/** A scan whose rows come from files that never change, so that another scan may have some of the very same. */
public interface ImmutableFiles {
    /** The column that has the position of a row's file. */
    String FILE = "rowcall_file";

    /** One for each file. Two files with the same text give the same rows, in any two scans. */
    List<String> fingerprints();

    /** The scan of the files at these positions. */
    Scan only(List<Integer> files);

    /** Their rows in the scan's first columns, and in {@link #FILE}. */
    EmbeddedScan embed(int columns, List<Integer> files);
}
