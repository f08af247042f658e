package dev.rowcall.testkit;

import java.io.IOException;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Trino and Spark's Thrift server, which {@code ./test --all} installs. Each starts once, and stops when the JVM exits. */
public final class QueryEngines {
    private static final Map<String, Integer> PORTS = new HashMap<>();

    private QueryEngines() {}

    /** It has the catalogs {@code memory} and {@code iceberg}. */
    public static synchronized int trinoPort() {
        return PORTS.computeIfAbsent(
                "trino", unused -> startTrino(Loopback.freePort(), Folder.temporary("rowcall-trino-")));
    }

    public static synchronized int sparkSqlPort() {
        return PORTS.computeIfAbsent(
                "spark", unused -> startSparkSql(Loopback.freePort(), Folder.temporary("rowcall-spark-sql-")));
    }

    private static int startTrino(int port, Folder home) {
        Path installed = Programs.condaEnvironment("trino").resolve("opt/trino-server");
        try {
            Files.createDirectories(home.resolve("etc/catalog"));
            Files.createDirectories(home.resolve("plugin"));
            for (String plugin : List.of("memory", "iceberg")) {
                Files.createSymbolicLink(
                        home.resolve("plugin/" + plugin),
                        installed.resolve("plugin/" + plugin).toRealPath());
            }
            Files.writeString(home.resolve("etc/catalog/memory.properties"), "connector.name=memory");
            Files.writeString(
                    home.resolve("etc/catalog/iceberg.properties"),
                    "connector.name=iceberg\niceberg.catalog.type=TESTING_FILE_METASTORE\nhive.metastore.catalog.dir="
                            + home.resolve("iceberg").toUri());
            Files.writeString(home.resolve("etc/config.properties"), """
                    node.environment=test
                    node.bind-ip=%1$s
                    node.internal-address=%1$s
                    http-server.http.port=%2$d
                    http-server.log.enabled=false
                    discovery.uri=http://%1$s:%2$d
                    """.formatted(Loopback.HOST, port));
        } catch (IOException e) {
            throw new IllegalStateException("Trino is not in " + installed + ". Run ./test --all.", e);
        }
        List<String> command = List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Duser.timezone=Asia/Kathmandu",
                "-Xmx2g",
                "-XX:+UseG1GC",
                "-Djdk.attach.allowAttachSelf=true",
                "-Dconfig=etc/config.properties",
                "-cp",
                installed.resolve("lib") + "/*",
                "io.trino.server.TrinoServer");
        ServerProcess.start(home, new ServerProcess.Recipe(List.of("true"), command, "KILL"), () -> {
            try (Connection connection =
                            DriverManager.getConnection("jdbc:trino://" + Loopback.HOST + ":" + port + "?user=test");
                    Statement statement = connection.createStatement()) {
                statement.execute("CREATE TABLE IF NOT EXISTS memory.default.ready AS SELECT 1 AS one");
            }
        });
        return port;
    }

    /** In its binary mode, since the HTTP one listens on every interface. */
    private static int startSparkSql(int port, Folder home) {
        List<String> command = new ArrayList<>(List.of(
                "env",
                "SPARK_HOME=" + Programs.sparkHome(),
                "SPARK_LOCAL_IP=" + Loopback.HOST,
                Programs.sparkHome().resolve("bin/spark-submit").toString(),
                "--master",
                "local[2]",
                "--driver-java-options",
                "-XX:TieredStopAtLevel=1 -Duser.timezone=Asia/Kathmandu"));
        Stream.of(
                        "ui.enabled=false",
                        "sql.shuffle.partitions=2",
                        "sql.catalogImplementation=in-memory",
                        "sql.codegen.wholeStage=false")
                .forEach(setting -> command.addAll(List.of("--conf", "spark." + setting)));
        command.addAll(List.of(
                "--class",
                "org.apache.spark.sql.hive.thriftserver.HiveThriftServer2",
                "spark-internal",
                "--hiveconf",
                "hive.server2.thrift.port=" + port,
                "--hiveconf",
                "hive.server2.thrift.bind.host=" + Loopback.HOST));
        ServerProcess.start(home, new ServerProcess.Recipe(List.of("true"), command, "KILL"), () -> {
            try {
                new Socket(Loopback.address(port).getAddress(), port).close();
            } catch (IOException e) {
                throw new SQLException(e);
            }
        });
        return port;
    }
}
