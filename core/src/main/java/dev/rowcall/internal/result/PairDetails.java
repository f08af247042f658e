package dev.rowcall.internal.result;

import dev.rowcall.internal.base.Sides;
import dev.rowcall.internal.source.Table;
import dev.rowcall.internal.source.TableName;
import java.util.List;
import java.util.Map;

/**
 * What is needed to show a pair's rows, beyond its summary.
 *
 * @param number from 1; it names the pair's table in the result file
 * @param options those that the pair was compared with, which a project can set for each table
 * @param columns the key first
 * @param samples a few rows of each class and cause
 */
public record PairDetails(
        int number,
        Sides<TableName> tables,
        Sides<Table.Form> forms,
        Map<String, List<String>> options,
        List<StoredColumn> columns,
        List<ResultRow> samples) {
    public int keyWidth() {
        return (int) columns.stream()
                .filter(column -> column.role() == StoredColumn.Role.KEY)
                .count();
    }
}
