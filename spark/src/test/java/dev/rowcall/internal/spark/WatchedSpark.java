package dev.rowcall.internal.spark;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.commons.io.FileUtils;

/** Puts a script in front of a Spark's {@code spark-submit}, which keeps its command line, its output and its event log. */
record WatchedSpark(Path home) implements AutoCloseable {
    private static final String HOME = "rowcall.spark.home";

    /** The one that {@code ./test} gathers from Maven. It runs local masters only. */
    static WatchedSpark small(Path folder) throws IOException {
        assertThat(Path.of("runtime/target/jars"))
                .as("Run ./test, which gathers Spark")
                .isDirectory();
        return around(Path.of("runtime").toAbsolutePath(), folder);
    }

    static WatchedSpark around(Path real, Path folder) throws IOException {
        Path home = folder.resolve("spark");
        Files.createDirectories(home.resolve("events"));
        Path script = Files.createDirectories(home.resolve("bin")).resolve("spark-submit");
        Files.writeString(script, """
                #!/bin/sh
                export SPARK_HOME='%s' SPARK_SCALA_VERSION=2.13 SPARK_LOCAL_IP=127.0.0.1
                cd '%s'
                { echo "$@"; env; } >>command.txt
                "$SPARK_HOME/bin/spark-submit" --conf spark.ui.enabled=false --conf spark.eventLog.enabled=true \\
                    --conf spark.eventLog.compress=false --conf spark.eventLog.dir=events "$@" 2>&1 | tee -a output.txt
                """.formatted(real, home));
        assertThat(script.toFile().setExecutable(true)).isTrue();
        System.setProperty(HOME, home.toString());
        return new WatchedSpark(home);
    }

    /** For Spark's driver, and so for its local executor. */
    void export(Map<String, String> variables) throws IOException {
        Path script = home.resolve("bin/spark-submit");
        Path kept = Files.write(
                home.resolveSibling("variables.sh"),
                variables.entrySet().stream()
                        .map(variable -> "export " + variable.getKey() + "='" + variable.getValue() + "'")
                        .toList());
        List<String> lines = new ArrayList<>(Files.readAllLines(script));
        lines.add(lines.size() - 2, ". '" + kept + "'");
        Files.write(script, lines);
    }

    /** All that an administrator of the cluster would see. */
    String records() throws IOException {
        StringBuilder all = new StringBuilder();
        for (File file : FileUtils.listFiles(home.toFile(), null, true)) {
            all.append(FileUtils.readFileToString(file, UTF_8));
        }
        return all.toString();
    }

    @Override
    public void close() {
        System.clearProperty(HOME);
    }
}
