package dev.rowcall.internal.project;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.rowcall.internal.base.Cancellation;
import dev.rowcall.internal.base.LockWaits;
import dev.rowcall.internal.base.Names;
import dev.rowcall.internal.base.PendingFile;
import dev.rowcall.internal.base.Problem;
import dev.rowcall.internal.base.Resources;
import dev.rowcall.internal.base.Scratch;
import dev.rowcall.internal.base.Side;
import dev.rowcall.internal.base.Sql;
import dev.rowcall.internal.catalog.Table;
import dev.rowcall.internal.catalog.TableName;
import dev.rowcall.internal.diff.spec.Endpoint;
import dev.rowcall.internal.diff.spec.PairSpec;
import dev.rowcall.internal.option.Options;
import dev.rowcall.internal.result.SummaryJson;
import dev.rowcall.internal.row.RowBuilder;
import dev.rowcall.internal.source.Dialect;
import dev.rowcall.internal.source.Scan;
import dev.rowcall.internal.source.Snapshot;
import dev.rowcall.internal.source.Source;
import dev.rowcall.internal.source.Visibility;
import dev.rowcall.internal.value.RuleList;
import dev.rowcall.internal.value.Value;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** The data sources that one thread has opened. They stay open from one test to the next. */
public final class OpenSources implements AutoCloseable {
    private final Resources resources;
    private final Map<NamedSource, Source> sources = new HashMap<>();
    private final Map<SetQuery, Source> lists = new HashMap<>();
    private final List<Source> listings = new ArrayList<>();
    private final Map<NamedSource, List<TableName>> tables = new HashMap<>();

    /** A server that is down would otherwise be waited for once for each of its tests. */
    private final Map<NamedSource, Problem> unreachable = new HashMap<>();

    /** A query that is ready to be read. */
    public record Rows(Source source, Table table, Visibility visibility) {}

    /** What a read gave, and what its place left out. */
    public record Read<T>(T found, List<String> leftOut) {}

    public OpenSources(Resources resources) {
        this.resources = resources;
    }

    public Resources resources() {
        return resources;
    }

    public Rows describe(SetQuery query) {
        return describe(query, RuleList.of(Options.NONE), Visibility.EVERYTHING);
    }

    public Rows describe(SetQuery query, PairSpec settings) {
        return describe(
                query.isTable()
                        ? query.asking(
                                "SELECT * FROM " + relation(query, settings).sql())
                        : query,
                settings.rules(),
                settings.mapping().visibility());
    }

    /** A set as it can stand after FROM, and the SQL in which to ask about it. */
    public record Relation(String sql, Dialect dialect) {}

    public Relation relation(SetQuery set, PairSpec settings) {
        if (set.source().yamlFile().isPresent()) {
            throw Problem.usage(
                    "A Yaml data source has no tables. Test its lists with Query and an expectation of sets");
        }
        Source source = source(set.source());
        if (!set.isTable()) {
            return new Relation(
                    source.holdsTransactions()
                            ? describe(set, settings).table().relation()
                            : Sql.enclose(Sql.withoutClosing(set.source().translate(set.sql()))) + " tested",
                    source.requireSql());
        }
        Dialect dialect = source.requireSql();
        List<TableName> all = tables.computeIfAbsent(
                set.source(), unused -> new LockWaits(resources.cancellation()).await(source::tables));
        List<TableName> found = Stream.<Function<TableName, String>>of(
                        TableName::label, TableName::qualified, TableName::name)
                .map(name -> Names.find(set.sql(), all, name))
                .filter(some -> !some.isEmpty())
                .findFirst()
                .orElse(List.of());
        String schema = set.sql().contains(".") ? StringUtils.substringBefore(set.sql(), ".") : "";
        List<TableName> neighbours = all.stream()
                .filter(table -> Names.fold(table.schema()).equals(Names.fold(schema)))
                .toList();
        // MySQL lists the tables of only one of its schemas.
        if (found.isEmpty() && neighbours.isEmpty() && !schema.isEmpty() && source.holdsTransactions()) {
            return new Relation(
                    dialect.quote(schema) + "." + dialect.quote(StringUtils.substringAfter(set.sql(), ".")), dialect);
        }
        if (found.size() != 1) {
            throw Problem.usage(
                    found.isEmpty()
                            ? set.source().name() + " has no table " + set.sql() + ". It has: "
                                    + Names.list((schema.isEmpty() || neighbours.isEmpty() ? all : neighbours)
                                            .stream().map(TableName::label).toList())
                            : set.sql() + " could be any of "
                                    + Names.list(found.stream()
                                            .map(TableName::qualified)
                                            .toList()) + ". Spell it exactly");
        }
        TableName table = found.get(0);
        return new Relation(
                (table.home() ? "" : dialect.quote(table.schema()) + ".") + dialect.quote(table.name()), dialect);
    }

