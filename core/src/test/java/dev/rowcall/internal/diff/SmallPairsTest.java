package dev.rowcall.internal.diff;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.rowcall.internal.base.Cancellation;
import dev.rowcall.internal.base.Jdbc;
import dev.rowcall.internal.base.Scratch;
import dev.rowcall.internal.base.Side;
import dev.rowcall.internal.base.Sides;
import dev.rowcall.internal.catalog.Table;
import dev.rowcall.internal.diff.spec.Endpoint;
import dev.rowcall.internal.option.Budget;
import dev.rowcall.internal.option.Options;
import dev.rowcall.internal.result.PairSummary;
import dev.rowcall.internal.source.Snapshot;
import dev.rowcall.internal.source.Source;
import dev.rowcall.internal.testing.TestDiff;
import dev.rowcall.testkit.Database;
import dev.rowcall.testkit.Servers;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Small tables share transactions, and each still gets the answer that it would get alone. */
class SmallPairsTest {
    private static final int TABLES = 45;

    private static Database withTables(String... then) {
        Database database = Servers.postgres()
                .createDatabase(IntStream.range(0, TABLES)
                        .mapToObj(
                                "CREATE TABLE t%1$02d (id int PRIMARY KEY, v text); INSERT INTO t%1$02d VALUES (1, 'a'), (2, 'b');"
                                        ::formatted)
                        .collect(joining()));
        database.execute(then);
        return database;
    }

    private static Map<String, String> unusual(List<PairSummary> pairs) {
        assertThat(pairs).hasSize(TABLES);
        return pairs.stream()
                .filter(pair -> pair.error() != null || !TestDiff.classes(pair).equals("in_sync 2"))
                .collect(toMap(PairSummary::source, pair -> pair.error() != null ? "error" : TestDiff.classes(pair)));
    }

    @Test
    void equalTablesShareTransactionsAndTheOthersAreJudged() {
        Database source = withTables("ALTER TABLE t20 DROP CONSTRAINT t20_pkey", "INSERT INTO t20 VALUES (2, 'b')");
        Database target =
                withTables("UPDATE t03 SET v = 'c' WHERE id = 1", "DELETE FROM t41 WHERE id = 2", "TRUNCATE t07");
        assertThat(unusual(TestDiff.of(source.url(), target.url()).keep().stream()
                        .map(TestDiff.Kept::summary)
                        .toList()))
                .isEqualTo(Map.of(
                        "t03",
                        "in_sync 1, different 1",
                        "t07",
                        "only_in_source 2",
                        "t20",
                        "in_sync 1, duplicate 3",
                        "t41",
                        "in_sync 1, only_in_source 1"));
    }

    private static TestDiff byLimitedLogin(String limit, String... then) {
        String login = "reader_" + System.nanoTime();
        Sides<Database> databases =
                Sides.of(side -> withTables("GRANT SELECT ON ALL TABLES IN SCHEMA public TO PUBLIC"));
        databases.forEach(database -> database.execute(then));
        databases.source().execute("CREATE ROLE " + login + " LOGIN PASSWORD 'word' " + limit);
        Sides<String> urls =
                databases.map(database -> database.url().replaceFirst("//[^@]*@", "//" + login + ":word@"));
        return TestDiff.of(urls.source(), urls.target());
    }

    @Test
    void aTableThatHidesRowsFailsAloneEvenWithTwoConnectionsForAllThreads() {
        TestDiff diff = byLimitedLogin("CONNECTION LIMIT 2", "ALTER TABLE t05 ENABLE ROW LEVEL SECURITY")
                .with("--threads", "8");
        assertThat(unusual(diff.run().pairs())).isEqualTo(Map.of("t05", "error"));
    }

    @Test
    void aTableWithNoGrantHasNoVisiblePart() {
        assertThat(byLimitedLogin("", "REVOKE SELECT ON t00 FROM PUBLIC")
                        .with("--visible-only")
                        .error())
                .contains("no permission to read t00");
    }

    @Test
    void aSnapshotOfSeveralRefusesATableThatIsLockedOrHasChanged() throws SQLException {
        Database database = withTables();
        try (Scratch scratch = Scratch.temporary();
                Source source = Endpoint.of(database.url(), Optional.empty())
                        .open(Side.SOURCE, Options.NONE, Budget.DEFAULT.resources(scratch, new Cancellation()))) {
            List<Table> tables = List.copyOf(source.describeAll(source.tables()).values());
            assertThat(tables).hasSize(TABLES).allMatch(source.requireSql()::holdsWithOthers);
            try (Snapshot unused = source.snapshotOfAll(tables)) {
                assertThatThrownBy(() -> database.execute("SET lock_timeout = '50ms'", "TRUNCATE t44"))
                        .hasStackTraceContaining("lock timeout");
            }
            try (Connection other = database.connect()) {
                other.setAutoCommit(false);
                Jdbc.execute(other, "LOCK t10");
                assertThatThrownBy(() -> source.snapshotOfAll(tables)).hasMessageContaining("could not obtain lock");
                other.rollback();
            }
            database.execute("ALTER TABLE t10 ADD COLUMN more int");
            assertThatThrownBy(() -> source.snapshotOfAll(tables)).hasMessageContaining("has changed");
        }
    }

    @Test
    void aPartitionedTableIsHeldByItself() {
        Database database = Servers.postgres()
                .createDatabase(
                        "CREATE TABLE whole (id int) PARTITION BY RANGE (id)",
                        "CREATE TABLE part PARTITION OF whole DEFAULT",
                        "CREATE VIEW seen AS SELECT 1 AS id");
        try (Scratch scratch = Scratch.temporary();
                Source source = Endpoint.of(database.url(), Optional.empty())
                        .open(Side.SOURCE, Options.NONE, Budget.DEFAULT.resources(scratch, new Cancellation()))) {
            assertThat(source.describeAll(source.tables()).values().stream()
                            .filter(source.requireSql()::holdsWithOthers)
                            .map(table -> table.name().name()))
                    .containsExactly("part");
        }
    }
}
