package dev.rowcall.testkit;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Optional;
import java.util.stream.Stream;

/** Finds installed programs. One that is missing fails the caller, so that no test is skipped unnoticed. */
public final class Programs {
    private Programs() {}

    /** Looks on the PATH, then where Debian keeps servers, which an ordinary user's PATH leaves out. */
    public static Optional<Path> find(String name) {
        String path = System.getenv().getOrDefault("PATH", "");
        return Stream.concat(Arrays.stream(path.split(File.pathSeparator, -1)), Stream.of("/usr/sbin"))
                .map(folder -> Path.of(folder, name).toAbsolutePath())
                .filter(Files::isExecutable)
                .findFirst();
    }

    /** Where the scripts install what Debian does not have. Keep in step with {@code scripts/install.sh}. */
    public static Path condaEnvironment(String name) {
        String cache = System.getenv().getOrDefault("XDG_CACHE_HOME", "");
        String home = System.getenv().getOrDefault("HOME", System.getProperty("user.home"));
        return (cache.isEmpty() ? Path.of(home, ".cache") : Path.of(cache))
                .resolve("rowcall-dev")
                .resolve(name);
    }

    /** What {@code SPARK_HOME} should be: the folder that holds Spark's {@code bin} and {@code jars}. */
    public static Path sparkHome() {
        Path home = condaEnvironment("pyspark").resolve("pyspark");
        if (!Files.isDirectory(home)) {
            throw new IllegalStateException("Spark is not installed in " + home + ". Run ./test, which installs it.");
        }
        return home;
    }

    static Path require(String name, String debianPackage) {
        return find(name)
                .orElseThrow(() -> new IllegalStateException(
                        name + " is not installed. Run ./test, or install Debian's " + debianPackage + "."));
    }

    static boolean runAsRoot() {
        return "root".equals(System.getProperty("user.name"));
    }
}
