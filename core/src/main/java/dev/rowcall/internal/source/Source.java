package dev.rowcall.internal.source;

import dev.rowcall.internal.source.repair.RepairTarget;
import java.util.List;
import java.util.Optional;

/** An opened place. Only a repair writes to it. It may be used from several threads. */
public interface Source extends AutoCloseable {
    Origin origin();

    /** The SQL in which conditions and queries on this place are written. */
    Dialect dialect();

    List<TableName> tables();

    Table describe(TableName name);

    Table describeQuery(String sql);

    Snapshot snapshot();

    /** The snapshot that another process holds open. */
    default Snapshot join(Session.Splitting shared) {
        throw new UnsupportedOperationException("It shares no snapshot");
    }

    /** The files that each give some of the scan's rows when they are read alone. None if there are no such. */
    default List<TablePart> parts(Scan scan) {
        return List.of();
    }

    /** How DuckDB can read this scan by itself, if it can and would see the same rows. */
    default Optional<EmbeddedScan> embed(Scan scan) {
        return Optional.empty();
    }

    /** Where in a delimited file this scan's rows are, if they are all of one such file's. */
    default Optional<LineScan> lines(Scan scan) {
        return Optional.empty();
    }

    /** Present for a database that can be repaired. One in a file must have been opened by {@link Places#openToWrite} to be changed. */
    default Optional<RepairTarget> repairTarget() {
        return Optional.empty();
    }

    /** From any thread, makes running reads of the catalog fail soon. One may be waiting for a lock. */
    default void abortInquiries() {}

    @Override
    void close();
}
