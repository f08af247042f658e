package dev.rowcall.internal.web;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowcall.internal.cli.Cli;
import dev.rowcall.testkit.Database;
import dev.rowcall.testkit.Patience;
import dev.rowcall.testkit.Servers;
import java.nio.file.Path;
import java.util.List;
import org.apache.commons.lang3.function.Failable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A validation with Watch, in the server. */
class WatchedJobTest {
    @TempDir
    Path folder;

    @Test
    void itsVerdictsBecomeRunsAndItsDriftShowsAndCanBeRepaired() throws Exception {
        String[] table = {"CREATE TABLE t (id integer PRIMARY KEY, v text)", "INSERT INTO t VALUES (1, 'a'), (2, 'b')"};
        Database target = Servers.postgres().createDatabase(table);
        String project = Served.places(Servers.postgres().createDatabase(table), target)
                + "Validations:\n- {Name: live, Source: old, Target: new, Watch: true, Max lag: 300ms}\n";
        try (Served served = Served.applying(folder, project)) {
            served.startDueAt("2026-01-01T00:00:01Z");
            awaitVerdicts(served, "in_sync");
            target.execute("UPDATE t SET v = '<b>' WHERE id = 2");
            awaitVerdicts(served, "in_sync", "out_of_sync");

            assertThat(served.page("/job?name=live"))
                    .contains("Drifted keys 1", "t id=2 different in v", "Keep a result");
            assertThat(served.send("GET", "/metrics", "").body())
                    .contains("rowcall_watch_drifted_keys{name=\"live\"} 1", "rowcall_job_ok{name=\"live\"} 0");
            assertThat(served.get("/api/jobs").at("/0/watch/drifted").asInt()).isEqualTo(1);

            long kept = served.post("/api/runs?job=live", "").path("id").asLong();
            assertThat(new Cli(folder)
                            .run("sync", ".rowcall/results/" + kept + ".rowcall", "--apply", "--yes")
                            .status())
                    .isZero();
            awaitVerdicts(served, "in_sync", "out_of_sync", "out_of_sync", "in_sync");
        }
    }

    private static void awaitVerdicts(Served served, String... verdicts) throws InterruptedException {
        Patience.until(() -> Failable.get(() -> served.runs("live", "verdict")).equals(List.of(verdicts)));
    }
}
