package dev.rowcall.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.Test;

class PostgresServerTest extends ServerContract {
    @Override
    Server server() {
        return Servers.postgres();
    }

    @Test
    void otherRolesNeedTheirPassword() throws SQLException {
        Database database = server().createDatabase("CREATE ROLE reader LOGIN PASSWORD 'right'");

        database.dataSource().getConnection("reader", "right").close();
        assertThatThrownBy(() -> database.dataSource().getConnection("reader", "wrong"))
                .isInstanceOfSatisfying(
                        SQLException.class, e -> assertThat(e.getSQLState()).isEqualTo("28P01"));
    }

    @Test
    void closingStopsTheServerAndDeletesItsData() {
        Database database;
        Path data;
        try (Server server = PostgresServer.start("max_connections=17")) {
            database = server.createDatabase();
            data = Path.of(database.query("SHOW data_directory").get(0).get(0));
            assertThat(database.query("SHOW max_connections")).containsExactly(List.of("17"));
        }
        assertThat(data.getParent()).doesNotExist();
        assertThatThrownBy(database::connect).isInstanceOf(SQLException.class);
    }

    @Test
    void aKeptFolderOutlivesItsServer() {
        try (Folder folder = Folder.temporary("rowcall-kept-")) {
            String name;
            try (Server first = PostgresServer.startIn(folder.path())) {
                name = first.createDatabase("CREATE TABLE t AS SELECT 7").name();
            }
            try (Server second = PostgresServer.startIn(folder.path())) {
                assertThat(second.database(name).query("SELECT * FROM t")).containsExactly(List.of("7"));
            }
        }
    }

    @Test
    void aFailedStartQuotesTheLog() {
        assertThatThrownBy(() -> PostgresServer.start("no_such_setting=1")).hasMessageContaining("no_such_setting");
    }
}
