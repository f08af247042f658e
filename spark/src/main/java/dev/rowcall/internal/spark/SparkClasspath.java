package dev.rowcall.internal.spark;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.rowcall.internal.base.Scratch;
import dev.rowcall.internal.jdbc.Drivers;
import dev.rowcall.internal.row.Row;
import dev.rowcall.internal.storage.AddOn;
import java.io.BufferedOutputStream;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.Deflater;
import org.apache.commons.io.FileUtils;
import org.apache.commons.io.FilenameUtils;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.filefilter.FileFilterUtils;
import org.duckdb.DuckDBDriver;

/** The code that Spark's driver and executors need: Rowcall's library, what that depends on, and the user's JDBC drivers. */
final class SparkClasspath {
    /** A line of Maven's list of this module's dependencies. */
    private static final Pattern ARTIFACT = Pattern.compile("(?m)^\\s+[\\w.-]+:([\\w.-]+):jar:");

    private SparkClasspath() {}

    /** As URLs. The first holds the driver's main class, and whatever else is not in a jar yet. */
    static List<String> jars(Scratch scratch) throws IOException {
        String listed = IOUtils.toString(requireNonNull(SparkClasspath.class.getResource("dependencies.txt")), UTF_8);
        String names = ARTIFACT.matcher(listed)
                .results()
                .map(found -> Pattern.quote(found.group(1)))
                .collect(joining("|", "(", ")(-\\d.*|-nolib)?\\.jar"));
        Set<Path> needed =
                new LinkedHashSet<>(List.of(home(SparkClasspath.class), home(Row.class), home(DuckDBDriver.class)));
        Stream.of(System.getProperty("java.class.path").split(File.pathSeparator))
                .map(File::new)
                .filter(file -> file.getName().matches(names))
                .forEach(file -> needed.add(file.toPath().toAbsolutePath()));
        needed.addAll(Drivers.jars());
        // Executors get a lake table's files from the client, so of the add-ons they need only this one.
        if (AddOn.S3.isAvailable()) {
            needed.addAll(AddOn.S3.classPath());
        }

        Path first = scratch.newPath("-rowcall.jar");
        try (JarOutputStream jar =
                new JarOutputStream(new BufferedOutputStream(Files.newOutputStream(first)), new Manifest())) {
            jar.setLevel(Deflater.NO_COMPRESSION);
            for (Path folder : needed.stream().filter(Files::isDirectory).toList()) {
                add(jar, folder, FileUtils.listFiles(folder.toFile(), null, true));
            }
            // The command keeps DuckDB's native code beside its jar. Clusters run Linux.
            Path lib = requireNonNull(home(DuckDBDriver.class).getParent());
            boolean onLinux = System.getProperty("os.name").equals("Linux");
            add(
                    jar,
                    lib,
                    FileUtils.listFiles(
                            lib.toFile(),
                            FileFilterUtils.prefixFileFilter(onLinux ? "libduckdb_java.so_linux" : "libduckdb_java"),
                            null));
        }
        return Stream.concat(Stream.of(first), needed.stream().filter(Files::isRegularFile))
                .map(file -> file.toUri().toString().replace(",", "%2C"))
                .toList();
    }

    private static void add(JarOutputStream jar, Path folder, Collection<File> files) throws IOException {
        for (File file : files) {
            jar.putNextEntry(new JarEntry(FilenameUtils.separatorsToUnix(
                    folder.relativize(file.toPath()).toString())));
            Files.copy(file.toPath(), jar);
        }
    }

    private static Path home(Class<?> type) {
        return requireNonNull(FileUtils.toFile(
                        type.getProtectionDomain().getCodeSource().getLocation()))
                .toPath();
    }
}
