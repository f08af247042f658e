package dev.rowcall.internal.result;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JsonProcessingException;
import dev.rowcall.internal.base.Cancellation;
import dev.rowcall.internal.base.Jdbc;
import dev.rowcall.internal.base.Names;
import dev.rowcall.internal.base.Problem;
import dev.rowcall.internal.base.Resources;
import dev.rowcall.internal.base.Side;
import dev.rowcall.internal.embedded.Embedded;
import dev.rowcall.internal.embedded.FittingType;
import dev.rowcall.internal.source.SourceRequest;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A saved result, opened read-only. For one thread. */
public final class ResultFile implements AutoCloseable {
    /** Past this, a sample takes only the first row of each class. */
    private static final long MOST_SAMPLED_CHARACTERS = 32L << 20;

    private final Path path;
    private final Connection connection;
    private final Summary summary;
    private final Resources resources;
    private final Cancellation cancellation;
    private final Map<Integer, ResultFile> upgrades = new HashMap<>();
    private @Nullable PieceReader pieces;

    private ResultFile(Path path, Connection connection, Summary summary, Resources resources) {
        this.resources = resources;
        this.cancellation = resources.cancellation();
        this.path = path;
        this.connection = connection;
        this.summary = summary;
    }

    public static ResultFile open(Path path, Resources resources) {
        if (!Files.exists(path) && Files.exists(unfinished(path))) {
            throw Problem.usage(path + " is unfinished, so it has no verdict. Run the same comparison with --resume");
        }
        if (!Files.exists(path)) {
            throw Problem.usage("Cannot read " + path + ": no such file");
        }
        if (!SourceRequest.hasMagic(path, 8, "DUCK")) {
            throw Problem.usage(path + " is not a Rowcall result. One is written by rowcall diff -o FILE");
        }
        try {
            Connection connection = Embedded.open(resources);
            try {
                Jdbc.execute(connection, Embedded.attach(path, "result", "READ_ONLY") + "; USE result");
                // A result may come from anybody, and its views must not read this machine's files.
                Jdbc.execute(connection, "SET enable_external_access = false");
                return new ResultFile(path, connection, readSummary(path, connection), resources);
            } catch (SQLException | JsonProcessingException | RuntimeException e) {
                connection.close();
                throw e;
            }
        } catch (SQLException | JsonProcessingException e) {
            throw Problem.data(
                    path + " is not a whole Rowcall result: it is damaged, cut short or another kind of file", e);
        }
    }

    /** The folder in which a run keeps its work until the result is whole. */
    public static Path unfinished(Path result) {
        return Path.of(result + ".unfinished");
    }

    private static Summary readSummary(Path path, Connection connection) throws SQLException, JsonProcessingException {
        int format = Jdbc.query(connection, "SELECT max(format) FROM rowcall", row -> row.getInt(1))
                .get(0);
        if (format > ResultWriter.FORMAT) {
            throw Problem.unsupported(path + " has format " + format
                    + ", from a newer Rowcall. This one reads up to format " + ResultWriter.FORMAT + ", so upgrade it");
        }
        return SummaryJson.read(Jdbc.query(
                        connection,
                        "SELECT max(CAST(summary AS VARCHAR)) FROM rowcall",
                        row -> String.valueOf(row.getString(1)))
                .get(0));
    }

    public Summary summary() {
        return summary;
    }

    /** Present in a result that a watch wrote. */
    public Optional<String> watchState() {
        try {
            return Jdbc.query(connection, "FROM duckdb_tables() WHERE table_name = 'watch'", row -> true)
                            .isEmpty()
                    ? Optional.empty()
                    : Jdbc.query(connection, "SELECT CAST(state AS VARCHAR) FROM watch", row -> row.getString(1))
                            .stream()
                            .findFirst();
        } catch (SQLException e) {
            throw failure(e);
        }
    }

    public long count(PairDetails pair, RowFilter filter) {
        return countByClass(pair, filter).values().stream()
                .mapToLong(Long::longValue)
                .sum();
    }

    /** Holds only the classes that have rows, in their order. The filter's page does not count. */
    public Map<RowStatus, Long> countByClass(PairDetails pair, RowFilter filter) {
        Map<RowStatus, Long> counts = new EnumMap<>(RowStatus.class);
        read(
                pair,
                filter,
                RowQuery::countByClass,
                row -> counts.put(RowStatus.ofLabel(row.getString(1)), row.getLong(2)));
        return counts;
    }

    /** Streams rows by class, then by key. */
    public void forEachRow(PairDetails pair, RowFilter filter, Consumer<ResultRow> receiver) {
        readRows(pair, filter, RowQuery::rows, (number, row) -> receiver.accept(row));
    }

