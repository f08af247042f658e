package dev.rowcall.internal.jdbc;

import dev.rowcall.internal.base.Cancellation;
import dev.rowcall.internal.base.Digests;
import dev.rowcall.internal.base.LockWaits;
import dev.rowcall.internal.base.Problem;
import dev.rowcall.internal.base.Sql;
import dev.rowcall.internal.base.TableBusy;
import dev.rowcall.internal.catalog.Table;
import dev.rowcall.internal.catalog.TableName;
import dev.rowcall.internal.source.Dialect;
import dev.rowcall.internal.source.EmbeddedScan;
import dev.rowcall.internal.source.Feed;
import dev.rowcall.internal.source.Origin;
import dev.rowcall.internal.source.Scan;
import dev.rowcall.internal.source.Session;
import dev.rowcall.internal.source.Snapshot;
import dev.rowcall.internal.source.Source;
import dev.rowcall.internal.source.Visibility;
import dev.rowcall.internal.source.log.ChangeLog;
import dev.rowcall.internal.source.repair.RepairDialect;
import dev.rowcall.internal.source.repair.RepairTarget;
import dev.rowcall.internal.source.structure.StructureAccess;
import dev.rowcall.internal.source.structure.StructureDialect;
import dev.rowcall.internal.value.RuleList;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** A database behind JDBC. */
public final class JdbcSource implements Source {

    private static final int LONGEST_LABEL = 56;
    private static final int DESCRIBED_AT_ONCE = 500;

    private final Origin origin;
    private final Dialect dialect;
    private final Connections connections;
    private final Function<Scan, Optional<EmbeddedScan>> embedding;

    private final Map<String, List<List<Long>>> trials = new ConcurrentHashMap<>();
    private final Set<Lease> inquiring = ConcurrentHashMap.newKeySet();
    private final Cancellation aborted = new Cancellation();
    private Optional<ChangeLog.Opener> changeLog = Optional.empty();
    private @Nullable Identity identity;
    private volatile @Nullable Boolean mayHaveFeeds;

    private record Identity(Optional<String> text) {}

    public JdbcSource(Origin origin, Dialect dialect, Connections connections) {
        this(origin, dialect, connections, scan -> Optional.empty());
    }

    public JdbcSource(
            Origin origin, Dialect dialect, Connections connections, Function<Scan, Optional<EmbeddedScan>> embedding) {
        this.origin = origin;
        this.dialect = dialect;
        this.connections = connections;
        this.embedding = embedding;
    }

    @Override
    public Origin origin() {
        return origin;
    }

    @Override
    public Optional<Dialect> dialect() {
        return Optional.of(dialect);
    }

    @Override
    public List<TableName> tables() {
        return inquire("list the tables of", dialect.catalog()::tables);
    }

    @Override
    public Table describe(TableName name) {
        return inquire(
                "describe " + name.label() + " in",
                name.label(),
                connection -> dialect.catalog().describe(connection, name));
    }

    @Override
    public Map<TableName, Table> describeAll(List<TableName> names) {
        Map<TableName, Table> described = new HashMap<>();
        for (int from = 0; from < names.size(); from += DESCRIBED_AT_ONCE) {
            List<TableName> some = names.subList(from, Math.min(names.size(), from + DESCRIBED_AT_ONCE));
            try {
                described.putAll(inquire(
                        "describe the tables of",
                        connection -> dialect.catalog().describeAll(connection, some)));
            } catch (Problem ignored) {
                // One of them is locked or gone. Each is then described alone, and only that one waits or fails.
                aborted.check();
            }
        }
        return described;
    }

    @Override
    public List<Feed> feeds(Table table) {
        Boolean known = mayHaveFeeds;
        if (known == null) {
            known = inquire("ask about the replication of", dialect.catalog()::mayHaveFeeds);
            mayHaveFeeds = known;
        }
        return !known
                ? List.of()
                : inquire(
                        "ask about the replication of",
                        connection -> dialect.catalog().feeds(connection, table));
    }

    @Override
    public Optional<Feed.Position> position(Feed feed) {
        return inquire(
                "ask about the replication of", connection -> dialect.catalog().position(connection, feed));
    }

    @Override
    public Optional<ChangeLog.Opener> changeLog() {
        return changeLog;
    }

    /** For the engine that has just made it. */
    public JdbcSource withLog(ChangeLog.Opener opener) {
        changeLog = Optional.of(opener);
        return this;
    }

    @Override
    public boolean holdsTransactions() {
        return true;
    }

    @Override
    public Optional<Integer> load() {
        return inquire("ask about the load of", dialect.catalog()::load);
    }

    /** SQLite and DuckDB keep their newest changes in a second file. */
    @Override
    public String version(Table table) {
        return origin.file()
                .map(file -> Digests.ofStamps(Stream.of("", "-wal", ".wal")
                        .map(ending -> Path.of(file + ending))
                        .filter(part -> part.toFile().length() > 0)
                        .toList()))
                .orElse("");
    }

    @Override
    public void closeIdle() {
        connections.closeIdle();
    }

