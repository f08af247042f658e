package dev.rowcall.internal.file;

import dev.rowcall.internal.catalog.Table;
import dev.rowcall.internal.file.parquet.Demand;
import dev.rowcall.internal.file.parquet.LakeRows;
import dev.rowcall.internal.file.parquet.RowSpan;
import dev.rowcall.internal.lake.LakeVersion;
import dev.rowcall.internal.source.Catalog;
import dev.rowcall.internal.source.TablePart;
import dev.rowcall.internal.storage.Storage;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;

/** These rows of some files of a version of a Delta or Iceberg table. */
record LakeTable(LakeRows rows, List<Integer> files, RowSpan span) implements FileContents.Columnar {
    static LakeTable of(LakeVersion version, Storage storage, RowSpan span) {
        LakeRows rows = new LakeRows(version, storage);
        return new LakeTable(rows, rows.allFiles(), span);
    }

    LakeTable only(List<Integer> some) {
        return new LakeTable(rows, some, span);
    }

    @Override
    public String outline(Connection connection, Catalog catalog) {
        return rows.empty();
    }

    @Override
    public boolean isAtHand() {
        return false;
    }

    @Override
    public Table.Size size(Connection connection, Catalog catalog) throws SQLException {
        return rows.size(connection, files);
    }

    @Override
    public String query(Connection connection, Catalog catalog, Demand demand) throws SQLException {
        return rows.query(connection, demand, files, span);
    }

    /** Never none, or the other process would open the table anew, and might find a later version. */
    @Override
    public List<TablePart> split(Connection connection, Catalog catalog, Demand demand, long partBytes)
            throws SQLException {
        List<TablePart> parts = new ArrayList<>();
        for (int file : rows.admitted(connection, demand, files)) {
            LakeVersion alone = rows.alone(file);
            rows.split(connection, file, partBytes)
                    .forEach(each -> parts.add(FileParts.of(alone.files().get(0).address(), alone, each)));
        }
        return parts.isEmpty()
                ? List.of(FileParts.of(rows.version().label(), rows.version().with(List.of()), RowSpan.ALL))
                : parts;
    }
}
