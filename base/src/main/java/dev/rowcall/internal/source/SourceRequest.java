package dev.rowcall.internal.source;

import dev.rowcall.internal.base.Problem;
import dev.rowcall.internal.base.Resources;
import dev.rowcall.internal.base.Secrets;
import dev.rowcall.internal.base.Side;
import dev.rowcall.internal.option.DiffOptions;
import dev.rowcall.internal.option.Option;
import dev.rowcall.internal.option.Options;
import java.io.IOException;
import java.io.InputStream;
import java.net.URL;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * A side as the user named it, with all that opening it may need.
 *
 * @param address a URL or a path; it may hold a password
 * @param password for an address that holds none
 */
public record SourceRequest(
        String address, Optional<String> password, Side side, Options options, Resources resources) {
    private static final Pattern URL = Pattern.compile("(?is)[a-z][a-z0-9+.-]+://.*|jdbc:.*");

    public boolean isUrl() {
        return isUrl(address);
    }

    public static boolean isUrl(String address) {
        return URL.matcher(address).matches();
    }

    /** The file that this place names: as a path, or after a prefix such as {@code jdbc:sqlite:}. */
    public Optional<Path> file(String... prefixes) {
        Optional<String> prefix =
                Arrays.stream(prefixes).filter(address::startsWith).findFirst();
        if (prefix.isEmpty() && isUrl()) {
            return Optional.empty();
        }
        String name = address.substring(prefix.orElse("").length());
        try {
            return Optional.of(options.folder().resolve(name));
        } catch (InvalidPathException e) {
            throw Problem.usage("'" + Secrets.mask(name) + "' is neither a URL nor a path", e);
        }
    }

    /** Whether an ordinary file holds this ASCII text at this offset, which tells its format whatever its name. */
    public static boolean hasMagic(Path file, int offset, String magic) {
        if (!Files.isRegularFile(file)) {
            return false;
        }
        try (InputStream bytes = Files.newInputStream(file)) {
            return new String(bytes.readNBytes(offset + magic.length()), StandardCharsets.ISO_8859_1)
                    .startsWith(magic, offset);
        } catch (IOException e) {
            throw Problem.of("Cannot read " + file, e);
        }
    }

    @Override
    public String toString() {
        return Secrets.mask(address);
    }

    /** Present if an earlier state is asked of a side. It is what to throw if the side has none. */
    public static Optional<Problem> withoutVersions(Options options, Side side, String label) {
        Option form = options.form(DiffOptions.AS_OF, side);
        return options.one(form)
                .map(unused -> Problem.usage(form.flagName() + " needs a Delta or Iceberg table, and the "
                        + side.label() + "'s " + label + " is none. "
                        + (form.equals(DiffOptions.AS_OF)
                                ? "For the other side alone, give "
                                        + form.on(side.other()).flagName()
                                : "Leave it out")));
    }
}
