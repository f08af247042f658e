package dev.rowcall.internal.storage;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.rowcall.internal.base.Parallel;
import dev.rowcall.internal.base.Problem;
import dev.rowcall.internal.base.Resources;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.commons.io.FilenameUtils;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** The files that one place reaches. An object is taken as it is when first seen, and fetched at most once. */
public final class Storage implements AutoCloseable {
    /** Requests mostly wait, so this is not bound by the processors. */
    public static final int REQUESTS_AT_ONCE = 12;

    private static final String BUCKET = "s3://";

    private final Resources resources;
    private final Map<String, String> settings;
    private final Map<String, StoredObject> seen = new ConcurrentHashMap<>();
    private final Map<StoredObject, ObjectCopy> copies = new ConcurrentHashMap<>();
    private final Map<Map<String, String>, Storage> others = new ConcurrentHashMap<>();

    private final List<Runnable> closers = new CopyOnWriteArrayList<>();
    private @Nullable Path folder;
    private @Nullable ObjectStore buckets;

    public Storage(Resources resources) {
        this(resources, Map.of(), null);
    }

    private Storage(Resources resources, Map<String, String> settings, @Nullable Path folder) {
        this.resources = resources;
        this.settings = settings;
        this.folder = folder;
    }

    /** Storage that is reached with a catalog's settings. It is closed with this one. */
    public Storage with(Map<String, String> given) {
        return given.isEmpty()
                ? this
                : others.computeIfAbsent(given, unused -> new Storage(resources, given, folder()));
    }

    public static boolean isInBucket(String address) {
        return address.startsWith(BUCKET);
    }

    /** Writers spell one place in several ways, such as {@code file:/data} and {@code file:///data}. */
    public static String respell(String written) {
        return written.replaceFirst("^s3[an]://", BUCKET)
                .replaceFirst("^file:/+(?=[A-Za-z]:/)", "")
                .replaceFirst("^file:/+", "/");
    }

    /** An address as Rowcall writes it, from one that a table's metadata holds. */
    public static String addressOf(String written) {
        String address = respell(written);
        if (!isInBucket(address) && address.matches("(?s)\\w[\\w+.-]+:/.*")) {
            throw Problem.unsupported("The table has a file at " + address
                    + ". Rowcall reads tables only from this machine and from s3://");
        }
        return address;
    }

    synchronized ObjectStore buckets() {
        if (buckets == null) {
            buckets = AddOn.S3.load(ObjectStore.Provider.class).open(settings, resources.cancellation());
        }
        return buckets;
    }

    /** Holds all that {@link #newPath} names. */
    public synchronized Path folder() {
        if (folder == null) {
            Path path = resources.scratch().newPath("");
            try {
                folder = Files.createDirectory(path);
            } catch (IOException e) {
                throw Problem.of("Cannot write in " + path, e);
            }
        }
        return folder;
    }

    /** For a temporary file. Storages that share a folder have names of their own in it. */
    public Path newPath(String suffix) {
        return folder().resolve(
                        requireNonNull(resources.scratch().newPath(suffix).getFileName()));
    }

    /** Empty for a folder too. */
    public Optional<StoredObject> find(String address) {
        if (!isInBucket(address)) {
            return Optional.of(Path.of(address)).filter(Files::isRegularFile).map(Storage::describe);
        }
        return Optional.ofNullable(seen.get(address))
                .or(() -> buckets().find(address).map(this::remember));
    }

    /** For a file that a table's metadata names. */
    public StoredObject require(String address) {
        return find(address)
                .orElseThrow(
                        () -> Problem.data(
                                address
                                        + " belongs to this version of the table, but is gone. VACUUM and expiring snapshots remove the files of earlier versions"));
    }

    private StoredObject remember(StoredObject object) {
        return requireNonNullElse(seen.putIfAbsent(object.address(), object), object);
    }

    private static StoredObject describe(Path file) {
        try {
            BasicFileAttributes attributes = Files.readAttributes(file, BasicFileAttributes.class);
            return new StoredObject(
                    FilenameUtils.separatorsToUnix(file.toString()),
                    attributes.size(),
                    attributes.lastModifiedTime().toInstant(),
                    "");
        } catch (IOException e) {
            throw Problem.of("Cannot read " + file, e);
        }
    }

    /** The objects of a bucket whose addresses start so. */
    public List<StoredObject> under(String prefix) {
        return buckets().list(prefix, "", Integer.MAX_VALUE).stream()
                .map(this::remember)
                .toList();
    }

    public boolean isFolder(String address) {
        return isInBucket(address)
                ? !buckets().list(address + "/", "", 1).isEmpty()
                : Files.isDirectory(Path.of(address));
    }

    /** The files right in a folder, in the order of their names, from this name on. */
    public List<StoredObject> filesIn(String parent, String firstName) {
        Predicate<String> wanted = name -> !name.isEmpty() && !name.contains("/") && name.compareTo(firstName) >= 0;
        List<StoredObject> files = List.of();
        if (isInBucket(parent)) {
            files = buckets().list(parent + "/", parent + "/" + StringUtils.chop(firstName), Integer.MAX_VALUE).stream()
                    .filter(object -> wanted.test(object.address().substring(parent.length() + 1)))
                    .map(this::remember)
                    .toList();
        } else if (isFolder(parent)) {
            try (Stream<Path> entries = Files.list(Path.of(parent))) {
                files = entries.filter(
                                file -> wanted.test(String.valueOf(file.getFileName())) && Files.isRegularFile(file))
                        .map(Storage::describe)
                        .toList();
            } catch (IOException e) {
                throw Problem.of("Cannot list " + parent, e);
            }
        }
        return files.stream()
                .sorted(Comparator.comparing(StoredObject::address))
                .toList();
    }

    public ObjectCopy copy(StoredObject object) {
        return copies.computeIfAbsent(object, unused -> new ObjectCopy(object, this, newPath("")));
    }

    /** The whole file, on this machine. */
    public Path fetch(StoredObject object) {
        return isInBucket(object.address()) ? copy(object).whole() : Path.of(object.address());
    }

    /** Fails if a bucket no longer holds one of its objects as it was. Several must have come from one listing. */
    public void checkUnchanged(List<StoredObject> objects) {
        Map<String, String> tags = new HashMap<>();
        (objects.size() <= REQUESTS_AT_ONCE
                        ? Parallel.map(
                                        objects,
                                        REQUESTS_AT_ONCE,
                                        object -> buckets().find(object.address()),
                                        () -> {})
                                .stream()
                                .flatMap(Optional::stream)
                        : buckets()
                                .list(
                                        StringUtils.getCommonPrefix(objects.stream()
                                                .map(StoredObject::address)
                                                .toArray(String[]::new)),
                                        "",
                                        Integer.MAX_VALUE)
                                .stream())
                .forEach(now -> tags.put(now.address(), now.tag()));
        for (StoredObject object : objects) {
            if (!object.tag().equals(tags.get(object.address()))) {
                throw object.changed();
            }
        }
    }

    /** For what else the place has open. */
    public void onClose(Runnable closer) {
        closers.add(closer);
    }

    @Override
    public synchronized void close() {
        closers.forEach(Runnable::run);
        others.values().forEach(Storage::close);
        if (buckets != null) {
            buckets.close();
        }
    }
}
