package dev.rowcall.internal.spark;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.rowcall.internal.base.Parallel;
import dev.rowcall.internal.base.Problem;
import dev.rowcall.internal.base.Secrets;
import dev.rowcall.internal.source.GaveUp;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.OutputStream;
import java.io.Writer;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.security.MessageDigest;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaSparkContext;

/** The main class that {@code spark-submit} runs. It answers the Rowcall that started it, and no one else. */
public final class SparkDriver {
    private SparkDriver() {}

    public static void main(String[] arguments) throws IOException {
        BufferedReader parent = new BufferedReader(new InputStreamReader(System.in, UTF_8));
        String secret = requireNonNull(parent.readLine());
        try (JavaSparkContext spark = new JavaSparkContext(new SparkConf());
                ServerSocket door = new ServerSocket(0, 0, InetAddress.getLoopbackAddress())) {
            Parallel.start(() -> accept(door, secret.getBytes(UTF_8), spark));
            System.out.println("\n" + secret + door.getLocalPort());
            parent.transferTo(Writer.nullWriter());
        }
    }

    private static void accept(ServerSocket door, byte[] secret, JavaSparkContext spark) {
        try {
            while (true) {
                Socket socket = door.accept();
                Parallel.start(() -> serve(socket, secret, spark));
            }
        } catch (IOException ignored) {
            // The driver is stopping.
        }
    }

    private static void serve(Socket socket, byte[] secret, JavaSparkContext spark) {
        try (socket) {
            if (!MessageDigest.isEqual(secret, socket.getInputStream().readNBytes(secret.length))) {
                return;
            }
            ObjectInputStream in = new ObjectInputStream(new BufferedInputStream(socket.getInputStream()));
            ObjectOutputStream out = new ObjectOutputStream(new BufferedOutputStream(socket.getOutputStream()));
            Message request = (Message) in.readObject();
            String group = "rowcall-" + socket.getPort() + "-" + System.nanoTime();
            spark.setJobGroup(group, "Rowcall: " + request.getClass().getSimpleName(), true);
            Parallel.start(() -> cancelOnHangUp(socket, group, spark));
            String failure = null;
            try {
                new SparkJobs(spark, answer -> {
                            out.writeObject(answer);
                            out.reset();
                        })
                        .answer(request);
            } catch (Exception | LinkageError | OutOfMemoryError e) {
                if (ExceptionUtils.stream(e).anyMatch(GaveUp.class::isInstance)) {
                    out.writeObject(new Message.Uncuttable());
                }
                failure = describe(e);
            }
            out.writeObject(new Message.End(failure));
            out.flush();
        } catch (IOException | ClassNotFoundException ignored) {
            // Rowcall has hung up, or will see that the answers are not whole.
        }
    }

    private static void cancelOnHangUp(Socket socket, String group, JavaSparkContext spark) {
        try {
            socket.getInputStream().transferTo(OutputStream.nullOutputStream());
            spark.cancelJobGroup(group);
        } catch (IOException ignored) {
            // The answer has ended.
        }
    }

    private static String describe(Throwable failure) {
        return ExceptionUtils.getThrowableList(failure).stream()
                .filter(Problem.class::isInstance)
                .findFirst()
                .map(Throwable::getMessage)
                .orElse("Spark failed: "
                        + Secrets.maskWords(String.valueOf(failure.getMessage())
                                .lines()
                                .findFirst()
                                .orElse("")));
    }
}
