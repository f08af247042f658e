package dev.rowcall.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.sql.DriverManager;
import java.sql.SQLException;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.ValueSource;

@Tag("all")
@ParameterizedClass
@ValueSource(strings = {"8.4", "9.6"})
class MySqlServerTest extends ServerContract {
    private final String version;

    MySqlServerTest(String version) {
        this.version = version;
    }

    @Override
    Server server() {
        return Servers.mySql(version);
    }

    @Test
    void isTheVersionAskedFor() {
        assertThat(server().createDatabase().query("SELECT version()").get(0).get(0))
                .startsWith(version);
    }

    @Test
    void theFirstLoginToEachDatabaseIsNotCached() throws SQLException {
        for (int round = 0; round < 2; round++) {
            String url = "jdbc:mariadb://127.0.0.1:" + server().port() + "/"
                    + server().createDatabase().name();

            assertThatThrownBy(() -> logIn(url)).hasMessageContaining("RSA public key");
            logIn(url + "?allowPublicKeyRetrieval=true");
        }
    }

    private static void logIn(String url) throws SQLException {
        DriverManager.getConnection(url, MySqlServer.USER, MySqlServer.PASSWORD).close();
    }
}
