package dev.rowcall.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;

/** What every kind of scratch server must do. */
abstract class ServerContract {
    abstract Server server();

    @Test
    void databasesAreSeparateAndHoldAnyCharacter() {
        String table = "CREATE TABLE t (id int, word varchar(20))";
        Database filled = server().createDatabase(table, "INSERT INTO t VALUES (1, 'żółw 🐢'), (2, NULL)");
        Database empty = server().createDatabase(table);

        assertThat(filled.query("SELECT id, word FROM t ORDER BY id"))
                .containsExactly(List.of("1", "żółw 🐢"), Arrays.asList("2", null));
        assertThat(empty.query("SELECT * FROM t")).isEmpty();
    }

    @Test
    void aFailingStatementIsQuoted() {
        assertThatThrownBy(() -> server().createDatabase("DROP TABLE absent"))
                .hasMessageContaining("DROP TABLE absent");
    }

    @Test
    void theClientIsInstalled() {
        assertThat(server().client()).isExecutable();
    }
}
