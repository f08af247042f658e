package dev.rowcall.testkit;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class MariaDbServerTest extends ServerContract {
    @Override
    Server server() {
        return Servers.mariaDb();
    }

    @Test
    void sessionsAreNotInUtc() {
        assertThat(server().createDatabase().query("SELECT timestampdiff(MINUTE, utc_timestamp(), now())"))
                .containsExactly(List.of("345"));
    }
}
