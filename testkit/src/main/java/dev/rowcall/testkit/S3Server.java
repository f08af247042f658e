package dev.rowcall.testkit;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.IOException;
import java.io.Writer;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** A scratch SeaweedFS, which speaks S3. It has one login that may do anything, and one that may only read objects by name. */
public final class S3Server implements AutoCloseable {
    public static final String KEY = "tester";
    public static final String READER_KEY = "reader";
    public static final String SECRET = "not-a-real-s3cret";

    private static final String LOGINS = """
        {"identities": [
          {"name": "%1$s", "credentials": [{"accessKey": "%1$s", "secretKey": "%3$s"}], "actions": ["Admin", "Read", "Write", "List"]},
          {"name": "%2$s", "credentials": [{"accessKey": "%2$s", "secretKey": "%3$s"}], "actions": ["Read"]}]}
        """.formatted(KEY, READER_KEY, SECRET);

    private final Iterator<Integer> freePorts =
            Stream.generate(Loopback::freePort).distinct().iterator();
    private final Map<String, Integer> ports = new HashMap<>();
    private final Path weed = Programs.condaEnvironment("seaweedfs").resolve("bin/weed");
    private final ServerProcess process;

    public static S3Server start() {
        return new S3Server(Folder.temporary("rowcall-s3-"));
    }

    private S3Server(Folder home) {
        if (!Files.isExecutable(weed)) {
            throw new IllegalStateException(
                    "SeaweedFS is not installed as " + weed + ". Run ./test, which installs it.");
        }
        // It would make seven volumes for each bucket, and in its first seconds wait between them.
        List<String> serve = new ArrayList<>(List.of(
                "env",
                "WEED_MASTER_VOLUME_GROWTH_COPY_1=1",
                weed.toString(),
                "server",
                "-dir=" + ServerProcess.data(home),
                "-ip=" + Loopback.HOST,
                "-ip.bind=" + Loopback.HOST,
                "-master.telemetry=false",
                "-master.peers=none",
                "-master.volumeSizeLimitMB=1024",
                "-volume.max=1000",
                "-volume.minFreeSpace=0",
                "-filer",
                "-s3",
                "-s3.ip.bind=" + Loopback.HOST,
                "-s3.port.iceberg=" + port("s3.port.iceberg"),
                "-s3.config=logins.json",
                "-s3.localSocket=" + home.resolve("s3.sock"),
                "-filer.localSocket=" + home.resolve("filer.sock")));
        for (String part : List.of("master", "volume", "filer", "s3")) {
            Stream.of(part + ".port", part + ".port.grpc")
                    .forEach(option -> serve.add("-" + option + "=" + port(option)));
            // No option moves these, and a server that is killed leaves them.
            new File("/tmp/seaweedfs-" + part + "-grpc-" + port(part + ".port.grpc") + ".sock").deleteOnExit();
        }
        List<String> initialize = List.of(
                "sh",
                "-c",
                "mkdir \"$1\" && printf %s \"$2\" >logins.json",
                "sh",
                ServerProcess.data(home).toString(),
                LOGINS);
        process = ServerProcess.start(home, new ServerProcess.Recipe(initialize, serve, "KILL"), this::probe);
    }

    private void probe() throws SQLException {
        try (Socket socket = new Socket()) {
            socket.connect(Loopback.address(port()));
        } catch (IOException notYet) {
            throw new SQLException(notYet);
        }
    }

    public int port() {
        return port("s3.port");
    }

    private synchronized int port(String option) {
        return ports.computeIfAbsent(option, unused -> freePorts.next());
    }

    /** Makes the bucket in which its Iceberg REST catalog keeps tables, and gives the catalog's URL. It needs no login. */
    public String startCatalog() throws IOException, InterruptedException {
        Process shell = new ProcessBuilder(
                        weed.toString(),
                        "shell",
                        "-master=" + Loopback.HOST + ":" + port("master.port") + "." + port("master.port.grpc"))
                .redirectErrorStream(true)
                .start();
        try (Writer commands = shell.outputWriter(UTF_8)) {
            commands.write("s3tables.bucket -create -name warehouse -account admin\n");
        }
        String answer = new String(shell.getInputStream().readAllBytes(), UTF_8);
        if (shell.waitFor() != 0 || !answer.contains("bucket/warehouse")) {
            throw new IllegalStateException("The catalog's bucket was not made: " + answer);
        }
        return endpoint(port("s3.port.iceberg"));
    }

    /** For this server, or a proxy of it. */
    public static String endpoint(int port) {
        return "http://" + Loopback.HOST + ":" + port;
    }

    @Override
    public void close() {
        process.close();
    }
}
