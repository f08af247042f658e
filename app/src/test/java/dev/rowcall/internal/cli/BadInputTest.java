package dev.rowcall.internal.cli;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rowcall.testkit.Database;
import dev.rowcall.testkit.LoopbackProxy;
import dev.rowcall.testkit.Server;
import dev.rowcall.testkit.Servers;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Whatever keeps Rowcall from knowing exits 2 with its cause, and leaves nothing behind. */
class BadInputTest {
    private static final String PASSWORD = "s3cret/p@ss word";

    @TempDir
    Path folder;

    private void assertFails(Cli cli, String cause, String... arguments) throws IOException {
        Path earlier = cli.write("kept.rowcall", "an earlier result");
        List<Path> before = files();

        Cli.Outcome outcome =
                cli.run(Stream.concat(Stream.of("diff", "-o", "kept.rowcall", "--debug"), Stream.of(arguments))
                        .toArray(String[]::new));

        assertThat(outcome.status()).isEqualTo(2);
        assertThat(outcome.err().lines())
                .anySatisfy(line -> assertThat(line).startsWith("error: ").containsIgnoringCase(cause));
        assertThat(outcome.out() + outcome.err()).doesNotContain("In sync", "s3cret", "ss word", "fault in Rowcall");
        assertThat(files()).isEqualTo(before);
        assertThat(earlier).hasContent("an earlier result");
    }

    private void assertFails(String cause, String... arguments) throws IOException {
        assertFails(new Cli(folder), cause, arguments);
    }

    private List<Path> files() throws IOException {
        try (Stream<Path> files = Files.list(folder)) {
            return files.sorted().toList();
        }
    }

    @Test
    void mistakesOnTheCommandLine() throws IOException {
        new Cli(folder).write("a.csv", "id\n1\n");
        assertFails("missing.csv", "a.csv", "missing.csv");
        assertFails("no such column", "a.csv", "a.csv", "--key", "di");
        assertFails("--tolerance", "a.csv", "a.csv", "--tolerence", "1");
        assertFails("Choose from", "a.csv", "a.csv", "--method", "quick");
        assertFails("TARGET", "a.csv");
        assertFails("no kind of place", "a.csv", "gopher://me:" + PASSWORD + "@127.0.0.1/db");
        assertFails("too many", "a.csv", "a.csv", "postgresql://me:" + PASSWORD + "@127.0.0.1/db");
    }

    static Stream<Server> servers() {
        return Stream.of(Servers.postgres(), Servers.mariaDb());
    }

    @ParameterizedTest(autoCloseArguments = false)
    @MethodSource("servers")
    void aServerThatRefusesOrIsGone(Server server) throws IOException {
        Database database = server.createDatabase("CREATE TABLE t (id int)");
        String stranger = database.url().replaceFirst("//[^@]*@", "//stranger:" + PASSWORD + "@");
        assertFails("stranger", database.url(), stranger);
        assertFails("names no table", database.url(), database.url(), "--table", "nothing");
        assertFails("Cannot connect", database.url(), database.url() + "_missing");
        int closedPort;
        try (LoopbackProxy proxy = LoopbackProxy.to(server.port())) {
            closedPort = proxy.port();
        }
        assertFails("Cannot connect", database.url(), database.url(closedPort));
    }

    @ParameterizedTest(autoCloseArguments = false)
    @MethodSource("servers")
    void aConnectionThatIsLostHalfway(Server server) throws IOException {
        String rows = IntStream.range(0, 20_000).mapToObj(id -> "(" + id + ")").collect(joining(","));
        Database database =
                server.createDatabase("CREATE TABLE t (id int PRIMARY KEY)", "INSERT INTO t VALUES " + rows);
        for (String method : List.of("full", "fast")) {
            try (LoopbackProxy proxy = LoopbackProxy.to(server.port())) {
                proxy.cutAfter(100_000);
                assertFails(":" + proxy.port(), database.url(), database.url(proxy.port()), "--method", method);
            }
        }
    }

    @Test
    void aPasswordComesFromTheUrlOrTheEnvironmentAndIsNeverKept() throws IOException {
        Database database = Servers.postgres().createDatabase("CREATE TABLE t AS SELECT 1 AS id");
        database.execute("CREATE ROLE " + database.name() + " LOGIN SUPERUSER PASSWORD '" + PASSWORD + "'");
        String login = "//" + database.name();
        Cli cli = new Cli(folder, Map.of("ROWCALL_TARGET_PASSWORD", PASSWORD));

        Cli.Outcome outcome = cli.run(
                "diff",
                database.url().replace("//postgres", login + ":" + PASSWORD),
                database.url().replace("//postgres", login),
                "--target-where",
                "false",
                "-o",
                "r.rowcall");

        assertThat(outcome.status()).as(outcome.err()).isEqualTo(1);
        assertThat(outcome.out()
                        + outcome.err()
                        + Files.readString(folder.resolve("r.rowcall"), StandardCharsets.ISO_8859_1))
                .doesNotContain("s3cret");
        assertThat(Files.getPosixFilePermissions(folder.resolve("r.rowcall")))
                .isEqualTo(PosixFilePermissions.fromString("rw-------"));
    }

    @Test
    void aResultNeverReplacesAnotherKindOfFile() {
        Cli cli = new Cli(folder);
        Path data = cli.write("a.csv", "id\n1\n");
        assertThat(cli.run("diff", "a.csv", "a.csv", "-o", "a.csv").status()).isEqualTo(2);
        assertThat(data).hasContent("id\n1\n");
    }
}
