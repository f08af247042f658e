package dev.rowcall.internal.spark;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.rowcall.internal.base.Cancellation;
import dev.rowcall.internal.base.Parallel;
import dev.rowcall.internal.base.Problem;
import dev.rowcall.internal.base.Resources;
import dev.rowcall.internal.source.GaveUp;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.BufferedReader;
import java.io.File;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;

/** Rowcall's Spark driver: a child process, started through the user's {@code spark-submit} when it is first needed. */
public final class Submission implements AutoCloseable {
    private static final Pattern COMPLAINT = Pattern.compile("(?i)\\berror\\b|exception");
    private static final int SECONDS_TO_STOP = 8;

    private final String master;
    private final Resources resources;
    private final String secret = UUID.randomUUID().toString();
    private final CompletableFuture<Integer> port = new CompletableFuture<>();
    private volatile String complaint = "it gave no reason";
    private @Nullable Process process;

    Submission(String master, Resources resources) {
        this.master = master;
        this.resources = resources;
    }

    void fetch(String url, Path copy) {
        ask(new Message.Fetch(url, copy.toAbsolutePath().toString()), Message.class, none -> {});
    }

    /** Closing the connection cancels the job. */
    <T extends Message> void ask(Message request, Class<T> type, Consumer<T> receiver) {
        try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), port());
                Cancellation.Hook unused = resources.cancellation().onCancel(() -> IOUtils.closeQuietly(socket))) {
            socket.getOutputStream().write(secret.getBytes(UTF_8));
            ObjectOutputStream out = new ObjectOutputStream(new BufferedOutputStream(socket.getOutputStream()));
            out.writeObject(request);
            out.flush();
            ObjectInputStream in = new ObjectInputStream(new BufferedInputStream(socket.getInputStream()));
            Object answer = in.readObject();
            for (; !(answer instanceof Message.End); answer = in.readObject()) {
                if (answer instanceof Message.Uncuttable) {
                    throw new GaveUp();
                }
                receiver.accept(type.cast(answer));
            }
            String failure = ((Message.End) answer).failure();
            if (failure != null) {
                throw Problem.data(failure);
            }
        } catch (IOException | ClassNotFoundException e) {
            resources.cancellation().check();
            throw Problem.temporary("Spark stopped before its job ended: " + complaint, e);
        }
    }

    private int port() {
        start();
        try (Cancellation.Hook unused = resources.cancellation().onCancel(() -> port.complete(0))) {
            if (port.join() == 0) {
                resources.cancellation().check();
                throw Problem.temporary("Spark did not start at " + master + ": " + complaint);
            }
            return port.join();
        }
    }

    private synchronized void start() {
        if (process != null) {
            return;
        }
        String script = File.separatorChar == '/' ? "spark-submit" : "spark-submit.cmd";
        String home = System.getProperty("rowcall.spark.home", System.getenv().getOrDefault("SPARK_HOME", ""));
        try {
            List<String> jars = SparkClasspath.jars(resources.scratch());
            ProcessBuilder builder = new ProcessBuilder(
                    home.isEmpty() ? script : Path.of(home, "bin", script).toString(),
                    "--master",
                    master,
                    "--deploy-mode",
                    "client",
                    "--name",
                    "rowcall",
                    "--class",
                    getClass().getPackageName() + ".SparkDriver",
                    // Spark has other versions of some of Rowcall's libraries.
                    "--conf",
                    "spark.driver.userClassPathFirst=true",
                    // A local executor shares the driver's classes.
                    "--conf",
                    "spark.executor.userClassPathFirst=" + !master.matches("local(\\[.*)?"),
                    "--jars",
                    String.join(",", jars.subList(1, jars.size())),
                    jars.get(0));
            if (master.startsWith("local")) {
                // What Spark puts aside holds the user's rows.
                builder.environment()
                        .putIfAbsent(
                                "SPARK_LOCAL_DIRS",
                                Files.createDirectory(resources.scratch().newPath(""))
                                        .toString());
            }
            Process started = builder.redirectErrorStream(true).start();
            process = started;
            Parallel.start(() -> listenTo(started));
            started.getOutputStream().write((secret + "\n").getBytes(UTF_8));
            started.getOutputStream().flush();
        } catch (IOException e) {
            throw Problem.of("--spark needs Spark's spark-submit on the PATH, or SPARK_HOME", e);
        }
    }

    /** The first complaint is the cause of those after it. */
    private void listenTo(Process started) {
        boolean complained = false;
        try (BufferedReader lines = started.inputReader(UTF_8)) {
            for (String line; (line = lines.readLine()) != null; ) {
                if (line.startsWith(secret)) {
                    port.complete(Integer.valueOf(line.substring(secret.length())));
                    complained = false;
                } else if (!complained && COMPLAINT.matcher(line).find()) {
                    complaint = line.strip();
                    complained = !line.contains("Error initializing SparkContext");
                }
            }
        } catch (IOException ignored) {
            // The process has ended.
        }
        port.complete(0);
    }

    /** The driver stops when its input ends, so it does not outlive Rowcall even if that is killed. */
    @Override
    public synchronized void close() {
        if (process != null) {
            IOUtils.closeQuietly(process.getOutputStream());
            if (process.onExit()
                    .completeOnTimeout(process, SECONDS_TO_STOP, TimeUnit.SECONDS)
                    .join()
                    .isAlive()) {
                process.descendants().forEach(ProcessHandle::destroyForcibly);
                process.destroyForcibly().onExit().join();
            }
        }
    }
}
