package dev.rowcall.internal.storage;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toSet;

import dev.rowcall.internal.base.Labels;
import dev.rowcall.internal.base.Problem;
import dev.rowcall.internal.jdbc.Drivers;
import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;

/**
 * A small module of Rowcall's whose libraries are too large to ship. A program has them on its class path. The command
 * has only the module, and finds the libraries where {@code rowcall driver add} put them.
 */
public enum AddOn {
    S3("s3://", "S3Provider", "software/amazon/awssdk/services/s3/S3Client.class"),
    DELTA("a Delta table", "DeltaFormat", "io/delta/kernel/Table.class"),
    ICEBERG("an Iceberg table", "IcebergFormat", "org/apache/iceberg/BaseTable.class");

    /** A line of Maven's list of a module's dependencies. */
    private static final Pattern LISTED = Pattern.compile("(?m)^\\s+([\\w.-]+):([\\w.-]+):jar:([\\w.-]+):");
    /** Loading libraries twice would start their threads and native code twice. */
    private static final Map<List<Path>, ClassLoader> LOADERS = new ConcurrentHashMap<>();

    private final String subject;
    private final String entry;
    private final String telltale;

    AddOn(String subject, String entry, String telltale) {
        this.subject = subject;
        this.entry = entry;
        this.telltale = telltale;
    }

    /** A jar in a Maven repository. */
    public record Library(String group, String artifact, String version) {
        public String coordinates() {
            return group + ":" + artifact + ":" + version;
        }

        public String fileName() {
            return artifact + "-" + version + ".jar";
        }
    }

    public String label() {
        return Labels.of(this);
    }

    private String ownPackage() {
        return "dev.rowcall.internal.addon." + label() + ".";
    }

    private @Nullable URL list() {
        return AddOn.class.getResource("/" + ownPackage().replace('.', '/') + "dependencies.txt");
    }

    private boolean isOnClassPath() {
        return AddOn.class.getResource("/" + telltale) != null;
    }

    public boolean isAvailable() {
        return list() != null && (isOnClassPath() || installed().isPresent());
    }

    /** What the module needs, short of what the command ships. */
    public List<Library> libraries() {
        URL list = list();
        if (list == null) {
            throw Problem.unsupported(
                    "Reading " + subject + " needs the library dev.rowcall:rowcall-" + label() + " on the class path");
        }
        Path shipped = home(AddOn.class.getProtectionDomain().getCodeSource().getLocation());
        try {
            return LISTED.matcher(IOUtils.toString(list, UTF_8))
                    .results()
                    .map(line -> new Library(line.group(1), line.group(2), line.group(3)))
                    .filter(library -> !library.group.matches("dev\\.rowcall|org\\.duckdb")
                            && !Files.exists(shipped.resolveSibling(library.artifact + ".jar")))
                    .toList();
        } catch (IOException e) {
            throw Problem.of("Cannot read " + list, e);
        }
    }

    /** The libraries, if a drivers folder has them all in the versions that this release needs. */
    private Optional<List<Path>> installed() {
        List<Library> libraries = libraries();
        return Drivers.folders().stream()
                .map(folder -> libraries.stream()
                        .map(library -> folder.resolve(label()).resolve(library.fileName()))
                        .toList())
                .filter(jars -> jars.stream().allMatch(Files::exists))
                .findFirst();
    }

    /** The module and its libraries, for another process. */
    public List<Path> classPath() {
        Set<String> names = libraries().stream().map(Library::fileName).collect(toSet());
        Stream<Path> libraries = isOnClassPath()
                ? Stream.of(System.getProperty("java.class.path").split(File.pathSeparator))
                        .map(File::new)
                        .filter(file -> names.contains(file.getName()))
                        .map(File::toPath)
                : installed()
                        .orElseThrow(() -> Problem.usage("Reading " + subject
                                + " needs libraries that are not installed. Run: rowcall driver add " + label()))
                        .stream();
        String list = String.valueOf(list());
        String module = list.substring(0, list.lastIndexOf(ownPackage().replace('.', '/')))
                .replaceFirst("^jar:(.*)!/$", "$1");
        return Stream.concat(Stream.of(Path.of(URI.create(module))), libraries).toList();
    }

    private static Path home(URL location) {
        return requireNonNullElse(FileUtils.toFile(location), new File("")).toPath();
    }

    public <T> T load(Class<T> service) {
        ClassLoader loader = list() != null && isOnClassPath()
                ? AddOn.class.getClassLoader()
                : LOADERS.computeIfAbsent(classPath(), this::loader);
        try {
            return Class.forName(ownPackage() + entry, true, loader)
                    .asSubclass(service)
                    .getConstructor()
                    .newInstance();
        } catch (ReflectiveOperationException | LinkageError e) {
            throw Problem.usage(
                    "The libraries for " + subject + " cannot be loaded (" + e + "). Run: rowcall driver add "
                            + label(),
                    e);
        }
    }

    /** It loads the module anew, since the copy on the class path cannot see the libraries. */
    private ClassLoader loader(List<Path> jars) {
        URL[] urls;
        try {
            urls = FileUtils.toURLs(jars.stream().map(Path::toFile).toArray(File[]::new));
        } catch (IOException e) {
            throw Problem.of("Cannot load the libraries for " + subject, e);
        }
        return new URLClassLoader(urls, AddOn.class.getClassLoader()) {
            @Override
            protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
                if (!name.startsWith(ownPackage())) {
                    return super.loadClass(name, resolve);
                }
                synchronized (getClassLoadingLock(name)) {
                    Class<?> loaded = findLoadedClass(name);
                    return loaded != null ? loaded : findClass(name);
                }
            }
        };
    }

    /** Libraries look for their own parts through the thread's loader. */
    public static <T> T within(Class<?> module, Supplier<T> work) {
        ClassLoader before = Thread.currentThread().getContextClassLoader();
        Thread.currentThread().setContextClassLoader(module.getClassLoader());
        try {
            return work.get();
        } finally {
            Thread.currentThread().setContextClassLoader(before);
        }
    }
}
