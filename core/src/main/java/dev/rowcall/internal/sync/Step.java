package dev.rowcall.internal.sync;

import static java.util.stream.Collectors.joining;

import dev.rowcall.internal.source.repair.Field;
import dev.rowcall.internal.source.repair.Layout;
import dev.rowcall.internal.source.repair.StagedRepairs;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * The rows of a stage that one statement changes.
 *
 * @param columns the positions that an update sets
 */
record Step(Stage stage, int number, long moment, List<Integer> columns) {
    private Layout layout() {
        return stage.table.layout();
    }

    private String isOwn() {
        return stage.own(Stage.STEP) + " = " + number;
    }

    /** Whether a row of the table is one that this step changes. */
    String condition() {
        return isOwn() + " AND " + stage.match();
    }

    List<String> columnNames() {
        return columns.stream()
                .map(position -> stage.table.columns().get(position).name())
                .toList();
    }

    void write(Destination destination, Copies copies, Sink sink) {
        switch (stage.action) {
            case INSERT -> sink.run(insert(destination));
            case UPDATE -> sink.run(update(destination));
            case DELETE -> {
                if (stage.table.keyed()) {
                    sink.run(destination.staged().delete(layout(), stage.from(), condition()));
                } else if (layout().rowId().isEmpty()) {
                    deleteByLimit(destination.staged(), copies, sink);
                } else {
                    sink.run(deleteByRowId());
                }
            }
        }
    }

    private String assigned(TargetColumn column) {
        return column.staged().assigned(stage.own(stage.newName(column)));
    }

    private String insert(Destination destination) {
        List<TargetColumn> written =
                stage.news.stream().filter(column -> !column.isGenerated()).toList();
        return destination
                .staged()
                .insert(
                        layout(),
                        written.stream()
                                .map(column -> destination.quote(column.name()))
                                .collect(joining(", ")),
                        "SELECT " + written.stream().map(this::assigned).collect(joining(", ")) + "\nFROM "
                                + stage.from() + " WHERE " + isOwn());
    }

    private String update(Destination destination) {
        Map<String, String> assignments = new LinkedHashMap<>();
        columns.stream()
                .map(stage.table.columns()::get)
                .forEach(column -> assignments.put(destination.quote(column.name()), assigned(column)));
        layout().table().columnNames().stream()
                .filter(name -> layout().field(name).traits().contains(Field.Trait.UPDATES_ITSELF))
                .forEach(name -> assignments.putIfAbsent(destination.quote(name), stage.held(name)));
        return destination.staged().update(layout(), assignments, stage.from(), condition());
    }

    private String deleteByRowId() {
        List<String> id = layout().rowId();
        return """
                DELETE FROM %1$s WHERE (%2$s) IN (SELECT %3$s FROM (
                  SELECT %4$s, %5$s, row_number() OVER (PARTITION BY %6$s) AS rowcall_copy
                  FROM %7$s, %1$s WHERE %5$s > 0 AND %8$s
                ) copies WHERE rowcall_copy <= %9$s)""".formatted(
                        layout().relation(),
                        String.join(", ", id),
                        IntStream.range(0, id.size()).mapToObj(i -> "id" + i).collect(joining(", ")),
                        IntStream.range(0, id.size())
                                .mapToObj(i -> layout().relation() + "." + id.get(i) + " AS id" + i)
                                .collect(joining(", ")),
                        stage.own(Stage.COPIES),
                        stage.own(Stage.NUMBER),
                        stage.from(),
                        condition(),
                        Stage.COPIES);
    }

    /** Rows of which no copy stays go all at once. Each of the others needs a statement, which otherwise ends at its first test. */
    private void deleteByLimit(StagedRepairs sql, Copies copies, Sink sink) {
        String found = Guards.census(stage, Guards.When.BEFORE);
        sink.run(sql.delete(
                layout(),
                stage.from() + ", " + found,
                condition() + "\n  AND " + found + "." + Stage.NUMBER + " = " + stage.own(Stage.NUMBER) + " AND "
                        + found + "." + Guards.FOUND + " = " + stage.own(Stage.COPIES)));
        String match = stage.match();
        copies.forEach(stage, row -> {
            if (row.step() == number && row.copies() > 0) {
                sink.run("DELETE FROM " + layout().relation() + " WHERE (SELECT " + Guards.FOUND + " FROM " + found
                        + " WHERE " + Stage.NUMBER + " = " + row.number() + ") > " + row.copies()
                        + "\n  AND EXISTS (SELECT 1 FROM " + stage.from() + " WHERE " + stage.own(Stage.NUMBER) + " = "
                        + row.number() + " AND " + match + ")\nLIMIT " + row.copies());
            }
        });
    }
}
