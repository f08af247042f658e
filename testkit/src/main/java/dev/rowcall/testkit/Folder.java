package dev.rowcall.testkit;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Comparator;
import java.util.stream.Stream;

/** A working folder that is either deleted after use or kept for a later run. */
public record Folder(Path path, boolean keep) implements AutoCloseable {
    public static Folder temporary(String prefix) {
        try {
            Path path = Files.createTempDirectory(prefix);
            // Under root, PostgreSQL runs as another user, who must be able to pass through.
            Files.setPosixFilePermissions(path, PosixFilePermissions.fromString("rwx--x--x"));
            return new Folder(path, false);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public static Folder kept(Path path) {
        try {
            return new Folder(Files.createDirectories(path.toAbsolutePath().normalize()), true);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public Path resolve(String name) {
        return path.resolve(name);
    }

    @Override
    public void close() {
        if (keep || Files.notExists(path)) {
            return;
        }
        try (Stream<Path> tree = Files.walk(path)) {
            for (Path entry : tree.sorted(Comparator.reverseOrder()).toList()) {
                Files.deleteIfExists(entry);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
