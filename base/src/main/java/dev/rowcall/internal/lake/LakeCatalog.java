package dev.rowcall.internal.lake;

import dev.rowcall.internal.catalog.TableName;
import dev.rowcall.internal.source.Origin;
import java.util.List;
import java.util.Optional;

/** A server that knows tables by their names. */
public interface LakeCatalog extends AutoCloseable {
    Origin origin();

    List<TableName> tables();

    LakeVersion read(TableName table, Optional<AsOf> asOf);

    @Override
    void close();
}
