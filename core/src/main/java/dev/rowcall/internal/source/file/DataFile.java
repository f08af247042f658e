package dev.rowcall.internal.source.file;

import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.io.FilenameUtils;

/** A table that is kept in a file. */
sealed interface DataFile permits TextTable, ParquetFile {
    Path path();

    default String name() {
        return FilenameUtils.getBaseName(String.valueOf(path().getFileName()));
    }

    /** The names by which a query can call it. */
    default List<String> aliases() {
        return Stream.of(name(), String.valueOf(path().getFileName()))
                .distinct()
                .toList();
    }
}
