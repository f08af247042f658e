package dev.rowcall.internal.engine.postgres;

import dev.rowcall.internal.base.Jdbc;
import dev.rowcall.internal.base.Names;
import dev.rowcall.internal.base.Problem;
import dev.rowcall.internal.catalog.ColumnType;
import dev.rowcall.internal.catalog.Table;
import dev.rowcall.internal.row.RowBuilder;
import dev.rowcall.internal.source.Hashing;
import dev.rowcall.internal.source.Scan;
import dev.rowcall.internal.source.Session;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.postgresql.PGConnection;

/** Reads inside a transaction that {@link PostgresSnapshots} has started. */
final class PostgresSession implements Session {

    /** Before this release, a range of row addresses cannot be read without scanning the whole table. */
    private static final int FIRST_WITH_RANGE_SCANS = 14;

    /** A transaction that only reads has no other cause for this state. */
    private static final String CONFLICT_WITH_RECOVERY = "40001";

    /** Hashing then takes a quarter less. The cost is that of some 2 million rows, below which it gains nothing. */
    private static final String COMPILING = """
            SET LOCAL jit = DEFAULT;
            SET LOCAL jit_above_cost = 200000;
            SET LOCAL jit_optimize_above_cost = 0;
            SET LOCAL jit_inline_above_cost = -1
            """;

    private static final int MOST_COMPILED_COLUMNS = 40;

    private final Connection connection;
    private final PGConnection postgres;
    private final PostgresSnapshots transaction;
    private final boolean mayReachFurther;
    private final boolean hidesRows;

    /** {@code mayReachFurther} says whether a function could read a table that was not locked before the snapshot. */
    PostgresSession(Connection connection, PostgresSnapshots transaction, boolean mayReachFurther, boolean hidesRows)
            throws SQLException {
        this.connection = connection;
        this.postgres = connection.unwrap(PGConnection.class);
        this.transaction = transaction;
        this.mayReachFurther = mayReachFurther;
        this.hidesRows = hidesRows;
    }

    @Override
    public boolean hidesRows() {
        return hidesRows;
    }

    @Override
    public void read(String sql, List<ColumnType> types, RowBuilder out) throws SQLException {
        try {
            CopyDecoder.read(connection, sql, types, out);
        } catch (SQLException e) {
            if (CONFLICT_WITH_RECOVERY.equals(e.getSQLState())) {
                throw new SQLException(
                        Problem.of("the standby ended the read", e).getMessage()
                                + ". Turn hot_standby_feedback on there, or raise max_standby_streaming_delay",
                        e);
            }
            if (PostgresSnapshots.isPolicyRefusal(e)) {
                throw PostgresSnapshots.hiddenRows("a table that a function reads", e);
            }
            throw e;
        }
        List<String> rebuilt = mayReachFurther ? HeldTables.of(connection).rebuilt() : List.of();
        if (!rebuilt.isEmpty()) {
            throw new SQLException(
                    "a function read " + Names.list(rebuilt) + ", which was rebuilt meanwhile. Compare again");
        }
    }

    /** Compiling takes long for many columns, and is done anew for each partition. A server that has it turned off keeps it so. */
    @Override
    public void readHashes(Scan scan, String sql, List<ColumnType> types, RowBuilder out) throws SQLException {
        boolean compiles =
                PostgresCatalog.isChildless(scan.table()) && scan.columns().size() <= MOST_COMPILED_COLUMNS;
        if (compiles) {
            Jdbc.execute(connection, COMPILING);
        }
        read(sql, types, out);
        if (compiles) {
            Jdbc.execute(connection, "SET LOCAL jit = off");
        }
    }

    @Override
    public void cancel() throws SQLException {
        try {
            postgres.cancelQuery();
        } finally {
            connection.abort(Runnable::run);
        }
    }

    @Override
    public Optional<Hashing> hashing() {
        return Optional.of(new PostgresHashing(String.valueOf(postgres.getParameterStatus("server_encoding"))));
    }

    @Override
    public Optional<Splitting> splitting(Table table) throws SQLException {
        if (table.form() != Table.Form.TABLE
                || connection.getMetaData().getDatabaseMajorVersion() < FIRST_WITH_RANGE_SCANS) {
            return Optional.empty();
        }
        // Behind a pooler, whose client gets a made-up process number, one more connection might never come.
        String sql = """
                SELECT pg_export_snapshot(), pg_relation_size(oid) / current_setting('block_size')::int
                FROM pg_class
                WHERE oid = ?::regclass AND relkind IN ('r', 'm') AND NOT relhassubclass AND pg_backend_pid() = ?
                """;
        return Jdbc.<Splitting>query(
                        connection,
                        sql,
                        row -> new Pages(row.getString(1), table.relation(), row.getLong(2), transaction.searchPath()),
                        table.relation(),
                        postgres.getBackendPID())
                .stream()
                .findFirst();
    }

    @Override
    public void close() throws SQLException {
        transaction.end();
    }

    private record Pages(String snapshot, String relation, long count, List<String> searchPath) implements Splitting {
        @Override
        public List<String> ranges(int parts) {
            return IntStream.range(0, parts)
                    .mapToObj(part -> "ctid >= " + start(part, parts)
                            + (part == parts - 1 ? "" : " AND ctid < " + start(part + 1, parts)))
                    .toList();
        }

        private String start(int part, int parts) {
            return "'(" + count * part / parts + ",0)'::tid";
        }

        @Override
        public Session join(Connection connection) throws SQLException {
            return new PostgresSnapshots(connection, searchPath).join(snapshot, relation);
        }
    }
}
