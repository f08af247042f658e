package dev.rowcall.internal.file;

import dev.rowcall.internal.base.Problem;
import dev.rowcall.internal.file.text.Location;
import dev.rowcall.internal.file.text.TextFormat;
import dev.rowcall.internal.storage.Storage;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.io.FilenameUtils;
import org.apache.commons.lang3.StringUtils;

/** What an {@code s3://} address names: an object, else a folder, else a pattern. */
record BucketPlace(String address, TextFormat format, Lakes lakes) {
    private static final Pattern FORM = Pattern.compile("(?s)s3://[\\w.-]+(/.*)?");

    BucketPlace {
        if (!FORM.matcher(address).matches()) {
            throw Problem.usage(
                    "An address in a bucket is s3://BUCKET/KEY, with no login or port. Give those in AWS_ACCESS_KEY_ID, AWS_SECRET_ACCESS_KEY and AWS_ENDPOINT_URL");
        }
    }

    private String folder() {
        return StringUtils.stripEnd(address, "/");
    }

    /** An empty object may only mark a folder. */
    Optional<Location> object() {
        return address.endsWith("/") || address.indexOf('/', "s3://".length()) < 0
                ? Optional.empty()
                : lakes.storage()
                        .find(address)
                        .filter(object -> object.bytes() > 0 || !lakes.storage().isFolder(address))
                        .map(object -> Location.of(object, lakes.storage()));
    }

    /** For an address that is no object. */
    FileListing list() {
        Storage storage = lakes.storage();
        if (storage.isFolder(folder())) {
            // A lake table is never listed whole, since its log names the files that count.
            return lakes.inFolder(folder(), FileKind.stem(FilenameUtils.getName(folder())))
                    .map(FileListing::of)
                    .orElseGet(() -> new Folder(
                                    BucketTree.pathOf(folder()),
                                    new BucketTree(storage.under(folder() + "/"), storage),
                                    format,
                                    lakes)
                            .list());
        }
        Matcher wild = Glob.WILD.matcher(address);
        if (!wild.find()) {
            throw Problem.usage("There is no object or folder " + address);
        }
        String prefix = address.substring(0, wild.start());
        return new Glob(BucketTree.pathOf(address), new BucketTree(storage.under(prefix), storage), format, lakes)
                .list(BucketTree.pathOf(StringUtils.substringBeforeLast(prefix, "/")));
    }
}
