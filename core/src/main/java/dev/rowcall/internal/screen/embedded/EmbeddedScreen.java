package dev.rowcall.internal.screen.embedded;

import dev.rowcall.internal.base.Cancellation;
import dev.rowcall.internal.base.Jdbc;
import dev.rowcall.internal.base.Resources;
import dev.rowcall.internal.base.Side;
import dev.rowcall.internal.base.Sides;
import dev.rowcall.internal.embedded.Embedded;
import dev.rowcall.internal.row.RepeatFinder;
import dev.rowcall.internal.row.RowBuilder;
import dev.rowcall.internal.row.RowStore;
import dev.rowcall.internal.row.Spill;
import dev.rowcall.internal.screen.PairInput;
import dev.rowcall.internal.source.EmbeddedScan;
import dev.rowcall.internal.source.Snapshot;
import java.sql.Array;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Struct;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.stream.LongStream;
import org.duckdb.DuckDBAppender;
import org.duckdb.DuckDBConnection;

/**
 * The {@code full} screen for files, inside DuckDB: only suspects and key hashes reach Java. It gives up on anything out
 * of the ordinary, and then the rows are streamed through Java, which also words any error.
 */
public final class EmbeddedScreen {
    /** After this many rows it is clear whether most are suspects, which Java reads more quickly by itself. */
    private static final long TRIAL_ROWS = 100_000;

    private final PairInput input;
    private final JoinPlan plan;
    private final Cancellation cancellation;

    private EmbeddedScreen(PairInput input, JoinPlan plan) {
        this.input = input;
        this.plan = plan;
        this.cancellation = input.resources().cancellation();
    }

    /** The rows that were handed over, which the caller closes, and how many pairs were dropped. */
    public record Outcome(RowStore suspects, long equalPairs) {}

    /** Empty if DuckDB cannot compare these two sides exactly. For text files, the kinds may be from the first rows. */
    public static Optional<EmbeddedScreen> of(PairInput input) {
        EmbeddedScan source =
                input.sources().source().embed(input.scans().source()).orElse(null);
        EmbeddedScan target =
                input.sources().target().embed(input.scans().target()).orElse(null);
        Optional<JoinPlan> plan = Optional.empty();
        if (source instanceof EmbeddedScan.Typed first && target instanceof EmbeddedScan.Typed second) {
            plan = TypedJoin.of(input, new Sides<>(first, second));
        } else if (source instanceof EmbeddedScan.Lines first && target instanceof EmbeddedScan.Lines second) {
            plan = LineJoin.of(input, new Sides<>(first, second));
        }
        return plan.map(join -> new EmbeddedScreen(input, join));
    }

    /** Empty if it gave up. */
    public Optional<Outcome> run() {
        input.meter().enter("join");
        Resources resources = input.resources();
        try (DuckDBConnection connection =
                Embedded.open(resources.withMemory(resources.memory() - resources.heap() / 2))) {
            Jdbc.execute(
                    connection,
                    "SET preserve_insertion_order = false; CREATE TABLE " + JoinQuery.REPEATS + " (hash BIGINT)");
            for (String statement : plan.setUp()) {
                Jdbc.execute(connection, statement);
            }
            Optional<Outcome> outcome = join(connection, false);
            input.snapshots().forEach(Snapshot::checkStill);
            return outcome;
        } catch (SQLException unusual) {
            cancellation.check();
            return Optional.empty();
        }
    }

    /** Repeated keys multiply in a join, so when some turn up it is run again with those set apart. */
    private Optional<Outcome> join(DuckDBConnection connection, boolean withRepeats) throws SQLException {
        Resources resources = input.resources();
        RowStore suspects = new RowStore(resources.scratch(), resources.heap() / 2);
        boolean kept = false;
        try (Spill spill = new Spill(resources.scratch(), resources.heap() / 4)) {
            RepeatFinder hashes = new RepeatFinder(spill);
            OptionalLong equal =
                    stream(connection, new JoinQuery(plan, input.comparer().keyed(), withRepeats), hashes, suspects);
            if (equal.isEmpty()) {
                return Optional.empty();
            }
            kept = withRepeats || !listRepeats(connection, hashes);
            if (kept) {
                return Optional.of(new Outcome(suspects, equal.getAsLong()));
            }
        } finally {
            if (!kept) {
                suspects.close();
            }
        }
        return join(connection, true);
    }

    private OptionalLong stream(Connection connection, JoinQuery query, RepeatFinder hashes, RowStore suspects)
            throws SQLException {
        Sides<RowBuilder> builders = Sides.of(side -> input.comparer().builder(side, suspects::add));

        // Far more rows than the sides have means that repeated keys are multiplying.
        long mostRows = TRIAL_ROWS + 4 * input.size().rows();
        long equal = 0;
        try (Statement statement = connection.createStatement();
                Cancellation.Hook unused = cancellation.onCancel(() -> Embedded.cancel(statement));
                ResultSet rows = statement.executeQuery(query.sql())) {
            for (long seen = 1; rows.next(); seen++) {
                long hash = rows.getLong(1);
                if (hash != 0 || !rows.wasNull()) {
                    hashes.add(hash << 2, true);
                }
                int state = rows.getInt(2);
                if (state == JoinQuery.EQUAL) {
                    equal++;
                } else {
                    handOver(state, rows.getArray(3), builders);
                }
                if (seen % TRIAL_ROWS == 0) {
                    input.meter().read(2 * TRIAL_ROWS, 0);
                    if (seen > mostRows || (seen == TRIAL_ROWS && equal * 2 < seen)) {
                        return OptionalLong.empty();
                    }
                }
            }
        }
        input.meter()
                .read(
                        0,
                        input.scans().source().table().size().bytes()
                                + input.scans().target().table().size().bytes());
        return OptionalLong.of(equal);
    }

    private void handOver(int state, Array suspect, Sides<RowBuilder> builders) throws SQLException {
        Struct pair = (Struct) ((Object[]) suspect.getArray())[0];
        List<Object> values = Arrays.asList(pair.getAttributes());
        int width = values.size() / 2;
        if ((state & JoinQuery.HAS_SOURCE) != 0) {
            plan.read(Side.SOURCE, values.subList(0, width), builders.source());
        }
        if ((state & JoinQuery.HAS_TARGET) != 0) {
            plan.read(Side.TARGET, values.subList(width, values.size()), builders.target());
        }
    }

    /** Returns whether there are any. */
    private static boolean listRepeats(DuckDBConnection connection, RepeatFinder hashes) throws SQLException {
        LongStream.Builder found = LongStream.builder();
        hashes.forEachRepeat(hash -> found.add(hash >>> 1));
        long[] repeats = found.build().toArray();
        try (DuckDBAppender appender = connection.createAppender(JoinQuery.REPEATS)) {
            for (long hash : repeats) {
                appender.beginRow().append(hash).endRow();
            }
        }
        return repeats.length > 0;
    }
}
