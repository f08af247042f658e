package dev.rowcall.internal.spark;

import dev.rowcall.internal.row.RowBuilder;
import dev.rowcall.internal.screen.Cluster;
import dev.rowcall.internal.screen.Screen;
import dev.rowcall.internal.source.Dialect;
import dev.rowcall.internal.source.Origin;
import dev.rowcall.internal.source.Place;
import dev.rowcall.internal.source.Scan;
import dev.rowcall.internal.source.Session;
import dev.rowcall.internal.source.Snapshot;
import dev.rowcall.internal.source.Source;
import dev.rowcall.internal.source.Table;
import dev.rowcall.internal.source.TableName;
import dev.rowcall.internal.source.TablePart;
import dev.rowcall.internal.value.TextProfile;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;

/** A place that is open here, for its catalog and for lookups, and that executors open again to read its rows. */
final class SharedSource implements Cluster.Member {
    private final Source local;
    private final Place place;
    private final SparkCluster cluster;
    private final Map<String, String> queriesByRelation = new ConcurrentHashMap<>();

    SharedSource(Source local, Place place, SparkCluster cluster) {
        this.local = local;
        this.place = place;
        this.cluster = cluster;
    }

    @Override
    public Screen screen() {
        return new SparkScreen(cluster.spark());
    }

    /** Reads that together give the scan's rows. */
    List<Piece> pieces(Scan scan, Snapshot snapshot) {
        Opening opening = Opening.of(place);
        List<TablePart> files = local.parts(scan);
        if (!files.isEmpty()) {
            return files.stream()
                    .map(file -> new Piece(opening.ofFile(file), Piece.Rows.of(scan, null), null))
                    .toList();
        }
        String query = scan.table().form() == Table.Form.QUERY || scan.table().form() == Table.Form.LATEST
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
                        .map(range -> new Piece(opening, Piece.Rows.of(range, query), shared.orElse(null)))
                        .toList();
    }

    @Override
    public Origin origin() {
        return local.origin();
    }

    @Override
    public Dialect dialect() {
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
    public Table describeQuery(String sql) {
        Table query = local.describeQuery(sql);
        queriesByRelation.put(query.relation(), sql);
        return query;
    }

    @Override
    public Snapshot snapshot() {
        return new SharedSnapshot(local.snapshot());
    }

    @Override
    public void close() {
        local.close();
    }

    /** The executors also settle a text table's kinds, since that takes every row. */
    private final class SharedSnapshot implements Snapshot {
        private final Snapshot own;

        SharedSnapshot(Snapshot own) {
            this.own = own;
        }

        @Override
        public void profile(Scan scan, List<TextProfile> profiles, boolean trim) {
            if (scan.limit().isPresent()) {
                own.profile(scan, profiles, trim);
                return;
            }
            cluster.spark()
                    .ask(
                            new Message.Profile(pieces(scan, own), profiles, trim),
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
        public void abort() {
            own.abort();
        }

        @Override
        public void close() {
            own.close();
        }
    }
}
