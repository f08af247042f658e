package dev.rowcall.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.rowcall.testkit.LoopbackProxy;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Drivers that do not ship with Rowcall. */
class DriversTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource({
        "oracle://me:s3cret@127.0.0.1/db, oracle",
        "snowflake://me:s3cret@127.0.0.1:1/db/public, snowflake",
        "databricks://token:s3cret@127.0.0.1/main, databricks",
        "trino://me:s3cret@127.0.0.1/hive, trino"
    })
    void aMissingDriverNamesTheCommandThatFetchesIt(String url, String name) throws IOException {
        System.setProperty("rowcall.drivers", folder.toString());
        try {
            assertThat(new Cli(folder).run("diff", url, url).err())
                    .contains("rowcall driver add " + name)
                    .doesNotContain("s3cret");
            assertThat(PinnedDriver.named(name).sha256()).isPresent();
        } finally {
            System.clearProperty("rowcall.drivers");
        }
    }

    @Test
    void onlyAJarWithThePinnedChecksumIsInstalled() {
        Path jar = new Cli(folder).write("fetched.jar", "abc");
        Path drivers = folder.resolve("drivers");
        assertThatThrownBy(() -> PinnedDriver.named("trino").install(drivers, coordinates -> jar))
                .hasMessageContaining("checksum");
        assertThat(drivers).isEmptyDirectory();
        PinnedDriver right = new PinnedDriver(
                "x", "a:b:1", Optional.of("ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad"));
        assertThat(right.install(drivers, coordinates -> jar)).hasContent("abc");
    }

    @Test
    void sqlServersDriverShips() {
        int closedPort;
        try (LoopbackProxy proxy = LoopbackProxy.to(1)) {
            closedPort = proxy.port();
        }
        String url = "sqlserver://me:s3cret@127.0.0.1:" + closedPort + "/db?loginTimeout=1&nolock=true";
        assertThat(new Cli(folder).run("diff", url, url).err())
                .contains("Cannot connect", "TCP/IP")
                .doesNotContain("s3cret");
    }
}
