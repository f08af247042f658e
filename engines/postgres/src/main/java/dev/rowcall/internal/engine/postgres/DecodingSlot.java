package dev.rowcall.internal.engine.postgres;

import dev.rowcall.internal.base.Jdbc;
import dev.rowcall.internal.base.Side;
import dev.rowcall.internal.source.log.ChangeLog;
import java.security.SecureRandom;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Optional;
import org.postgresql.replication.LogSequenceNumber;

/**
 * A replication slot. A temporary one goes with its connection, however that ends.
 *
 * @param system tells the cluster and its timeline from any other, whose places in the log mean something else
 * @param from where to read from
 */
record DecodingSlot(String name, boolean lasting, String system, long from, boolean continued) {
    /** It needs no publication, which would make UPDATEs of a table without a replica identity fail. */
    private static final String PLUGIN = "test_decoding";

    private record Existing(boolean here, boolean suitable, boolean active, boolean lost, long confirmed) {}

    static DecodingSlot take(Connection control, Connection replication, ChangeLog.Request request)
            throws SQLException {
        String system = Jdbc.withResult(
                replication, "IDENTIFY_SYSTEM", rows -> rows.next() ? rows.getString(1) + "/" + rows.getString(2) : "");
        if (request.slot().isEmpty()) {
            return create(replication, "rowcall_" + Long.toHexString(new SecureRandom().nextLong()), false, system);
        }
        String name = request.slot().get();
        Optional<Existing> existing = find(control, name);
        // The names are the cluster's, in which both sides may be.
        if (request.side() == Side.TARGET
                && existing.filter(slot -> !slot.here || slot.active).isPresent()) {
            name += "_target";
            existing = find(control, name);
        }
        if (existing.isEmpty()) {
            return create(replication, name, true, system);
        }
        if (!existing.get().here || !existing.get().suitable) {
            throw new ChangeLog.Unusable("the slot " + name + " serves something else. Choose another name", null);
        }
        if (existing.get().active) {
            throw new SQLException("the slot " + name + " is in use", "55006");
        }
        if (existing.get().lost) {
            Jdbc.execute(replication, "DROP_REPLICATION_SLOT " + name);
            return create(replication, name, true, system);
        }
        DecodingSlot slot = new DecodingSlot(name, true, system, existing.get().confirmed, false);
        return request.from()
                .filter(bookmark -> bookmark.startsWith(slot.prefix()))
                .map(bookmark -> Long.parseLong(bookmark.substring(slot.prefix().length())))
                .filter(place -> place >= slot.from)
                .map(place -> new DecodingSlot(slot.name, true, system, place, true))
                .orElse(slot);
    }

    private static Optional<Existing> find(Connection control, String name) throws SQLException {
        String sql = """
                SELECT database = current_database(), plugin = ?, active, wal_status = 'lost', (confirmed_flush_lsn - '0/0')::int8
                FROM pg_replication_slots WHERE slot_name = ?
                """;
        return Jdbc.query(
                        control,
                        sql,
                        row -> new Existing(
                                row.getBoolean(1),
                                row.getBoolean(2),
                                row.getBoolean(3),
                                row.getBoolean(4),
                                row.getLong(5)),
                        PLUGIN,
                        name)
                .stream()
                .findFirst();
    }

    /** The server waits for the transactions that are writing at this moment. */
    private static DecodingSlot create(Connection replication, String name, boolean lasting, String system)
            throws SQLException {
        String sql = "CREATE_REPLICATION_SLOT " + name + (lasting ? "" : " TEMPORARY") + " LOGICAL " + PLUGIN
                + " NOEXPORT_SNAPSHOT";
        return new DecodingSlot(
                name,
                lasting,
                system,
                Jdbc.withResult(
                        replication,
                        sql,
                        rows -> rows.next()
                                ? LogSequenceNumber.valueOf(rows.getString(2)).asLong()
                                : 0),
                false);
    }

    String prefix() {
        return system + " " + name + " ";
    }
}
