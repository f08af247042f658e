package dev.rowcall.internal.spark;

import dev.rowcall.internal.base.Resources;
import dev.rowcall.internal.base.Secrets;
import dev.rowcall.internal.base.Side;
import dev.rowcall.internal.catalog.TableName;
import dev.rowcall.internal.file.FileParts;
import dev.rowcall.internal.option.Options;
import dev.rowcall.internal.source.Engines;
import dev.rowcall.internal.source.Source;
import dev.rowcall.internal.source.SourceRequest;
import dev.rowcall.internal.source.TablePart;
import java.io.Serializable;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * How another process opens a place, or one file of it. It may hold a password, so it travels only inside Spark's
 * tasks, which are neither logged nor shown, and never in Spark's settings or on a command line.
 */
record Opening(
        String address,
        @Nullable String password,
        Side side,
        Map<String, List<String>> options,
        String folder,
        @Nullable TablePart file)
        implements Serializable {
    /** Copies a file of a Hadoop file system to this machine. */
    interface Fetcher {
        void copy(String url, Path copy);
    }

    static Opening of(SourceRequest place) {
        return new Opening(
                place.address(),
                place.password().orElse(null),
                place.side(),
                place.options().given(),
                place.options().folder().toAbsolutePath().toString(),
                null);
    }

    Opening ofFile(TablePart part) {
        return new Opening(address, null, side, options, folder, part);
    }

    Source open(TableName table, Fetcher fetcher, Resources resources) {
        SourceRequest place = new SourceRequest(
                address, Optional.ofNullable(password), side, new Options(options, Path.of(folder)), resources);
        if (file == null) {
            return Engines.open(place);
        }
        if (file.detail() != null) {
            return FileParts.open(file, Optional.empty(), table.name(), place);
        }
        // The name's ending tells the format.
        Path copy = resources.scratch().newPath(file.address().replaceFirst("(?s).*?((\\.\\w+){0,2})$", "$1"));
        fetcher.copy(file.address(), copy);
        return FileParts.open(file, Optional.of(copy), table.name(), place);
    }

    @Override
    public String toString() {
        return file == null ? Secrets.mask(address) : file.address();
    }
}
