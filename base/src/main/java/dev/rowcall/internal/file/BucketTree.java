package dev.rowcall.internal.file;

import static java.util.Objects.requireNonNull;

import dev.rowcall.internal.base.Problem;
import dev.rowcall.internal.file.text.Location;
import dev.rowcall.internal.storage.Storage;
import dev.rowcall.internal.storage.StoredObject;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.commons.io.FilenameUtils;

/** A listing of objects as folders and files. A path is an address without its scheme, and is never opened. */
final class BucketTree implements FileTree {
    private static final String SCHEME = "s3://";

    private final Storage storage;
    private final Map<Path, StoredObject> files = new HashMap<>();
    private final Map<Path, Set<Path>> folders = new HashMap<>();

    BucketTree(List<StoredObject> objects, Storage storage) {
        this.storage = storage;
        for (StoredObject object : objects) {
            // Tools make empty objects that stand for folders.
            if (object.bytes() > 0 || !object.address().matches("(?s).*(/|_\\$folder\\$)")) {
                add(object);
            }
        }
        files.entrySet()
                .removeIf(file ->
                        folders.containsKey(file.getKey()) && file.getValue().bytes() == 0);
        files.forEach((path, object) -> {
            if (folders.containsKey(path)) {
                throw ambiguous(object);
            }
        });
    }

    private void add(StoredObject object) {
        Path path = pathOf(object.address());
        if (files.put(path, object) != null || object.address().matches("(?s).*/\\.\\.?(/.*)?")) {
            throw ambiguous(object);
        }
        for (Path child = path, parent; (parent = child.getParent()) != null; child = parent) {
            folders.computeIfAbsent(parent, unused -> new HashSet<>()).add(child);
        }
    }

    private static Problem ambiguous(StoredObject object) {
        return Problem.data(
                "The name of " + object.address()
                        + " is that of another object or folder too, when it is read as a path. Name one object, or a narrower folder");
    }

    static Path pathOf(String address) {
        try {
            return Path.of(address.substring(SCHEME.length()));
        } catch (InvalidPathException e) {
            throw Problem.unsupported(
                    address
                            + " has a character that paths on this machine cannot hold. Name one object, or a narrower folder",
                    e);
        }
    }

    @Override
    public boolean isFolder(Path path) {
        return folders.containsKey(path);
    }

    @Override
    public List<Path> below(Path folder, int depth) {
        return depth == 0
                ? List.of()
                : folders.getOrDefault(folder, Set.of()).stream()
                        .flatMap(child -> Stream.concat(Stream.of(child), below(child, depth - 1).stream()))
                        .toList();
    }

    @Override
    public Location file(Path path) {
        return Location.of(requireNonNull(files.get(path)), storage);
    }

    @Override
    public String label(Path path) {
        return address(path);
    }

    @Override
    public String address(Path path) {
        return SCHEME + FilenameUtils.separatorsToUnix(path.toString());
    }
}
