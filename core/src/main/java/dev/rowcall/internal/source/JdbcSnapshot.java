package dev.rowcall.internal.source;

import dev.rowcall.internal.base.Jdbc;
import dev.rowcall.internal.base.Problem;
import dev.rowcall.internal.row.RowBuilder;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/** A database's snapshot, on one connection or shared by several. */
final class JdbcSnapshot implements Snapshot {
    private static final int PINGS = 3;

    private final String label;
    private final Dialect dialect;
    private final Connections connections;
    private final Lease first;
    private final List<Lease> leases = new CopyOnWriteArrayList<>();

    JdbcSnapshot(String label, Dialect dialect, Connections connections, Lease first) {
        this.label = label;
        this.dialect = dialect;
        this.connections = connections;
        this.first = first;
        leases.add(first);
    }

    @Override
    public void read(Scan scan, RowBuilder out) {
        read(first, scan, out);
    }

    @Override
    public long count(Scan scan) {
        Hashing hashing = first.session().hashing().orElse(null);
        if (hashing == null) {
            return Snapshot.super.count(scan);
        }
        long[] rows = {0};
        try {
            first.read(
                    "SELECT " + hashing.rowCount() + " " + scan.from(),
                    List.of(hashing.integerType()),
                    new RowBuilder(row -> rows[0] = row.cursor().nextInteger()));
        } catch (SQLException e) {
            throw Problem.of("Cannot count " + scan.table().name().label() + " in " + label, e);
        }
        return rows[0];
    }

    private void read(Lease lease, Scan scan, RowBuilder out) {
        try {
            lease.read(scan.sql(dialect), scan.types(), out);
        } catch (SQLException e) {
            throw Problem.of("Cannot read " + scan.table().name().label() + " from " + label, e);
        }
    }

    @Override
    public boolean canSplit(Scan scan) {
        return connections.areUnlimited()
                && scan.conditions().isEmpty()
                && splitting(scan).isPresent();
    }

    @Override
    public List<Consumer<RowBuilder>> split(Scan scan, int parts) {
        if (parts == 1 || !canSplit(scan)) {
            return Snapshot.super.split(scan, 1);
        }
        Session.Splitting splitting = splitting(scan).orElseThrow();
        try {
            while (leases.size() < parts) {
                leases.add(new Lease(connections, splitting::join));
            }
        } catch (SQLException ignored) {
            // The server allows no more connections. Those that are open share the table.
        }
        List<String> ranges = splitting.ranges(Math.min(parts, leases.size()));
        return IntStream.range(0, ranges.size())
                .<Consumer<RowBuilder>>mapToObj(
                        part -> out -> read(leases.get(part), scan.where(ranges.get(part)), out))
                .toList();
    }

    private Optional<Session.Splitting> splitting(Scan scan) {
        try {
            return first.session().splitting(scan.table());
        } catch (SQLException e) {
            throw Problem.of("Cannot share a snapshot of " + label, e);
        }
    }

    @Override
    public Optional<HashQueries> hashQueries() {
        return first.session().hashing().map(Queries::new);
    }

    @Override
    public void abort() {
        leases.forEach(Lease::abort);
    }

    @Override
    public void close() {
        leases.forEach(Lease::close);
    }

    private final class Queries implements HashQueries {
        private final Hashing hashing;

        Queries(Hashing hashing) {
            this.hashing = hashing;
        }

        @Override
        public Hashing hashing() {
            return hashing;
        }

        @Override
        public void readIntegers(String sql, int columns, RowBuilder out) {
            try {
                first.read(sql, Collections.nCopies(columns, hashing.integerType()), out);
            } catch (SQLException e) {
                throw Problem.of("Cannot hash rows in " + label, e);
            }
        }

        @Override
        public Duration roundTrip() {
            long quickest = Long.MAX_VALUE;
            try {
                for (int ping = 0; ping < PINGS; ping++) {
                    long start = System.nanoTime();
                    Jdbc.execute(first.connection(), "SELECT 1");
                    quickest = Math.min(quickest, System.nanoTime() - start);
                }
            } catch (SQLException e) {
                throw Problem.of("Cannot reach " + label, e);
            }
            return Duration.ofNanos(quickest);
        }
    }
}
