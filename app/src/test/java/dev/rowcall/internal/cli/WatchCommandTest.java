package dev.rowcall.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.rowcall.Comparison;
import dev.rowcall.Place;
import dev.rowcall.RowClass;
import dev.rowcall.Verdict;
import dev.rowcall.WatchEvent;
import dev.rowcall.WatchStatus;
import dev.rowcall.testkit.Database;
import dev.rowcall.testkit.Patience;
import dev.rowcall.testkit.Servers;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The command as a process, which a signal ends. */
class WatchCommandTest {
    private static final String[] TABLE = {
        "CREATE TABLE t (id integer PRIMARY KEY, total integer)", "INSERT INTO t VALUES (7, 1)"
    };

    @TempDir
    Path folder;

    private static boolean hasSlot(Database database) {
        return !database.query("SELECT 1 FROM pg_replication_slots WHERE database = current_database()")
                .isEmpty();
    }

    @Test
    void ctrlCGivesAVerdictAndAKillLeavesNoSlot() throws Exception {
        Database source = Servers.postgres().createDatabase(TABLE);
        Database target = Servers.postgres().createDatabase(TABLE);
        try (Launched watch = Launched.in(
                folder,
                "watch",
                source.url(),
                target.url(),
                "--max-lag",
                "200ms",
                "--format",
                "jsonl",
                "-o",
                "w.rowcall")) {
            Patience.until(() -> watch.printed()
                    .contains(
                            "\"event\":\"baseline\",\"table\":\"t\",\"feed\":{\"source\":\"log\",\"target\":\"log\"}"));
            target.execute("UPDATE t SET total = 2");
            Patience.until(
                    () -> watch.printed()
                            .contains(
                                    "{\"event\":\"drift\",\"table\":\"t\",\"key\":{\"id\":\"7\"},\"class\":\"different\",\"columns\":[\"total\"]}\n"));
            watch.interrupt();

            assertThat(watch.status()).isEqualTo(1);
            assertThat(folder.resolve("tmp")).isEmptyDirectory();
        }
        assertThat(new Cli(folder).run("show", "w.rowcall", "--format", "jsonl").out())
                .contains("\"differs\":[\"total\"]");
        try (Launched watch = Launched.in(folder, "watch", source.url(), target.url())) {
            Patience.until(() -> watch.printed().contains("Following both logs"));
            assertThat(hasSlot(source)).isTrue();
        }
        Patience.until(() -> !hasSlot(source) && !hasSlot(target));
    }

    @Test
    void theLibraryGivesTheSameAnswer() {
        Database source = Servers.postgres().createDatabase(TABLE);
        Database target = Servers.postgres().createDatabase(TABLE[0]);
        List<WatchEvent> events = new ArrayList<>();

        WatchStatus last = Comparison.of(Place.of(source.url()), Place.of(target.dataSource()))
                .watch()
                .maxLag(Duration.ofMillis(100))
                .untilSettled()
                .onEvent(events::add)
                .run();

        assertThat(last.verdict()).isEqualTo(Verdict.OUT_OF_SYNC);
        assertThat(events)
                .filteredOn(event -> event.type() == WatchEvent.Type.DRIFT)
                .extracting(WatchEvent::key, WatchEvent::rowClass)
                .containsExactly(tuple(Map.of("id", "7"), Optional.of(RowClass.ONLY_IN_SOURCE)));
        Cli.Outcome command =
                new Cli(folder).run("watch", source.url(), target.url(), "--max-lag", "100ms", "--until-settled");
        assertThat(command.status()).isEqualTo(1);
        assertThat(command.out()).contains("drift  t id=7: only in source", "Out of sync: ");
    }

    @Test
    void filesCannotBeWatched() {
        Cli cli = new Cli(folder);
        cli.write("a.csv", "id\n1\n");

        assertThat(cli.run("watch", "a.csv", "a.csv").err()).contains("Only databases can be watched");
    }
}
