package dev.rowcall.internal.spark;

import dev.rowcall.internal.catalog.Table;
import dev.rowcall.internal.catalog.TableName;
import dev.rowcall.internal.row.RowBuilder;
import dev.rowcall.internal.screen.Cluster;
import dev.rowcall.internal.screen.Screen;
import dev.rowcall.internal.source.Dialect;
import dev.rowcall.internal.source.GaveUp;
import dev.rowcall.internal.source.Origin;
import dev.rowcall.internal.source.Scan;
import dev.rowcall.internal.source.Session;
import dev.rowcall.internal.source.Snapshot;
import dev.rowcall.internal.source.Source;
import dev.rowcall.internal.source.SourceRequest;
import dev.rowcall.internal.source.TablePart;
import dev.rowcall.internal.source.Visibility;
import dev.rowcall.internal.value.Medium;
import dev.rowcall.internal.value.RuleList;
import dev.rowcall.internal.value.TableReading;
import dev.rowcall.internal.value.TextProfile;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;

/** A place that is open here, for its catalog and for lookups, and that executors open again to read its rows. */
final class SharedSource implements Cluster.Member {
    private final Source local;
    private final SourceRequest place;
    private final SparkCluster cluster;
    private final Map<String, ReadSplit.Query> queriesByRelation = new ConcurrentHashMap<>();

    private final Set<TableName> uncut = ConcurrentHashMap.newKeySet();

    SharedSource(Source local, SourceRequest place, SparkCluster cluster) {
        this.local = local;
        this.place = place;
        this.cluster = cluster;
    }

    @Override
    public Screen screen() {
        return new SparkScreen(cluster.spark());
    }

    /** From now on, a text table's files are read whole. */
    void keepWhole(Scan scan) {
        if (scan.columns().get(0).type().medium() == Medium.DELIMITED) {
            uncut.add(scan.table().name());
        }
    }

    /** Reads that together give the scan's rows. */
    List<ReadSplit> pieces(Scan scan, Snapshot snapshot) {
        Opening opening = Opening.of(place);
        TableReading reading = snapshot instanceof SharedSnapshot shared ? shared.reading : TableReading.PLAIN;
        List<TablePart> files =
                local.parts(scan, uncut.contains(scan.table().name()) ? Long.MAX_VALUE : cluster.partBytes());
        if (!files.isEmpty()) {
            return files.stream()
                    .map(file -> new ReadSplit(opening.ofFile(file), ReadSplit.Rows.of(scan, null, reading), null))
                    .toList();
        }
        ReadSplit.Query query =
                scan.table().form() == Table.Form.QUERY || scan.table().form() == Table.Form.LATEST
                        ? queriesByRelation.keySet().stream()
                                .filter(scan.table().relation()::contains)
                                .max(Comparator.comparing(String::length))
                                .map(queriesByRelation::get)
                                .orElse(null)
                        : null;
        int wanted =
                (int) Math.min(place.resources().threads(), scan.table().size().bytes() / cluster.partBytes());
        Optional<Session.Splitting> shared = snapshot.splitting(scan);
        List<Scan> ranges = (wanted < 2
                        ? List.<String>of()
                        : shared.map(splitting -> splitting.ranges(wanted))
                                .orElseGet(() -> KeyRanges.of(local, snapshot, scan.table(), wanted)))
                .stream().map(scan::where).toList();
        return (ranges.isEmpty() ? List.of(scan) : ranges)
                .stream()
                        .map(range ->
                                new ReadSplit(opening, ReadSplit.Rows.of(range, query, reading), shared.orElse(null)))
                        .toList();
    }

    @Override
    public Origin origin() {
        return local.origin();
    }

    @Override
    public Optional<Dialect> dialect() {
        return local.dialect();
    }

    @Override
    public List<TableName> tables() {
        return local.tables();
    }

    @Override
    public Table describe(TableName name) {
        return local.describe(name);
    }

    @Override
    public Table describeQuery(String sql, RuleList rules) {
        Table query = local.describeQuery(sql, rules);
        queriesByRelation.put(query.relation(), new ReadSplit.Query(sql, rules));
        return query;
    }

    @Override
    public Snapshot snapshot(Scan scan, Visibility visibility) {
        return new SharedSnapshot(local.snapshot(scan, visibility));
    }

    @Override
    public String version(Table table) {
        return local.version(table);
    }

    @Override
    public void catchUp(Table table) {
        local.catchUp(table);
    }

    @Override
    public boolean hidesTables() {
        return local.hidesTables();
    }

    @Override
    public Optional<String> identity() {
        return local.identity();
    }

    @Override
    public void close() {
        local.close();
    }

    /** The executors also settle a text table's kinds, since that takes every row. */
    private final class SharedSnapshot implements Snapshot {
        private final Snapshot own;
        private TableReading reading = TableReading.PLAIN;

        SharedSnapshot(Snapshot own) {
            this.own = own;
        }

        @Override
        public Table current(Table table) {
            return own.current(table);
        }

        @Override
        public void readAs(Table table, TableReading settled) {
            reading = settled;
            own.readAs(table, settled);
        }

        @Override
        public boolean hidesRows() {
            return own.hidesRows();
        }

        @Override
        public List<String> leftOut(Table table) {
            return own.leftOut(table);
        }

        @Override
        public void profile(Scan scan, List<TextProfile> profiles) {
            if (scan.limit().isPresent() || scan.table().form() == Table.Form.QUERY) {
                own.profile(scan, profiles);
                return;
            }
            try {
                profileOnSpark(scan, profiles);
            } catch (GaveUp unusual) {
                keepWhole(scan);
                profileOnSpark(scan, profiles);
            }
        }

        private void profileOnSpark(Scan scan, List<TextProfile> profiles) {
            cluster.spark()
                    .ask(
                            new Message.Profile(pieces(scan, own), profiles),
                            Message.Profiles.class,
                            found -> IntStream.range(0, profiles.size())
                                    .forEach(i ->
                                            profiles.get(i).add(found.columns().get(i))));
        }

        @Override
        public void read(Scan scan, RowBuilder out) {
            own.read(scan, out);
        }

        @Override
        public Optional<Session.Splitting> splitting(Scan scan) {
            return own.splitting(scan);
        }

        @Override
        public void checkStill() {
            own.checkStill();
        }

        @Override
        public void abort() {
            own.abort();
        }

        @Override
        public void close() {
            own.close();
        }
    }
}
