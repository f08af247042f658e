package dev.rowcall.internal.screen.embedded;

import dev.rowcall.internal.base.Cancellation;
import dev.rowcall.internal.base.Resources;
import dev.rowcall.internal.base.Side;
import dev.rowcall.internal.base.Sides;
import dev.rowcall.internal.embedded.Embedded;
import dev.rowcall.internal.row.RowBuilder;
import dev.rowcall.internal.row.RowStore;
import dev.rowcall.internal.screen.PairInput;
import dev.rowcall.internal.screen.Screen;
import dev.rowcall.internal.screen.Screened;
import dev.rowcall.internal.source.EmbeddedScan;
import dev.rowcall.internal.source.GaveUp;
import dev.rowcall.internal.source.Snapshot;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import org.duckdb.DuckDBColumnType;
import org.duckdb.DuckDBFunctions;
import org.duckdb.DuckDBScalarFunctionBuilder;

/**
 * Joins Parquet files or DuckDB tables inside DuckDB, so that only suspects reach Java. Counting shows whether a key of
 * an equal pair is repeated: then some row joins twice, and the join gives more rows of its side than the side has.
 */
public final class EmbeddedScreen implements Screen {
    /** After this many suspects it is clear whether most rows are such, which Java reads more quickly by itself. */
    private static final long TRIAL_SUSPECTS = 50_000;

    private static final long BYTES_PER_VALUE = 7;

    private final PairInput input;
    private final TypedJoin plan;
    private final Cancellation cancellation;
    private final long rowsPerSlice;
    private final AtomicLong equalPairs = new AtomicLong();
    private long seen;

    private enum Ending {
        COMPLETE,
        REPEATS,
        MOSTLY_SUSPECTS
    }

    private EmbeddedScreen(PairInput input, TypedJoin plan, long rowsPerSlice) {
        this.rowsPerSlice = rowsPerSlice;
        this.input = input;
        this.plan = plan;
        this.cancellation = input.resources().cancellation();
    }

    /** Empty if DuckDB cannot compare these two sides exactly. Each thread should have about {@code partBytes} of rows to join at a time. */
    public static Optional<Screen> of(PairInput input, long partBytes) {
        // Embedding a scan fetches its objects, so that comes last.
        if (!TypedJoin.suits(input)) {
            return Optional.empty();
        }
        long rowsPerSlice = 8
                * Math.max(
                        1,
                        partBytes
                                * input.resources().threads()
                                / BYTES_PER_VALUE
                                / input.comparer().columns().size()
                                / 8);
        Sides<Optional<EmbeddedScan>> scans =
                Sides.of(side -> input.sources().get(side).embed(input.scans().get(side)));
        return scans.either(Optional::isEmpty)
                ? Optional.empty()
                : TypedJoin.of(input, scans.map(Optional::orElseThrow))
                        .map(join -> new EmbeddedScreen(input, join, rowsPerSlice));
    }

    @Override
    public Screened run(PairInput same, RowStore suspects) {
        input.meter().enter("join");
        Resources resources = input.resources();
        try (Connection connection = Embedded.open(resources.withMemory(resources.memory() - resources.heap() / 2));
                Statement statement = connection.createStatement();
                Cancellation.Hook unused = cancellation.onCancel(() -> Embedded.cancel(statement))) {
            statement.execute(
                    "SET preserve_insertion_order = false; SET enable_external_file_cache = false; SET parquet_metadata_cache = true");
            for (String setUp : plan.setUp()) {
                statement.execute(setUp);
            }
            // In one transaction, a filter that asks for the time gets the same answer in every statement.
            statement.execute("BEGIN");
            Sides<Long> sizes = new Sides<>(count(statement, Side.SOURCE), count(statement, Side.TARGET));
            countEqualPairs(connection, Math.min(sizes.source(), sizes.target()));
            List<Sides<String>> slices = new KeySlices(plan, statement).conditions(sizes.source(), rowsPerSlice);
            Ending ending = join(statement, slices, sizes, false, suspects);
            if (ending == Ending.REPEATS) {
                suspects.clear();
                ending = join(statement, slices, sizes, true, suspects);
            }
            if (ending != Ending.COMPLETE) {
                throw new GaveUp();
            }
            input.scans()
                    .forEach(scan -> input.meter().read(0, scan.table().size().bytes()));
            return Screened.whole(equalPairs.get());
        } catch (SQLException unusual) {
            cancellation.check();
            throw new GaveUp();
        }
    }

    private long count(Statement statement, Side side) throws SQLException {
        cancellation.check();
        try (ResultSet rows = statement.executeQuery("SELECT count(*) FROM " + plan.relation(side))) {
            rows.next();
            return rows.getLong(1);
        }
    }

    /**
     * DuckDB calls it for a batch of pairs. Its result is NULL unless set, which drops them. Once repeated keys multiply,
     * it lets them through, which ends the reading.
     */
    private void countEqualPairs(Connection connection, long most) throws SQLException {
        try (DuckDBScalarFunctionBuilder function = DuckDBFunctions.scalarFunction()) {
            function.withName(JoinQuery.COUNT_EQUAL)
                    .withReturnType(DuckDBColumnType.BOOLEAN)
                    .withVolatile()
                    .withVectorizedFunction((pairs, result) -> {
                        input.meter().read(2 * pairs.rowCount(), 0);
                        if (equalPairs.addAndGet(pairs.rowCount()) > most) {
                            pairs.stream().forEach(row -> result.setBoolean(row, true));
                        }
                    })
                    .register(connection);
        }
    }

    private Ending join(
            Statement statement, List<Sides<String>> slices, Sides<Long> sizes, boolean withRepeats, RowStore suspects)
            throws SQLException {
        JoinQuery query = new JoinQuery(plan, input.comparer().keyed(), withRepeats);
        if (withRepeats) {
            statement.execute(query.listRepeats());
        }
        equalPairs.set(0);
        seen = 0;
        Sides<AtomicLong> left = sizes.map(AtomicLong::new);
        for (Sides<String> slice : slices) {
            cancellation.check();
            try (ResultSet rows = statement.executeQuery(query.sql(slice))) {
                Ending ending = handOver(rows, left, suspects);
                if (ending != Ending.COMPLETE) {
                    return ending;
                }
            }
        }
        input.snapshots().forEach(Snapshot::checkStill);
        return left.both(rest -> rest.get() == equalPairs.get()) ? Ending.COMPLETE : Ending.REPEATS;
    }

    private Ending handOver(ResultSet rows, Sides<AtomicLong> left, RowStore suspects) throws SQLException {
        Sides<RowBuilder> builders = Sides.of(side -> input.comparer().builder(side, suspects::add));
        while (rows.next()) {
            int present = rows.getInt(1);
            for (Side side : Side.values()) {
                if ((present & JoinQuery.presence(side)) != 0) {
                    plan.read(side, rows, builders.get(side));
                    if (left.get(side).decrementAndGet() < equalPairs.get()) {
                        return Ending.REPEATS;
                    }
                }
            }
            if (++seen == TRIAL_SUSPECTS && equalPairs.get() < seen) {
                return Ending.MOSTLY_SUSPECTS;
            }
        }
        return Ending.COMPLETE;
    }
}
