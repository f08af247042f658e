package dev.rowcall.internal.result;

import dev.rowcall.internal.value.ColumnComparer;
import java.util.List;

/** Where the rows of pairs go as they are judged. */
public interface RowRecorders {
    /** It replaces the table's earlier rows. The comparers say what each column's values mean. */
    RowRecorder recorder(RowTable table, List<ColumnComparer> comparers);
}
