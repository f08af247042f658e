package dev.rowcall.internal.lake;

import dev.rowcall.internal.source.SourceRequest;
import dev.rowcall.internal.storage.Storage;
import java.util.Optional;

/** What the libraries of {@link AddOn#DELTA} and {@link AddOn#ICEBERG} give. */
public interface LakeFormat {
    /** The latest version of the table at this address, or the one that is asked for. */
    LakeVersion read(String address, Optional<AsOf> asOf, Storage storage);

    default LakeCatalog catalog(SourceRequest place, Storage storage) {
        throw new UnsupportedOperationException("It has no catalogs");
    }
}
