package dev.rowcall.internal.file;

import dev.rowcall.internal.base.Problem;
import dev.rowcall.internal.base.Scratch;
import dev.rowcall.internal.file.text.Location;
import dev.rowcall.internal.file.text.TextFormat;
import dev.rowcall.internal.lake.LakeCatalog;
import dev.rowcall.internal.lake.LakeFormat;
import dev.rowcall.internal.source.Engine;
import dev.rowcall.internal.source.EngineModules;
import dev.rowcall.internal.source.Origin;
import dev.rowcall.internal.source.Source;
import dev.rowcall.internal.source.SourceRequest;
import dev.rowcall.internal.storage.AddOn;
import dev.rowcall.internal.storage.Storage;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/** Opens files, folders, patterns and pipes. It is asked last, so it also explains any path that no engine took. */
public final class FileEngine implements Engine {
    private static final Set<String> STANDARD_INPUT = Set.of("-", "/dev/stdin");

    @Override
    public Optional<Source> open(SourceRequest place) {
        if (Lakes.isCatalog(place.address())) {
            return Optional.of(withLakes(place, lakes -> openCatalog(place, lakes)));
        }
        if (Storage.isInBucket(place.address())) {
            return Optional.of(withLakes(place, lakes -> openInBucket(place, lakes)));
        }
        return place.file("jdbc:sqlite:", "sqlite://", "jdbc:duckdb:", "duckdb://")
                .map(path -> withLakes(place, lakes -> open(path, place, lakes)));
    }

    @Override
    public boolean hasVersions() {
        return true;
    }

    /** Once there is a source, that closes the storage. */
    static Source withLakes(SourceRequest place, Function<Lakes, Source> opener) {
        Lakes lakes = Lakes.of(place);
        try {
            return opener.apply(lakes);
        } catch (RuntimeException | Error e) {
            lakes.storage().close();
            throw e;
        }
    }

    private static Source openCatalog(SourceRequest place, Lakes lakes) {
        LakeCatalog catalog = AddOn.ICEBERG.load(LakeFormat.class).catalog(place, lakes.storage());
        lakes.storage().onClose(catalog::close);
        return source(catalog.origin(), lakes.list(catalog), TextFormat.of(place), place, lakes);
    }

    private static Source openInBucket(SourceRequest place, Lakes lakes) {
        TextFormat format = TextFormat.of(place);
        BucketPlace bucket = new BucketPlace(place.address(), format, lakes);
        Optional<Location> object = bucket.object();
        if (object.filter(FetchedDatabase::isOne).isPresent()) {
            return FetchedDatabase.open(object.get(), place, lakes.storage());
        }
        FileListing listing = object.map(file -> Lakes.isMetadataFile(file.address())
                        ? FileListing.of(lakes.ofMetadataFile(file.address()))
                        : FileListing.ofFile(file, file.fileName(), format))
                .orElseGet(bucket::list);
        return source(
                new Origin(place.address(), place.address(), "file", listing.single()), listing, format, place, lakes);
    }

    @Override
    public boolean isLastResort() {
        return true;
    }

    private static Source open(Path path, SourceRequest place, Lakes lakes) {
        if (SourceRequest.hasMagic(path, 0, "SQLite format 3")) {
            EngineModules.refuse("sqlite");
        }
        TextFormat format = TextFormat.of(place);
        boolean standard = STANDARD_INPUT.contains(place.address());
        if (standard || (Files.exists(path) && !Files.isRegularFile(path) && !Files.isDirectory(path))) {
            Location copy = spool(
                    standard ? Optional.empty() : Optional.of(path),
                    place.resources().scratch());
            FileListing listing = FileListing.ofFile(copy, standard ? "stdin" : Folder.name(path), format);
            return source(new Origin(copy.label(), "", "file", listing.single()), listing, format, place, lakes);
        }
        FileListing listing = list(path, format, lakes);
        return source(Origin.ofFile(path, "file", listing.single()), listing, format, place, lakes);
    }

    private static FileListing list(Path path, TextFormat format, Lakes lakes) {
        if (Files.isDirectory(path)) {
            return new Folder(path, FileTree.LOCAL, format, lakes).list();
        }
        if (Lakes.isMetadataFile(Folder.name(path)) && Files.exists(path)) {
            return FileListing.of(lakes.ofMetadataFile(FileTree.LOCAL.address(path)));
        }
        Optional<Path> base = Files.exists(path) ? Optional.empty() : Glob.base(path);
        return base.isPresent()
                ? new Glob(path, FileTree.LOCAL, format, lakes).list(base.get())
                : FileListing.ofFile(Location.of(path), Folder.name(path), format);
    }

    private static Source source(
            Origin origin, FileListing listing, TextFormat format, SourceRequest place, Lakes lakes) {
        Origin shown = origin;
        if (listing.single()
                && listing.tables().get(0).contents() instanceof LakeTable lake
                && lakes.asOf().isPresent()) {
            shown = new Origin(
                    origin.label() + " at " + lake.rows().version().label(), origin.address(), origin.engine(), true);
        }
        return new FileSource(shown, listing, format.hints(), place, lakes.storage());
    }

    /** A pipe, or standard input, can be read only once, and a comparison reads a file several times. */
    private static Location spool(Optional<Path> pipe, Scratch scratch) {
        String label = pipe.map(Path::toString).orElse("standard input");
        // The two sides share a scratch folder, so the second to ask for standard input finds its file taken.
        Path copy = pipe.isPresent() ? scratch.newPath("") : scratch.newPath("").resolveSibling("stdin");
        try {
            if (pipe.isEmpty()) {
                Files.copy(System.in, copy);
            } else {
                try (InputStream bytes = Files.newInputStream(pipe.get())) {
                    Files.copy(bytes, copy);
                }
            }
        } catch (FileAlreadyExistsException e) {
            throw Problem.usage(
                    "Only one side can be read from standard input. Give the other as a file, or as <(command)", e);
        } catch (IOException e) {
            throw Problem.of("Cannot read " + label, e);
        }
        return new Location(copy, label);
    }
}
