package dev.rowcall.internal.base;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.List;

/** Every Java has SHA-256, so asking for it cannot fail. */
public final class Digests {
    private Digests() {}

    public static MessageDigest sha256() {
        try {
            return MessageDigest.getInstance("SHA-256");
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException(e);
        }
    }

    public static String of(String text) {
        return HexFormat.of().formatHex(sha256().digest(text.getBytes(UTF_8)));
    }

    /** Of the files' names, sizes and times, without reading them. */
    public static String ofStamps(List<Path> files) {
        return of(files.stream()
                .map(Path::toFile)
                .map(file -> file.getName() + " " + file.length() + " " + file.lastModified())
                .collect(joining("\n")));
    }
}
