package dev.rowcall.internal.cli;

import static java.util.stream.Collectors.joining;

import dev.rowcall.internal.base.Digests;
import dev.rowcall.internal.base.PendingFile;
import dev.rowcall.internal.base.Problem;
import dev.rowcall.internal.storage.AddOn;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.DigestInputStream;
import java.security.MessageDigest;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * A driver that is too large to ship, or whose licence asks users to take it themselves.
 *
 * @param coordinates group, artifact, then any type and classifier, and the version
 * @param sha256 of its jar; where none is pinned, only the repository's own checksum is checked
 */
record PinnedDriver(String name, String coordinates, Optional<String> sha256) {
    static final List<PinnedDriver> ALL = List.of(
            new PinnedDriver("bigquery", "com.google.cloud:google-cloud-bigquery-jdbc:jar:all:1.6.0", Optional.empty()),
            new PinnedDriver(
                    "databricks",
                    "com.databricks:databricks-jdbc:3.4.5",
                    Optional.of("e6e346ef307c9c9b5f269419431880d0fd219b0152ec262162c13b1ba69e48e8")),
            new PinnedDriver(
                    "oracle",
                    "com.oracle.database.jdbc:ojdbc17:23.26.4.0.0",
                    Optional.of("2ba32dbf0a3a51f5690416c1225f26a5f9c190589bf9a23c8c1b54b9aaef167e")),
            new PinnedDriver(
                    "snowflake",
                    "net.snowflake:snowflake-jdbc:4.4.1",
                    Optional.of("cb225d78ac10336669797dfef8588cffb7e3dae689f14120935831b1f6ba2709")),
            new PinnedDriver(
                    "trino",
                    "io.trino:trino-jdbc:484",
                    Optional.of("46476af2968e6f3234e8b22d7e29c26e6d7213ce88ab546a29c4c318c921cd34")));

    /** Without this, Oracle's driver reads only the Unicode and western character sets. */
    private static final Map<String, PinnedDriver> COMPANIONS = Map.of(
            "oracle",
            new PinnedDriver(
                    "oracle-charsets",
                    "com.oracle.database.nls:orai18n:23.26.4.0.0",
                    Optional.of("684a2e3469cdfdf96275ebe0d548b5366d8ec511de1ba36b13920d7afe0b084b")));

    Optional<PinnedDriver> companion() {
        return Optional.ofNullable(COMPANIONS.get(name));
    }

    static PinnedDriver named(String name) {
        return ALL.stream()
                .filter(driver -> driver.name().equalsIgnoreCase(name))
                .findFirst()
                .orElseThrow(() -> Problem.usage("There is no driver " + name + " to fetch. Choose from: "
                        + Stream.concat(
                                        ALL.stream().map(PinnedDriver::name),
                                        Stream.of(AddOn.values()).map(AddOn::label))
                                .collect(joining(", "))
                        + ". Those for PostgreSQL, MySQL, MariaDB, SQL Server, SQLite and DuckDB come with Rowcall"));
    }

    String version() {
        return coordinates.substring(coordinates.lastIndexOf(':') + 1);
    }

    /** With no version in its name, so that a later one replaces it. */
    Path fileIn(Path folder) {
        return folder.resolve(name + ".jar");
    }

    /** The checksum is that of the bytes that are installed. */
    Path install(Path folder, Function<String, Path> repository) {
        Path fetched = repository.apply(coordinates);
        MessageDigest digest = Digests.sha256();
        try (PendingFile file = new PendingFile(fileIn(Files.createDirectories(folder)));
                InputStream bytes = new DigestInputStream(Files.newInputStream(fetched), digest)) {
            Files.copy(bytes, file.path());
            if (sha256.isPresent() && !sha256.get().equals(HexFormat.of().formatHex(digest.digest()))) {
                throw Problem.data(
                        fetched
                                + " does not have the checksum that Rowcall expects, so it was not installed. Remove it, and check the repository that it came from");
            }
            file.commit();
            return fileIn(folder);
        } catch (IOException e) {
            throw Problem.of("Cannot install the driver in " + folder, e);
        }
    }
}
