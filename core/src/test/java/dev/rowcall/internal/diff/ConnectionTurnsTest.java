package dev.rowcall.internal.diff;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowcall.internal.base.Sides;
import dev.rowcall.internal.result.Summary;
import dev.rowcall.internal.testing.TestDiff;
import dev.rowcall.testkit.Database;
import dev.rowcall.testkit.Servers;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ConnectionTurnsTest {
    @Test
    void aMariaDbLoginWithTwoConnectionsComparesEveryTable() {
        Sides<Database> databases = Sides.of(side -> Servers.mariaDb()
                .createDatabase(IntStream.range(0, 12)
                        .mapToObj("CREATE TABLE t%d (id int PRIMARY KEY) SELECT 1 AS id"::formatted)
                        .toArray(String[]::new)));
        String login = "few" + System.nanoTime();
        databases
                .source()
                .execute(
                        "CREATE USER " + login + "@'127.0.0.1' WITH MAX_USER_CONNECTIONS 2",
                        "GRANT SELECT ON *.* TO " + login + "@'127.0.0.1'");
        Sides<String> urls = databases.map(database -> database.url().replaceFirst("//[^@]*@", "//" + login + "@"));
        Summary summary =
                TestDiff.of(urls.source(), urls.target()).with("--threads", "8").run();
        assertThat(summary.pairs())
                .hasSize(12)
                .allSatisfy(pair -> assertThat(pair.error()).isNull());
        assertThat(summary.total().inSync()).isEqualTo(12);
    }
}
