package dev.rowcall.internal.source.postgres;

import dev.rowcall.internal.base.Jdbc;
import dev.rowcall.internal.base.Sql;
import dev.rowcall.internal.row.RowBuilder;
import dev.rowcall.internal.source.ColumnType;
import dev.rowcall.internal.source.Hashing;
import dev.rowcall.internal.source.Session;
import dev.rowcall.internal.source.Table;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.postgresql.PGConnection;
import org.postgresql.copy.CopyOut;

/** A read-only, repeatable-read transaction. Its settings are local, so they end with it even behind a pooler. */
final class PostgresSession implements Session {
    private static final String SETTINGS = """
            SET LOCAL TimeZone = 'UTC';
            SET LOCAL DateStyle = 'ISO';
            SET LOCAL IntervalStyle = 'postgres';
            SET LOCAL extra_float_digits = 3;
            SET LOCAL bytea_output = 'hex';
            SET LOCAL standard_conforming_strings = on;
            SET LOCAL idle_in_transaction_session_timeout = 0;
            SET LOCAL synchronize_seqscans = off;
            SET LOCAL jit = off;
            SET LOCAL work_mem = '64MB'
            """;

    /** Before this release, a range of row addresses cannot be read without scanning the whole table. */
    private static final int FIRST_WITH_RANGE_SCANS = 14;

    private final Connection connection;
    private final PGConnection postgres;
    private final boolean autoCommit;

    private PostgresSession(Connection connection) throws SQLException {
        this.connection = connection;
        this.postgres = connection.unwrap(PGConnection.class);
        this.autoCommit = connection.getAutoCommit();
    }

    static Session begin(Connection connection, String adoptSnapshot) throws SQLException {
        PostgresSession session = new PostgresSession(connection);
        connection.setAutoCommit(false);
        Jdbc.execute(
                connection, "SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY;" + adoptSnapshot + SETTINGS);
        return session;
    }

    @Override
    public void read(String sql, List<ColumnType> types, RowBuilder out) throws SQLException {
        CopyDecoder decoder = new CopyDecoder(types, out);
        CopyOut copy = postgres.getCopyAPI().copyOut("COPY (" + sql + ") TO STDOUT (FORMAT binary)");
        for (byte[] message; (message = copy.readFromCopy()) != null; ) {
            decoder.decode(message);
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
        String sql = """
                SELECT pg_export_snapshot(), pg_relation_size(oid) / current_setting('block_size')::int
                FROM pg_class
                WHERE oid = ?::regclass AND relkind IN ('r', 'm') AND NOT relhassubclass
                """;
        return Jdbc.<Splitting>query(
                        connection, sql, row -> new Pages(row.getString(1), row.getLong(2)), table.relation())
                .stream()
                .findFirst();
    }

    @Override
    public void close() throws SQLException {
        connection.rollback();
        connection.setAutoCommit(autoCommit);
    }

    private record Pages(String snapshot, long count) implements Splitting {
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
            return begin(connection, "SET TRANSACTION SNAPSHOT " + Sql.text(snapshot) + ";");
        }
    }
}