    @Override
    public void checkReachable() {
        lease(dialect::begin).close();
    }

    @Override
    public boolean hidesTables() {
        return inquire("list the tables of", dialect.catalog()::hidesTables);
    }

    @Override
    public synchronized Optional<String> identity() {
        if (identity == null) {
            identity = new Identity(inquire("identify", dialect.catalog()::identity)
                    .or(() -> Optional.of(origin.address()).filter(address -> !address.isEmpty())));
        }
        return identity.text();
    }

    @Override
    public Table describeQuery(String sql, RuleList rules) {
        String query = Sql.withoutClosing(sql);
        return inquire("run the query on", tablesOf(query), connection -> {
            List<String> labels = dialect.catalog().labels(connection, query);
            List<String> names = distinct(labels);
            String relation = dialect.queryRelation(query, names, !names.equals(labels));
            return Table.ofQuery(relation, dialect.catalog().columns(connection, relation, names));
        });
    }

    private static String tablesOf(String query) {
        return "a table of the query " + StringUtils.abbreviate(StringUtils.normalizeSpace(query), 100);
    }

    /** A query may repeat a name, or be labelled by a long expression. A relation can have neither. */
    private static List<String> distinct(List<String> labels) {
        Set<String> taken = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
        List<String> names = new ArrayList<>();
        for (String label : labels) {
            boolean usable = !label.isBlank() && (label.length() <= LONGEST_LABEL || label.matches("\\w+"));
            String base = usable ? label.strip() : "column" + (names.size() + 1);
            String name = base;
            for (int copy = 2; !taken.add(name); copy++) {
                name = base + "_" + copy;
            }
            names.add(name);
        }
        return names;
    }

    @Override
    public Snapshot snapshot(Scan scan, Visibility visibility) {
        if (!dialect.reusesConnections()) {
            connections.closeIdle();
        }
        String name = scan.table().name().label();
        Lease lease = lease(connection -> {
            try {
                return dialect.hold(connection, scan, visibility);
            } catch (SQLException e) {
                throw failure("read " + name + " from", name, e);
            }
        });
        return new JdbcSnapshot(origin.label(), dialect, connections, lease, trials);
    }

    @Override
    public Snapshot join(Session.Splitting shared) {
        return new JdbcSnapshot(origin.label(), dialect, connections, lease(shared::join), trials);
    }

    @Override
    public Snapshot snapshotOfAll(List<Table> tables) {
        return new JdbcSnapshot(
                origin.label(), dialect, connections, lease(connection -> dialect.holdAll(connection, tables)), trials);
    }

    @Override
    public Optional<EmbeddedScan> embed(Scan scan) {
        return embedding.apply(scan);
    }

    @Override
    public Optional<StructureAccess> structure() {
        return dialect.structure().map(structure -> new StructureAccess() {
            @Override
            public StructureDialect dialect() {
                return structure;
            }

            @Override
            public <T> T inquire(String attempt, RepairTarget.Inquiry<T> inquiry) {
                return new LockWaits(aborted).await(() -> JdbcSource.this.inquire(attempt, inquiry));
            }
        });
    }

    @Override
    public Optional<RepairTarget> repairTarget() {
        return dialect.repairs().map(repairs -> new RepairTarget() {
            @Override
            public RepairDialect repairs() {
                return repairs;
            }

            @Override
            public <T> T inquire(String attempt, Inquiry<T> inquiry) {
                return new LockWaits(aborted).await(() -> JdbcSource.this.inquire(attempt, inquiry));
            }

            @Override
            public Connection connect() throws SQLException {
                return connections.take();
            }
        });
    }

    @Override
    public void close() {
        try {
            connections.close();
        } catch (SQLException ignored) {
            // These connections only read, and all their reads have ended.
        }
    }

    @Override
    public Cancellation.Hook inquireUnder(Cancellation job) {
        aborted.onWait(job::tellWait);
        return job.onCancel(() -> {
            aborted.cancel();
            inquiring.forEach(Lease::abort);
        });
    }

    private <T> T inquire(String attempt, RepairTarget.Inquiry<T> inquiry) {
        return inquire(attempt, "the catalog", inquiry);
    }

    private <T> T inquire(String attempt, String table, RepairTarget.Inquiry<T> inquiry) {
        try (Lease lease = lease(dialect::begin)) {
            inquiring.add(lease);
            try {
                return inquiry.ask(lease.connection());
            } finally {
                inquiring.remove(lease);
            }
        } catch (SQLException e) {
            throw failure(attempt, table, e);
        }
    }

    private Problem failure(String attempt, String table, SQLException cause) {
        return dialect.isLockWait(cause)
                ? new TableBusy(table + " in " + origin.label(), cause)
                : Problem.of("Cannot " + attempt + " " + origin.label(), cause);
    }

    private Lease lease(Lease.Starter starter) {
        try {
            return new Lease(connections, starter);
        } catch (SQLException e) {
            throw Problem.of("Cannot connect to " + origin.label(), e);
        }
    }
}
