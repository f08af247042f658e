package dev.rowcall.internal.source;

import java.util.List;
import java.util.Optional;

/** An opened place. It is only ever read, and may be used from several threads. */
public interface Source extends AutoCloseable {
    Origin origin();

    /** The SQL in which conditions and queries on this place are written. */
    Dialect dialect();

    List<TableName> tables();

    Table describe(TableName name);

    Table describeQuery(String sql);

    Snapshot snapshot();

    /** How DuckDB can read this scan by itself, if it can and would see the same rows. */
    default Optional<EmbeddedScan> embed(Scan scan) {
        return Optional.empty();
    }

    @Override
    void close();
}