    /** As {@link #forEachRow}, with what one side's values mean. */
    public void forEachUnderstood(PairDetails pair, RowFilter filter, Side side, Consumer<UnderstoodRow> receiver) {
        ResultFile file = current(pair);
        PairDetails read = withReadings(pair);
        file.read(
                read,
                filter,
                query -> query.rowsUnderstood(side),
                row -> receiver.accept(
                        file.unpack(read, row).understoodRow(pair.columns().size(), side)));
    }

    private PackedRow unpack(PairDetails pair, ResultSet row) throws SQLException {
        PackedRow packed = new PackedRow(row.getBytes(2));
        if (new RowTable(pair.number(), pair.columns()).hasPieces()) {
            pieces = pieces != null ? pieces : new PieceReader(connection, resources.scratch());
            packed.resolvePieces(pair.number(), pieces);
        }
        return packed;
    }

    /** The pair with a reading for each column, which format 1 did not store. */
    public PairDetails withReadings(PairDetails pair) {
        return pair.holdsReadings()
                ? pair
                : requireNonNull(
                        current(pair).summary.pairs().get(pair.number() - 1).details());
    }

    /** The file that holds the pair in today's format. */
    private ResultFile current(PairDetails pair) {
        return pair.holdsReadings()
                ? this
                : upgrades.computeIfAbsent(
                        pair.number(), unused -> open(FormatOne.upgrade(this, pair, resources), resources));
    }

    void forEachStoredRow(PairDetails pair, Consumer<ResultRow> receiver) {
        readRows(pair, RowFilter.ALL, RowQuery::rowsAsStored, (number, row) -> receiver.accept(row));
    }

    /** A page of rows, in order, under numbers that {@link RowFilter#numbers} can pick. */
    public Map<Long, ResultRow> numbered(PairDetails pair, RowFilter filter) {
        Map<Long, ResultRow> rows = new LinkedHashMap<>();
        readRows(pair, filter, RowQuery::rows, rows::put);
        return rows;
    }

    /** The first rows of each class, and the first that differ in each column; by class, then by key. */
    public List<ResultRow> sample(PairDetails pair, RowFilter filter, int perClass, int perColumn) {
        List<ResultRow> rows = new ArrayList<>();
        long[] characters = {0};
        readRows(pair, filter, query -> query.sample(perClass, perColumn), (number, row) -> {
            characters[0] += Stream.concat(row.source().stream(), row.target().stream())
                    .mapToLong(value -> value.text().length())
                    .sum();
            if (characters[0] <= MOST_SAMPLED_CHARACTERS
                    || rows.isEmpty()
                    || rows.get(rows.size() - 1).rowClass() != row.rowClass()) {
                rows.add(row);
            }
        });
        return rows;
    }

    private void readRows(
            PairDetails pair, RowFilter filter, Function<RowQuery, String> sql, BiConsumer<Long, ResultRow> receiver) {
        if (filter.where().isPresent() && !pair.holdsReadings()) {
            current(pair).readRows(withReadings(pair), filter, sql, receiver);
        } else {
            read(
                    pair,
                    filter,
                    sql,
                    row -> receiver.accept(
                            row.getLong(1), unpack(pair, row).row(pair.columns().size())));
        }
    }

    private interface RowReader {
        void read(ResultSet row) throws SQLException;
    }

    private void read(PairDetails pair, RowFilter filter, Function<RowQuery, String> sql, RowReader reader) {
        if (filter.where().isPresent() && !pair.holdsReadings()) {
            current(pair).read(withReadings(pair), filter, sql, reader);
            return;
        }
        try (Statement statement = connection.createStatement();
                Cancellation.Hook unused = cancellation.onCancel(() -> Embedded.cancel(statement));
                ResultSet rows = statement.executeQuery(sql.apply(query(pair, filter)))) {
            while (rows.next()) {
                cancellation.check();
                reader.read(rows);
            }
            // An interrupted stream may just end, and must not pass for a whole one.
            cancellation.check();
        } catch (SQLException e) {
            cancellation.check();
            SQLException reason = Embedded.explained(connection, "USE result; ", sql.apply(query(pair, filter)), e);
            if (filter.where().isEmpty()) {
                throw failure(reason);
            }
            Problem refusal = FittingType.explained(Problem.of(
                    "--where does not work on " + pair.tables().source().label(), reason));
            throw Problem.restating(
                    refusal.getMessage() + ". Its columns are "
                            + Names.list(pair.columns().stream()
                                    .map(StoredColumn::name)
                                    .toList()),
                    refusal);
        }
    }

    private static RowQuery query(PairDetails pair, RowFilter filter) {
        return new RowQuery(new RowTable(pair.number(), pair.columns()), filter);
    }

    @Override
    public void close() {
        upgrades.values().forEach(ResultFile::close);
        try (connection;
                PieceReader unused = pieces) {
            pieces = null;
        } catch (SQLException e) {
            throw failure(e);
        }
    }

    private Problem failure(SQLException cause) {
        return Problem.of("Cannot read rows of " + path, cause);
    }
}
