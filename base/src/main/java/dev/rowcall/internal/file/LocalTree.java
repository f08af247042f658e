package dev.rowcall.internal.file;

import static java.util.Objects.requireNonNull;

import dev.rowcall.internal.base.Problem;
import dev.rowcall.internal.file.text.Location;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.io.FilenameUtils;

/** This machine's files. */
final class LocalTree implements FileTree {
    @Override
    public boolean isFolder(Path path) {
        return Files.isDirectory(path);
    }

    @Override
    public List<Path> below(Path folder, int depth) {
        try (Stream<Path> all = Files.walk(folder, depth, FileVisitOption.FOLLOW_LINKS)) {
            return all.skip(1).toList();
        } catch (IOException e) {
            throw Problem.of("Cannot list " + folder, e);
        } catch (UncheckedIOException e) {
            throw Problem.of("Cannot list " + folder, requireNonNull(e.getCause()));
        }
    }

    @Override
    public Location file(Path path) {
        return Location.of(path);
    }

    @Override
    public String label(Path path) {
        return path.toString();
    }

    @Override
    public String address(Path path) {
        try {
            return FilenameUtils.separatorsToUnix(path.toRealPath().toString());
        } catch (IOException e) {
            throw Problem.of("Cannot read " + path, e);
        }
    }
}