    /** Values that a project lists, as a set with the column "value", and beside it a column of zeros. */
    public Rows listed(List<String> values, PairSpec settings) {
        Path file = resources.scratch().newPath(".jsonl");
        PendingFile.write(
                file,
                values.stream()
                        .distinct()
                        .map(value -> SummaryJson.compact(Map.of("value", value)) + "\n")
                        .collect(joining()));
        Source source = Endpoint.of(file.toString(), Optional.empty()).open(Side.TARGET, Options.NONE, resources);
        listings.add(source);
        return new Rows(
                source,
                source.describeQuery(
                        "SELECT value, 0 AS n FROM "
                                + Sql.name(source.tables().get(0).name()),
                        settings.rules()),
                Visibility.EVERYTHING);
    }

    private Rows describe(SetQuery query, RuleList rules, Visibility visibility) {
        Optional<Path> yaml = query.source().yamlFile();
        Source source = yaml.isPresent()
                ? lists.computeIfAbsent(query, unused -> YamlLists.asSource(yaml.get(), query.sql(), resources))
                : source(query.source());
        String sql = yaml.isPresent() ? "SELECT * FROM data" : query.source().translate(query.sql());
        return new Rows(
                source,
                new LockWaits(resources.cancellation()).await(() -> source.describeQuery(sql, rules)),
                visibility);
    }

    private Source source(NamedSource named) {
        Problem earlier = unreachable.get(named);
        if (earlier != null) {
            throw earlier;
        }
        if (!sources.containsKey(named)) {
            try {
                Source source = named.open(resources);
                sources.put(named, source);
                source.checkReachable();
            } catch (Problem e) {
                unreachable.put(named, e);
                throw e;
            }
        }
        return requireNonNull(sources.get(named));
    }

    /** The first rows, with all their columns. No more than those are asked for. */
    public Read<List<List<Value>>> first(Rows rows, long limit) {
        return read(rows, (snapshot, scan) -> {
            List<List<Value>> found = new ArrayList<>();
            snapshot.read(scan.first(limit), RowBuilder.unpacking(found::add));
            return found;
        });
    }

    /** Shows the receiver every row, and returns what the place left out. */
    public List<String> forEach(Rows rows, Consumer<List<Value>> receiver) {
        return read(rows, (snapshot, scan) -> {
                    snapshot.read(scan, RowBuilder.unpacking(receiver));
                    return scan;
                })
                .leftOut();
    }

    public Read<Long> count(Rows rows) {
        return read(rows, Snapshot::count);
    }

    private <T> Read<T> read(Rows rows, BiFunction<Snapshot, Scan, T> reader) {
        Scan scan = Scan.of(rows.table(), rows.table().columns());
        try (Snapshot snapshot = new LockWaits(resources.cancellation())
                        .await(() -> rows.source().snapshot(scan, rows.visibility()));
                Cancellation.Hook unused = resources.cancellation().onCancel(snapshot::abort)) {
            return new Read<>(reader.apply(snapshot, scan), snapshot.leftOut(rows.table()));
        }
    }

    @Override
    public void close() {
        try (Scratch unused = resources.scratch()) {
            sources.values().forEach(Source::close);
            lists.values().forEach(Source::close);
            listings.forEach(Source::close);
        }
    }
}
