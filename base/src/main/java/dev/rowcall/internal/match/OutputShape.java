package dev.rowcall.internal.match;

import dev.rowcall.internal.base.Problem;
import dev.rowcall.internal.catalog.Column;
import dev.rowcall.internal.catalog.Table;
import dev.rowcall.internal.source.RowEdits;
import dev.rowcall.internal.value.Value;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** How a row of the data becomes a row of the output: every cell as it was, and each match in a new column or over the old. */
final class OutputShape {
    private final List<String> header;
    private final List<CheckedColumn> columns;
    private final List<Column> read;
    private final List<List<Integer>> keysAt;

    private OutputShape(Table data, List<CheckedColumn> columns) {
        this.header = new ArrayList<>(data.columnNames());
        this.columns = columns;
        this.read = columns.stream()
                .flatMap(column -> column.key().stream())
                .distinct()
                .toList();
        this.keysAt = columns.stream()
                .map(column -> column.key().stream().map(read::indexOf).toList())
                .toList();
        for (CheckedColumn column : columns) {
            String own = column.column().name();
            if (!column.spec().shape().overwrite()) {
                add(
                        column.spec().shape().into().orElse(own + "_match"),
                        "Name a new one with --into, or give --overwrite");
            }
            for (Column joined : column.check().columns().joined()) {
                add(
                        !has(joined.name())
                                ? joined.name()
                                : (columns.size() == 1 ? "reference" : own) + "_" + joined.name(),
                        "Rename it in a --reference-query");
            }
        }
    }

    static RowEdits of(Table data, List<CheckedColumn> columns) {
        OutputShape shape = new OutputShape(data, columns);
        List<Column> replaced = columns.stream()
                .filter(column -> column.spec().shape().overwrite())
                .map(CheckedColumn::column)
                .toList();
        if (Set.copyOf(replaced).size() < replaced.size()) {
            throw Problem.usage("Two checks overwrite the same column of one output. Give each its own --output");
        }
        return new RowEdits(
                shape.read,
                replaced,
                List.copyOf(shape.header.subList(data.columns().size(), shape.header.size())),
                shape::edit);
    }

    private RowEdits.Edit edit(List<Value> cells) {
        RowEdits.Edit edit = new RowEdits.Edit(new ArrayList<>(1), new ArrayList<>(1));
        for (int i = 0; i < columns.size(); i++) {
            List<Value> key =
                    columns.size() == 1 && cells.size() == keysAt.get(0).size()
                            ? cells
                            : keysAt.get(i).stream().map(cells::get).toList();
            add(columns.get(i), key.get(0), columns.get(i).fate(key), edit);
        }
        return edit;
    }

    private static void add(CheckedColumn column, Value own, CheckedColumn.Fate fate, RowEdits.Edit edit) {
        ColumnSpec.Shape shape = column.spec().shape();
        Optional<Value> unmapped = shape.unmapped().map(text -> text.isEmpty() ? Value.NULL : new Value.Text(text));
        Optional<Value> match = fate.item().map(Reference.Item::value);
        if (shape.overwrite()) {
            edit.replaced().add(fate.valid() ? Optional.empty() : match.or(() -> unmapped));
        } else {
            boolean onlyValidates = !column.spec().policy().corrects()
                    && column.spec().mappings().isEmpty()
                    && column.summary().approvals().isEmpty();
            edit.added()
                    .add(match.orElseGet(() -> fate.valid() ? own : unmapped.orElse(onlyValidates ? Value.NULL : own)));
        }
        edit.added()
                .addAll(fate.item()
                        .map(Reference.Item::joined)
                        .orElseGet(() -> Collections.nCopies(
                                column.check().columns().joined().size(), Value.NULL)));
    }

    private boolean has(String name) {
        return header.stream().anyMatch(name::equalsIgnoreCase);
    }

    private void add(String name, String advice) {
        if (name.isBlank() || has(name)) {
            throw Problem.usage(
                    (name.isBlank() ? "The new column has no name" : "The output already has a column " + name) + ". "
                            + advice);
        }
        header.add(name);
    }
}
