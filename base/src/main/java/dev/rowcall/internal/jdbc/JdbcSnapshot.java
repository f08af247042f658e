package dev.rowcall.internal.jdbc;

import static java.util.stream.Collectors.joining;

import dev.rowcall.internal.base.Jdbc;
import dev.rowcall.internal.base.Problem;
import dev.rowcall.internal.base.StatementLog;
import dev.rowcall.internal.catalog.Column;
import dev.rowcall.internal.catalog.Table;
import dev.rowcall.internal.row.RowBuilder;
import dev.rowcall.internal.source.Dialect;
import dev.rowcall.internal.source.HashQueries;
import dev.rowcall.internal.source.Hashing;
import dev.rowcall.internal.source.Scan;
import dev.rowcall.internal.source.Session;
import dev.rowcall.internal.source.Snapshot;
import dev.rowcall.internal.value.Value;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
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
    /** The answers to trial queries, which hold for every snapshot of the source. */
    private final Map<String, List<List<Long>>> trials;

    private final List<Lease> leases = new CopyOnWriteArrayList<>();

    JdbcSnapshot(
            String label, Dialect dialect, Connections connections, Lease first, Map<String, List<List<Long>>> trials) {
        this.trials = trials;
        this.label = label;
        this.dialect = dialect;
        this.connections = connections;
        this.first = first;
        leases.add(first);
    }

    @Override
    public Table current(Table table) {
        try {
            return dialect.catalog().current(first.connection(), table);
        } catch (SQLException e) {
            throw Problem.of("Cannot describe " + table.name().label() + " in " + label, e);
        }
    }

    @Override
    public boolean isStoredInOrder(Table table, Column column) {
        try {
            return dialect.catalog().isStoredInOrder(first.connection(), table, column);
        } catch (SQLException e) {
            throw Problem.of("Cannot describe " + table.name().label() + " in " + label, e);
        }
    }

    @Override
    public boolean hidesRows() {
        return first.session().hidesRows();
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
        new Queries(hashing)
                .readIntegers(
                        "SELECT " + hashing.rowCount() + " " + scan.from(),
                        1,
                        new RowBuilder(row -> rows[0] = row.cursor().nextInteger()));
        return rows[0];
    }

    @Override
    public Optional<List<Value>> rowAfter(Scan scan, long skipped) {
        List<String> names = scan.columns().stream()
                .map(column -> dialect.quote(column.name()))
                .toList();
        // With names of their own, so that ORDER BY means the columns and not their text.
        String selected = IntStream.range(0, names.size())
                .mapToObj(i -> scan.types().get(i).select(names.get(i)) + " AS rowcall_" + i)
                .collect(joining(", "));
        String sql = "SELECT " + selected + " " + scan.from() + " ORDER BY " + String.join(", ", names)
                + dialect.ranges().orElseThrow().oneRowAfter(skipped);
        List<List<Value>> found = new ArrayList<>();
        read(first, scan, sql, session -> session.read(sql, scan.types(), RowBuilder.unpacking(found::add)));
        return found.stream().findFirst();
    }

    private void read(Lease lease, Scan scan, RowBuilder out) {
        read(lease, scan, scan.sql(dialect), session -> session.read(scan, dialect, out));
    }

    private void read(Lease lease, Scan scan, String sql, Lease.Reading reading) {
        try {
            lease.read(sql, reading);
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

    @Override
    public Optional<Session.Splitting> splitting(Scan scan) {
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
                first.read(sql, session -> session.read(sql, Collections.nCopies(columns, hashing.integerType()), out));
            } catch (SQLException e) {
                throw Problem.of("Cannot read from " + label, e);
            }
        }

        @Override
        public void readHashes(Scan scan, String sql, int columns, RowBuilder out) {
            read(
                    first,
                    scan,
                    sql,
                    session -> session.readHashes(scan, sql, Collections.nCopies(columns, hashing.integerType()), out));
        }

        /** Past the lease, since in the engines that are tried a query that fails leaves the session usable. */
        @Override
        public Optional<List<List<Long>>> attempt(String sql, int columns) {
            return Optional.ofNullable(trials.computeIfAbsent(sql, unused -> {
                List<List<Long>> rows = new ArrayList<>();
                try {
                    RowBuilder out = RowBuilder.unpacking(values -> rows.add(values.stream()
                            .map(value -> value instanceof Value.Int whole ? whole.value() : -1L)
                            .toList()));
                    StatementLog.timed(
                            sql,
                            () -> first.session().read(sql, Collections.nCopies(columns, hashing.integerType()), out));
                    return rows;
                } catch (SQLException refused) {
                    return null;
                }
            }));
        }

        @Override
        public Duration roundTrip() {
            long quickest = Long.MAX_VALUE;
            try {
                for (int ping = 0; ping < PINGS; ping++) {
                    long start = System.nanoTime();
                    Jdbc.execute(first.connection(), dialect.constants("1"));
                    quickest = Math.min(quickest, System.nanoTime() - start);
                }
            } catch (SQLException e) {
                throw Problem.of("Cannot reach " + label, e);
            }
            return Duration.ofNanos(quickest);
        }
    }
}
