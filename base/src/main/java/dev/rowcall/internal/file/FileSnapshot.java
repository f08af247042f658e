package dev.rowcall.internal.file;

import dev.rowcall.internal.base.Cancellation;
import dev.rowcall.internal.base.Problem;
import dev.rowcall.internal.catalog.Column;
import dev.rowcall.internal.catalog.Table;
import dev.rowcall.internal.embedded.FittingType;
import dev.rowcall.internal.file.text.TextTable;
import dev.rowcall.internal.row.RowBuilder;
import dev.rowcall.internal.source.GaveUp;
import dev.rowcall.internal.source.Scan;
import dev.rowcall.internal.source.Snapshot;
import dev.rowcall.internal.source.TextProfiles;
import dev.rowcall.internal.source.Visibility;
import dev.rowcall.internal.source.lines.LineRows;
import dev.rowcall.internal.value.SideReading;
import dev.rowcall.internal.value.TableReading;
import dev.rowcall.internal.value.TextProfile;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/** Files cannot be held still, so a table is taken as it is at its first read, and any later change is an error. */
final class FileSnapshot implements Snapshot {
    private final FileSource source;
    private final Set<FileTable> seen = ConcurrentHashMap.newKeySet();
    /** A lake table may catch up for another snapshot. */
    private final Map<FileTable, FileContents> pinned = new ConcurrentHashMap<>();

    private final Cancellation aborted = new Cancellation();
    private volatile TableReading readings = TableReading.PLAIN;

    FileSnapshot(FileSource source) {
        this.source = source;
    }

    @Override
    public void readAs(Table table, TableReading settled) {
        readings = settled;
        for (Column column : table.columns()) {
            SideReading reading = settled.known().get(column.name());
            if (reading != null
                    && column.type() instanceof QueriedColumn type
                    && !type.spellings().isEmpty()) {
                source.viewFor(table).checkOneSpelling(column, type, reading);
            }
        }
    }

    /** A query's columns are settled by all the values in their files, as they would be with no query. */
    @Override
    public void profile(Scan scan, List<TextProfile> profiles) {
        if (scan.table().form() != Table.Form.QUERY) {
            try {
                profileLines(scan, profiles);
            } catch (GaveUp unusual) {
                Snapshot.super.profile(scan, profiles);
            }
            return;
        }
        Map<FileTable, List<Map.Entry<Column, TextProfile>>> byFile = new LinkedHashMap<>();
        for (int i = 0; i < profiles.size(); i++) {
            for (QueryOrigins.FileColumn origin :
                    ((QueriedColumn) scan.columns().get(i).type()).origins()) {
                byFile.computeIfAbsent(origin.table(), unused -> new ArrayList<>())
                        .add(Map.entry(origin.column(), profiles.get(i)));
            }
        }
        byFile.forEach((file, fed) -> TextProfiles.feed(
                fed.stream().map(Map.Entry::getValue).toList(),
                out -> readText(
                        ((FileContents.Text) file.contents()).table(),
                        scan.only(fed.stream().map(Map.Entry::getKey).toList()),
                        out)));
    }

    @Override
    public void read(Scan scan, RowBuilder out) {
        List<FileTable> used = source.filesOf(scan.table());
        used.stream().filter(seen::add).forEach(FileTable::refresh);
        if (scan.table().form() == Table.Form.FILE
                && scan.conditions().isEmpty()
                && used.get(0).contents() instanceof FileContents.Text text) {
            readText(text.table(), scan, out);
        } else {
            readBySql(scan, used, out);
        }
        used.forEach(FileTable::checkUnchanged);
    }

    private void readText(TextTable table, Scan scan, RowBuilder out) {
        long limit = scan.limit().orElse(Long.MAX_VALUE);
        table.read(scan.columns(), rows -> rows < limit && !aborted.isCancelled(), out);
        aborted.check();
    }

    private void readBySql(Scan scan, List<FileTable> used, RowBuilder out) {
        SqlView view = source.viewFor(scan.table());
        String relation = scan.table().relation();
        for (FileTable file : used) {
            if (source.isQuery(scan.table())) {
                view.load(file);
            } else if (file.contents() instanceof FileContents.Text text) {
                relation = relation.replace(source.names().withText(file), view.withText(file, text, readings));
            } else {
                relation = source.runnable(scan, file, pinned.computeIfAbsent(file, FileTable::contents));
            }
        }
        // With --latest, the conditions are part of the relation.
        Stream.concat(
                        scan.conditions().stream(),
                        scan.table().form() == Table.Form.LATEST
                                ? Stream.of(scan.table().relation())
                                : Stream.empty())
                .forEach(sql -> source.names().usedAsTablesIn(sql).forEach(view::load));
        Scan loaded = scan.on(LakeScan.withRelation(scan.table(), relation));
        try (Snapshot snapshot = view.source().snapshot(loaded, Visibility.EVERYTHING);
                Cancellation.Hook unused = aborted.onCancel(snapshot::abort)) {
            snapshot.read(loaded, TextLoader.restoring(scan.columns(), out));
        } catch (Problem failure) {
            throw FittingType.explained(failure);
        }
    }

    @Override
    public List<String> leftOut(Table table) {
        return source.leftOut(table);
    }

    @Override
    public void checkStill() {
        Stream.concat(seen.stream(), source.handedOver().stream()).forEach(FileTable::checkUnchanged);
    }

    @Override
    public void abort() {
        aborted.cancel();
    }

    @Override
    public void close() {}

    private void profileLines(Scan scan, List<TextProfile> profiles) {
        List<FileTable> used = source.filesOf(scan.table());
        used.stream().filter(seen::add).forEach(FileTable::refresh);
        new LineRows(source.lines(scan).filter(unused -> scan.limit().isEmpty()).orElseThrow(GaveUp::new), aborted)
                .profile(profiles, scan.table().size().bytes(), source.threads());
        used.forEach(FileTable::checkUnchanged);
    }
}
