package dev.rowcall.internal.source;

import static java.util.stream.Collectors.joining;

import dev.rowcall.internal.base.Problem;
import dev.rowcall.internal.base.Sql;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.regex.Pattern;

/** A database behind JDBC. */
public final class JdbcSource implements Source {
    private static final Pattern CLOSING_SEMICOLONS = Pattern.compile(";(?:[\\s;]|--[^\\n']*+)*+$");
    private static final int LONGEST_LABEL = 56;

    private final Origin origin;
    private final Dialect dialect;
    private final Connections connections;
    private final Function<Scan, Optional<EmbeddedScan>> embedding;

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

    private interface Inquiry<T> {
        T ask(Connection connection) throws SQLException;
    }

    @Override
    public Origin origin() {
        return origin;
    }

    @Override
    public Dialect dialect() {
        return dialect;
    }

    @Override
    public List<TableName> tables() {
        return inquire("list the tables of", dialect.catalog()::tables);
    }

    @Override
    public Table describe(TableName name) {
        return inquire(
                "describe " + name.label() + " in",
                connection -> dialect.catalog().describe(connection, name));
    }

    @Override
    public Table describeQuery(String sql) {
        String query = CLOSING_SEMICOLONS.matcher(sql).replaceFirst("");
        return inquire("run the query on", connection -> {
            List<String> names = distinct(dialect.catalog().labels(connection, query));
            String list = names.stream().map(dialect::quote).collect(joining(", "));
            String relation = "(WITH rowcall_query(" + list + ") AS " + Sql.enclose(query)
                    + " SELECT * FROM rowcall_query) AS query";
            return Table.ofQuery(relation, dialect.catalog().columns(connection, relation, names));
        });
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
    public Snapshot snapshot() {
        return new JdbcSnapshot(origin.label(), dialect, connections, lease());
    }

    @Override
    public Optional<EmbeddedScan> embed(Scan scan) {
        return embedding.apply(scan);
    }

    @Override
    public void close() {
        try {
            connections.close();
        } catch (SQLException ignored) {
            // Only reads were made, and all of them have ended.
        }
    }

    private <T> T inquire(String attempt, Inquiry<T> inquiry) {
        try (Lease lease = lease()) {
            return inquiry.ask(lease.connection());
        } catch (SQLException e) {
            throw Problem.of("Cannot " + attempt + " " + origin.label(), e);
        }
    }

    private Lease lease() {
        try {
            return new Lease(connections, dialect::begin);
        } catch (SQLException e) {
            throw Problem.of("Cannot connect to " + origin.label(), e);
        }
    }
}
