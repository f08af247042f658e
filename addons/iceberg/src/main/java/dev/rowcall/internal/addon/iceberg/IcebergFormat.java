package dev.rowcall.internal.addon.iceberg;

import static java.util.Objects.requireNonNullElse;

import dev.rowcall.internal.base.Problem;
import dev.rowcall.internal.lake.AsOf;
import dev.rowcall.internal.lake.LakeCatalog;
import dev.rowcall.internal.lake.LakeFormat;
import dev.rowcall.internal.lake.LakeVersion;
import dev.rowcall.internal.source.SourceRequest;
import dev.rowcall.internal.storage.AddOn;
import dev.rowcall.internal.storage.Storage;
import dev.rowcall.internal.storage.StoredObject;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableMetadataParser;
import org.apache.iceberg.TableProperties;
import org.apache.iceberg.exceptions.ForbiddenException;
import org.apache.iceberg.exceptions.NoSuchNamespaceException;
import org.apache.iceberg.exceptions.NoSuchTableException;
import org.apache.iceberg.exceptions.NotAuthorizedException;
import org.apache.iceberg.exceptions.ServiceFailureException;
import org.apache.iceberg.exceptions.ServiceUnavailableException;

/** Reads an Iceberg table from its folder or from one of its metadata files. */
public final class IcebergFormat implements LakeFormat {
    private static final String METADATA = "/metadata";
    /** It marks a table with no catalog, whose commit is the renaming of a file to the next number. It may lag behind. */
    private static final String HINT = "version-hint.text";

    private static final Pattern NUMBERED = Pattern.compile("v?(\\d{1,18})(?:-.*|\\.gz)?\\.metadata\\.json(?:\\.gz)?");

    @Override
    public LakeVersion read(String address, Optional<AsOf> asOf, Storage storage) {
        return ask(address, () -> {
            String file = address.matches("(?s).*\\.metadata\\.json(\\.gz)?") ? address : current(address, storage);
            TableMetadata metadata = TableMetadataParser.read(IcebergFiles.of(storage), file);
            String folder = StringUtils.substringBeforeLast(file, "/");
            String written = StringUtils.stripEnd(metadata.location(), "/");
            String ownFolder = StringUtils.stripEnd(
                    metadata.property(TableProperties.WRITE_METADATA_LOCATION, written + METADATA), "/");
            IcebergFiles files = folder.endsWith(METADATA) && ownFolder.equals(written + METADATA)
                    ? new IcebergFiles(storage, written, folder.substring(0, folder.length() - METADATA.length()))
                    : IcebergFiles.of(storage);
            return new IcebergSnapshot(address, metadata, files).read(asOf, Map.of());
        });
    }

    /** A catalog's writers save a metadata file first and commit it then, so the newest may never have counted. */
    private static String current(String folder, Storage storage) {
        List<StoredObject> files = storage.filesIn(folder + METADATA, "");
        StoredObject newest = files.stream()
                .filter(file -> NUMBERED.matcher(file.name()).matches())
                .max(Comparator.comparingLong(
                        file -> Long.parseLong(NUMBERED.matcher(file.name()).replaceFirst("$1"))))
                .orElseThrow(() -> Problem.data(folder + METADATA + " holds no metadata file"));
        if (files.stream().noneMatch(file -> file.name().equals(HINT))
                || files.stream()
                        .anyMatch(file -> NUMBERED.matcher(file.name()).matches()
                                && file.name().contains("-"))) {
            throw Problem.usage("Only its catalog knows which version of the Iceberg table " + folder
                    + " is current. Give the catalog as iceberg://HOST?table=NAMESPACE.NAME, or name a metadata file. The newest is "
                    + newest.address());
        }
        return newest.address();
    }

    @Override
    public LakeCatalog catalog(SourceRequest place, Storage storage) {
        return RestTables.open(CatalogAddress.of(place), storage);
    }

    static <T> T ask(String label, Supplier<T> work) {
        try {
            return AddOn.within(IcebergFormat.class, work);
        } catch (RuntimeException e) {
            throw ExceptionUtils.stream(e)
                    .filter(Problem.class::isInstance)
                    .map(Problem.class::cast)
                    .findFirst()
                    .orElseGet(() -> explain("Cannot read " + label + ": ", e));
        }
    }

    /** A refusal's own text is left out, since a server may quote the token in it. */
    private static Problem explain(String attempt, RuntimeException failure) {
        if (failure instanceof NotAuthorizedException || failure instanceof ForbiddenException) {
            return Problem.usage(
                    attempt
                            + "the catalog refused the login. Give its token, or the secret for iceberg://CLIENT@HOST, in ROWCALL_SOURCE_PASSWORD or ROWCALL_TARGET_PASSWORD");
        }
        Throwable root = ExceptionUtils.getRootCause(failure);
        String message = attempt
                + requireNonNullElse(root.getMessage(), root.toString())
                        .lines()
                        .findFirst()
                        .orElse("");
        if (failure instanceof NoSuchTableException || failure instanceof NoSuchNamespaceException) {
            return Problem.usage(message, failure);
        }
        return failure instanceof ServiceFailureException
                        || failure instanceof ServiceUnavailableException
                        || Problem.codeOf(root) == Problem.Code.TRANSIENT
                ? Problem.temporary(message, failure)
                : Problem.data(message, failure);
    }
}
