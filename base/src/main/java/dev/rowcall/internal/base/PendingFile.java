package dev.rowcall.internal.base;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Optional;

/** A file that is written under a temporary name, and replaces its destination only once it is whole. */
public final class PendingFile implements AutoCloseable {
    private final Path destination;
    private final WriteClaim claim;
    private final Scratch scratch;
    private final Path path;

    /** Fails at once where the destination cannot be written, so that no work is lost at the end. */
    public PendingFile(Path destination) {
        this(destination, Optional.empty());
    }

    /** It may be given the place in which it is written, where it then stays unless it is committed. */
    public PendingFile(Path destination, Optional<Path> kept) {
        if (Files.exists(destination) && !Files.isRegularFile(destination)) {
            throw Problem.usage("Cannot write " + destination + ": it is not an ordinary file");
        }
        this.destination = destination;
        this.scratch = Scratch.beside(destination);
        Path fresh = scratch.newPath(".pending");
        this.path = kept.orElse(fresh);
        try {
            this.claim = new WriteClaim(destination);
        } catch (IOException e) {
            scratch.close();
            throw Problem.of("Cannot write " + destination, e);
        } catch (Problem taken) {
            scratch.close();
            throw taken;
        }
    }

    public static void write(Path destination, String text) {
        try (PendingFile file = new PendingFile(destination)) {
            Files.writeString(file.path(), text);
            file.commit();
        } catch (IOException e) {
            throw Problem.of("Cannot write " + destination, e);
        }
    }

    public static void copy(Path from, Path destination) {
        try (PendingFile file = new PendingFile(destination)) {
            Files.copy(from, file.path());
            file.commit();
        } catch (IOException e) {
            throw Problem.of("Cannot keep a copy of " + from, e);
        }
    }

    public Path path() {
        return path;
    }

    /** The file holds users' data, so only its owner may read it. */
    public void commit() {
        try {
            PosixFileAttributeView attributes = Files.getFileAttributeView(path, PosixFileAttributeView.class);
            if (attributes != null) {
                attributes.setPermissions(PosixFilePermissions.fromString("rw-------"));
            }
            Files.move(path, destination, StandardCopyOption.ATOMIC_MOVE);
        } catch (IOException e) {
            throw Problem.of("Cannot write " + destination, e);
        }
    }

    @Override
    public void close() {
        try (claim) {
            scratch.close();
        }
    }
}
