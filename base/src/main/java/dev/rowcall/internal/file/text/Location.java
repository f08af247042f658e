package dev.rowcall.internal.file.text;

import dev.rowcall.internal.base.Problem;
import dev.rowcall.internal.source.SourceRequest;
import dev.rowcall.internal.storage.ObjectCopy;
import dev.rowcall.internal.storage.Storage;
import dev.rowcall.internal.storage.StoredObject;
import java.nio.file.Path;
import java.util.Optional;

/**
 * A file, and what messages call it: what came through a pipe lies in a file that the user never saw.
 *
 * @param partial where it lies. Of an object in a bucket, that has only what was fetched
 */
public record Location(Path partial, String label, Optional<ObjectCopy> copy) {
    public Location(Path path, String label) {
        this(path, label, Optional.empty());
    }

    public static Location of(Path path) {
        return new Location(path, path.toString());
    }

    public static Location of(StoredObject file, Storage storage) {
        if (!Storage.isInBucket(file.address())) {
            return of(Path.of(file.address()));
        }
        ObjectCopy copy = storage.copy(file);
        return new Location(copy.partial(), file.address(), Optional.of(copy));
    }

    /** The whole file. An object is fetched first. */
    public Path path() {
        return copy.map(ObjectCopy::whole).orElse(partial);
    }

    /** By which another process finds it. */
    public String address() {
        return copy.isPresent() ? label : partial.toAbsolutePath().toString();
    }

    public String fileName() {
        return copy.map(remote -> remote.object().name()).orElseGet(() -> String.valueOf(partial.getFileName()));
    }

    public boolean startsWith(String magic) {
        return hasAt(0, magic);
    }

    /** For a mark within the first few bytes. */
    public boolean hasAt(int offset, String magic) {
        return copy.map(remote -> remote.head().startsWith(magic, offset))
                .orElseGet(() -> SourceRequest.hasMagic(partial, offset, magic));
    }

    public Problem isEmpty() {
        return Problem.data(label + " is empty. The export that wrote it may have failed");
    }

    @Override
    public String toString() {
        return label;
    }
}
