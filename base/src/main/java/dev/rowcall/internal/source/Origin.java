package dev.rowcall.internal.source;

import java.nio.file.Path;
import java.util.Optional;

/**
 * Where a side's data is. Nothing here holds a password.
 *
 * @param label for people, as they typed it
 * @param address a URL or absolute path that opens it again; empty for a caller's own connections
 * @param singleTable whether the place is a table in itself, as a CSV file is
 */
public record Origin(String label, String address, String engine, boolean singleTable) {
    public static Origin ofFile(Path file, String engine, boolean singleTable) {
        return new Origin(file.toString(), file.toAbsolutePath().normalize().toString(), engine, singleTable);
    }

    /** Present for a place that is a file, a folder or a glob. */
    public Optional<Path> file() {
        return Optional.of(address)
                .filter(text -> !text.isEmpty() && !SourceRequest.isUrl(text))
                .map(Path::of);
    }
}
