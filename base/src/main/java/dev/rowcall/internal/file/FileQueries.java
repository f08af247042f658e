package dev.rowcall.internal.file;

import dev.rowcall.internal.base.Problem;
import dev.rowcall.internal.base.Resources;
import dev.rowcall.internal.base.Sql;
import dev.rowcall.internal.catalog.Column;
import dev.rowcall.internal.catalog.FileColumnType;
import dev.rowcall.internal.catalog.Table;
import dev.rowcall.internal.duckdb.DuckDbType;
import dev.rowcall.internal.embedded.FittingType;
import dev.rowcall.internal.file.text.TextColumn;
import dev.rowcall.internal.file.text.TextTable;
import dev.rowcall.internal.source.Origin;
import dev.rowcall.internal.value.Family;
import dev.rowcall.internal.value.Medium;
import dev.rowcall.internal.value.RuleList;
import dev.rowcall.internal.value.SpellingHints;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;

/** The queries that were put to a place's files, and the views in which they run. */
final class FileQueries {
    private final Origin origin;
    private final SqlNames names;
    private final Consumer<SqlView> guard;
    private final SpellingHints hints;
    private final Resources resources;

    /** One for each way in which queries want the files read. */
    private final Map<RuleList, SqlView> views = new LinkedHashMap<>();

    /** By their relations, which start with a comment that tells the views apart. */
    private final Map<String, Query> queries = new ConcurrentHashMap<>();

    record Query(SqlView view, List<FileTable> files) {}

    /** The guard is shown each view before it is used. */
    FileQueries(Origin origin, SqlNames names, Consumer<SqlView> guard, SpellingHints hints, Resources resources) {
        this.origin = origin;
        this.names = names;
        this.guard = guard;
        this.hints = hints;
        this.resources = resources;
    }

    synchronized SqlView view(RuleList reading) {
        return views.computeIfAbsent(reading, unused -> {
            SqlView view = new SqlView(origin, names, hints, reading, resources);
            guard.accept(view);
            return view;
        });
    }

    /** The query that a table is, or of which it keeps the latest rows. */
    Optional<Query> of(Table table) {
        if (table.form() != Table.Form.LATEST) {
            return Optional.ofNullable(queries.get(table.relation()));
        }
        return queries.keySet().stream()
                .filter(table.relation()::contains)
                .findFirst()
                .map(queries::get);
    }

    Table describe(String sql, RuleList given) {
        SqlView view = view(given.forReading());
        List<FileTable> used = names.usedIn(sql);
        used.forEach(FileTable::refresh);
        used.forEach(view::load);
        Table query;
        try {
            query = view.source().describeQuery(sql, given);
        } catch (Problem failure) {
            throw FittingType.explained(failure);
        }
        List<TextTable> texts = FileSource.texts(used).toList();
        boolean emptyIsNull = texts.stream()
                .anyMatch(text -> TextColumn.of(text.columns().get(0)).medium().emptyIsNull());
        List<Column> columns = new ArrayList<>(query.columns());
        List<Optional<QueriedColumn>> passedOn =
                texts.isEmpty() ? List.of() : view.passedOn(Sql.withoutClosing(sql), columns.size());
        for (int i = 0; i < passedOn.size(); i++) {
            Column column = columns.get(i);
            if (passedOn.get(i).isPresent()) {
                columns.set(i, new Column(column.name(), "text", passedOn.get(i).get()));
            } else if (emptyIsNull && column.family() == Family.TEXT) {
                columns.set(i, new Column(column.name(), column.declared(), new QueriedText(origin.label())));
            }
        }
        String relation = "/* " + numberOf(view) + " */ " + query.relation();
        queries.put(relation, new Query(view, used));
        List<String> warnings =
                texts.stream().flatMap(text -> text.warnings().stream()).toList();
        return new Table(query.name(), query.form(), relation, columns, List.of(), query.size(), warnings);
    }

    private synchronized int numberOf(SqlView view) {
        return List.copyOf(views.values()).indexOf(view);
    }

    /** Text that a query computed from a file in which empty text and NULL are one. */
    private record QueriedText(String file) implements FileColumnType {
        @Override
        public Family family() {
            return Family.TEXT;
        }

        @Override
        public Medium medium() {
            return Medium.DELIMITED;
        }

        @Override
        public String select(String column) {
            return DuckDbType.TEXT.select(column);
        }
    }

    synchronized void close() {
        views.values().forEach(SqlView::close);
    }
}
