package dev.rowcall.internal.source.file;

import dev.rowcall.internal.base.Problem;
import dev.rowcall.internal.source.Engine;
import dev.rowcall.internal.source.Origin;
import dev.rowcall.internal.source.Place;
import dev.rowcall.internal.source.Source;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import org.apache.commons.io.FilenameUtils;

/** Opens files that hold tables. It is asked last, so it also explains any path that no engine took. */
public final class FileEngine implements Engine {
    private static final Set<String> DELIMITED = Set.of("csv", "tsv", "txt", "tab", "psv");

    @Override
    public Optional<Source> open(Place place) {
        return place.file("jdbc:sqlite:", "sqlite://", "jdbc:duckdb:", "duckdb://")
                .map(file -> {
                    DataFile table = table(file, place);
                    return new FileSource(Origin.ofFile(file, "file", true), List.of(table), place.resources());
                });
    }

    private static DataFile table(Path file, Place place) {
        if (FileStamp.of(file).size() == 0) {
            throw new Problem(file + " is empty. The export that wrote it may have failed");
        }
        if (Place.hasMagic(file, 0, "PAR1")) {
            return new ParquetFile(file);
        }
        if (DELIMITED.contains(FilenameUtils.getExtension(file.toString()).toLowerCase(Locale.ROOT))) {
            return new DelimitedFile(file, TextFormat.of(place.options(), place.side()));
        }
        throw new Problem(file + " is not a CSV, TSV, Parquet, SQLite or DuckDB file");
    }
}
