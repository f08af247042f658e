package dev.rowcall.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowcall.Step;
import dev.rowcall.testkit.Database;
import dev.rowcall.testkit.Patience;
import dev.rowcall.testkit.Servers;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The command, killed outright and started again. */
class LongRunTest {
    @TempDir
    Path folder;

    private static Database shop(String... changes) {
        Database database = Servers.postgres()
                .createDatabase(
                        "CREATE TABLE large AS SELECT n AS id, 'v' || n AS v FROM generate_series(1, 50000) n",
                        "ALTER TABLE large ADD PRIMARY KEY (id)",
                        "CREATE TABLE small (id int PRIMARY KEY, v text)",
                        "INSERT INTO small VALUES (1, 'a'), (2, 'b')",
                        "ANALYZE");
        database.execute(changes);
        return database;
    }

    @Test
    void afterAKillOnlyTheRestIsReadAndTheResultCanRepair() throws Exception {
        Database source = shop();
        Database target = shop("UPDATE large SET v = '' WHERE id % 10000 = 1", "DELETE FROM small WHERE id = 2");
        Cli cli = new Cli(folder);
        Path kept = folder.resolve("r.rowcall.unfinished");
        try (Launched first = Launched.in(
                folder, "diff", source.url(), target.url(), "-o", "r.rowcall", "--max-rate", "200", "--threads", "2")) {
            Patience.until(() -> first.process().isAlive()
                    && Stream.ofNullable(kept.toFile().listFiles())
                                    .flatMap(Stream::of)
                                    .filter(file -> file.getName().endsWith(".ranges") && file.length() > 500)
                                    .count()
                            == 1
                    && read(kept.resolve("pairs.jsonl")).contains("only_in_source"));
        }
        assertThat(cli.run("sync", "r.rowcall").err()).contains("r.rowcall is unfinished", "--resume");
        // A finished table is not read again, so this is not seen.
        source.execute("UPDATE small SET v = 'later' WHERE id = 1");

        Cli.Outcome resumed =
                cli.run("diff", source.url(), target.url(), "-o", "r.rowcall", "--resume", "--format", "json");

        assertThat(resumed.status()).as(resumed.err()).isEqualTo(1);
        assertThat(resumed.json().get("resumed").asBoolean()).isTrue();
        assertThat(resumed.json().at("/pairs/0/counts/different").asInt()).isEqualTo(5);
        assertThat(resumed.json().at("/pairs/1/counts/in_sync").asInt()).isEqualTo(1);
        assertThat(kept).doesNotExist();
        assertThat(cli.run("sync", "r.rowcall", "--apply", "--yes").status()).isZero();
        assertThat(target.query("SELECT count(*) FROM small UNION ALL SELECT count(*) FROM large WHERE v = ''"))
                .containsExactly(List.of("2"), List.of("0"));
    }

    private static String read(Path file) {
        try {
            return Files.readString(file);
        } catch (IOException notYet) {
            return "";
        }
    }

    @Test
    void progressTellsTablesSpeedAndTimeLeft() {
        List<Step> steps = List.of(
                new Step("orders", "read", 1200, 9000, true, false), new Step("cities", "in_sync", 10, 0, false, true));

        assertThat(ProgressLine.text(steps, 40_000, Optional.of(Duration.ofMinutes(185))))
                .isEqualTo("1 of 2 done; 40,000 rows/s, about 3 h 5 min left; orders: read 1,200 of about 9,000");
    }
}
