package dev.rowcall.testkit;

import java.io.File;
import java.io.IOException;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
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

    private final int port = Loopback.freePort();
    private final ServerProcess process;

    public static S3Server start() {
        return new S3Server(Folder.temporary("rowcall-s3-"));
    }

    private S3Server(Folder home) {
        Path weed = Programs.condaEnvironment("seaweedfs").resolve("bin/weed");
        if (!Files.isExecutable(weed)) {
            throw new IllegalStateException(
                    "SeaweedFS is not installed as " + weed + ". Run ./test, which installs it.");
        }
        List<String> serve = new ArrayList<>(List.of(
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
                "-s3.port=" + port,
                "-s3.port.iceberg=0",
                "-s3.config=logins.json",
                "-s3.localSocket=" + home.resolve("s3.sock"),
                "-filer.localSocket=" + home.resolve("filer.sock")));
        Iterator<Integer> ports = Stream.generate(Loopback::freePort)
                .filter(other -> other != port)
                .distinct()
                .iterator();
        Stream.of("master", "volume", "filer").forEach(part -> serve.add("-" + part + ".port=" + ports.next()));
        for (String part : List.of("master", "volume", "filer", "s3")) {
            int grpc = ports.next();
            serve.add("-" + part + ".port.grpc=" + grpc);
            // No option moves these, and a server that is killed leaves them.
            new File("/tmp/seaweedfs-" + part + "-grpc-" + grpc + ".sock").deleteOnExit();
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
            socket.connect(Loopback.address(port));
        } catch (IOException notYet) {
            throw new SQLException(notYet);
        }
    }

    public int port() {
        return port;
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
