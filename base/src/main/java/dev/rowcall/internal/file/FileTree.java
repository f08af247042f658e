package dev.rowcall.internal.file;

import dev.rowcall.internal.file.text.Location;
import java.nio.file.Path;
import java.util.List;

/** Folders and files, on this machine or in a bucket. */
interface FileTree {
    FileTree LOCAL = new LocalTree();

    boolean isFolder(Path path);

    /** What lies at most so deep below a folder, in any order. */
    List<Path> below(Path folder, int depth);

    Location file(Path path);

    /** For messages. */
    String label(Path path);

    /** As {@link Storage} takes it. */
    String address(Path path);
}
