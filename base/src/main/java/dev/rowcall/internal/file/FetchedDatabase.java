package dev.rowcall.internal.file;

import dev.rowcall.internal.base.Problem;
import dev.rowcall.internal.catalog.Table;
import dev.rowcall.internal.catalog.TableName;
import dev.rowcall.internal.file.text.Location;
import dev.rowcall.internal.source.Dialect;
import dev.rowcall.internal.source.EmbeddedScan;
import dev.rowcall.internal.source.Engines;
import dev.rowcall.internal.source.Origin;
import dev.rowcall.internal.source.Scan;
import dev.rowcall.internal.source.Snapshot;
import dev.rowcall.internal.source.Source;
import dev.rowcall.internal.source.SourceRequest;
import dev.rowcall.internal.source.Visibility;
import dev.rowcall.internal.source.structure.StructureAccess;
import dev.rowcall.internal.storage.Storage;
import dev.rowcall.internal.value.RuleList;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** A SQLite or DuckDB file in a bucket. Its copy is read, and can be neither repaired nor opened again. */
record FetchedDatabase(Source copy, Location file, Storage storage) implements Source {
    static boolean isOne(Location file) {
        return !FileKind.named(file.fileName()).isPresent()
                && (file.startsWith("SQLite format 3\0") || file.hasAt(8, "DUCK"));
    }

    static Source open(Location file, SourceRequest place, Storage storage) {
        SourceRequest.withoutVersions(place.options(), place.side(), file.label())
                .ifPresent(refusal -> {
                    throw refusal;
                });
        // DuckDB calls a database after its file, and its views may use that name.
        Path named = storage.newPath("").resolve(file.fileName());
        try {
            Files.createDirectory(named.getParent());
            Files.move(file.path(), named);
        } catch (IOException e) {
            throw Problem.of("Cannot write " + named, e);
        }
        if (storage.find(file.label() + "-wal")
                .or(() -> storage.find(file.label() + ".wal"))
                .filter(log -> log.bytes() > 0)
                .isPresent()) {
            throw Problem.data(
                    file
                            + " has a write-ahead log beside it, which may hold rows that it lacks. Checkpoint the database, and upload it again");
        }
        return new FetchedDatabase(
                Engines.open(new SourceRequest(
                        named.toString(), Optional.empty(), place.side(), place.options(), place.resources())),
                file,
                storage);
    }

    @Override
    public Origin origin() {
        return new Origin(file.label(), file.label(), copy.origin().engine(), false);
    }

    @Override
    public Optional<Dialect> dialect() {
        return copy.dialect();
    }

    @Override
    public List<TableName> tables() {
        return copy.tables();
    }

    @Override
    public Table describe(TableName name) {
        return copy.describe(name);
    }

    @Override
    public Table describeQuery(String sql, RuleList rules) {
        return copy.describeQuery(sql, rules);
    }

    @Override
    public Snapshot snapshot(Scan scan, Visibility visibility) {
        storage.checkUnchanged(List.of(file.copy().orElseThrow().object()));
        return copy.snapshot(scan, visibility);
    }

    @Override
    public Optional<EmbeddedScan> embed(Scan scan) {
        return copy.embed(scan);
    }

    @Override
    public Optional<StructureAccess> structure() {
        return copy.structure();
    }

    @Override
    public String version(Table table) {
        return file.copy().orElseThrow().object().tag();
    }

    @Override
    public void close() {
        copy.close();
        storage.close();
    }
}
