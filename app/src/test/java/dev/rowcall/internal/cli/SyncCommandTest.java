package dev.rowcall.internal.cli;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rowcall.testkit.Database;
import dev.rowcall.testkit.Servers;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What {@code rowcall sync} prints and asks. */
class SyncCommandTest {
    @TempDir
    Path folder;

    private Cli cli;
    private Database target;

    @BeforeEach
    void compare() {
        cli = new Cli(folder);
        cli.write("t.csv", "id,v\n1,new\n2,b\n3,x\n3,y\n");
        target = Servers.postgres()
                .createDatabase("CREATE TABLE t (id int, v text)", "INSERT INTO t VALUES (1, 'old'), (9, 'z')");
        assertThat(cli.run("diff", "t.csv", target.url(), "--key", "id", "-o", "t.rowcall")
                        .status())
                .isEqualTo(1);
    }

    private List<String> values() {
        return target.query("SELECT v FROM t ORDER BY id").stream()
                .map(row -> row.get(0))
                .toList();
    }

    @Test
    void theScriptOpensWithItsCountsAndWhatItLeavesAlone() {
        Cli.Outcome outcome = cli.run("sync", "t.rowcall");
        assertThat(outcome.status()).isZero();
        assertThat(outcome.out()
                        .lines()
                        .takeWhile(line -> line.startsWith("--"))
                        .collect(joining("\n")))
                .contains("1 insert, 1 update, 1 delete", "Left alone", "1 duplicate key");
        assertThat(values()).containsExactly("old", "z");
    }

    @Test
    void applyAsksFirstOnATerminal() {
        Cli.Outcome refused = cli.runTyping("n\n", "sync", "t.rowcall", "--apply", "--undo", "undo.sql");
        assertThat(refused.status()).isEqualTo(2);
        assertThat(refused.err()).contains("Apply 1 insert, 1 update, 1 delete");
        assertThat(values()).containsExactly("old", "z");
        assertThat(folder.resolve("undo.sql")).doesNotExist();

        assertThat(cli.runTyping("y\n", "sync", "t.rowcall", "--apply", "--undo", "undo.sql")
                        .status())
                .isZero();
        assertThat(values()).containsExactly("new", "b");
        assertThat(folder.resolve("undo.sql")).content().contains("Takes back");
    }

    @Test
    void yesAsksNothingAndASecondRunIsStoppedByTheGuards() {
        assertThat(cli.runTyping("", "sync", "t.rowcall", "--apply", "--yes").out())
                .contains("Repaired");
        assertThat(cli.run("sync", "t.rowcall", "--apply").err()).contains("since it was compared");
        assertThat(values()).containsExactly("new", "b");
    }

    @Test
    void aScriptReplacesNoOtherKindOfFile() {
        assertThat(cli.run("sync", "t.rowcall", "-o", "t.csv").err()).contains("Will not replace");
        assertThat(folder.resolve("t.csv")).content().startsWith("id,v");
    }
}
