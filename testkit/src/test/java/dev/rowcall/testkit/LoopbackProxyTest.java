package dev.rowcall.testkit;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.ServerSocket;
import java.net.Socket;
import java.time.Duration;
import java.util.Arrays;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class LoopbackProxyTest {
    private static final long ONE_ANSWER_A_SECOND = 16_000_000;

    private final byte[] answer = new byte[2_000_000];
    private final ServerSocket server = Loopback.listen();

    @BeforeEach
    void answerEveryRequest() {
        new Random(1).nextBytes(answer);
        new Thread(this::acceptUntilClosed).start();
    }

    @AfterEach
    void stopAnswering() throws IOException {
        server.close();
    }

    @Test
    void forwardsAndCountsBothDirections() {
        try (LoopbackProxy proxy = LoopbackProxy.to(server.getLocalPort())) {
            assertThat(fetch(proxy)).isEqualTo(answer);
            assertThat(proxy.bytesMoved()).isEqualTo(1 + answer.length);
        }
    }

    @Test
    void cutsAtTheExactByteAndStaysCut() {
        try (LoopbackProxy proxy = LoopbackProxy.to(server.getLocalPort())) {
            proxy.cutAfter(100_001);
            assertThat(fetch(proxy)).isEqualTo(Arrays.copyOf(answer, 100_001));
            assertThat(fetch(proxy)).isEmpty();
        }
    }

    @Test
    void connectionsShareTheBandwidth() {
        try (LoopbackProxy proxy =
                LoopbackProxy.throttled(server.getLocalPort(), 2 * ONE_ANSWER_A_SECOND, Duration.ZERO)) {
            long begun = System.nanoTime();
            CompletableFuture<byte[]> other = CompletableFuture.supplyAsync(() -> fetch(proxy));
            assertThat(fetch(proxy)).isEqualTo(answer);
            assertThat(other.join()).isEqualTo(answer);
            assertThat(secondsSince(begun)).isGreaterThanOrEqualTo(1);
        }
    }

    @Test
    void aLongRoundTripIsPaidOnlyOnce() {
        try (LoopbackProxy proxy =
                LoopbackProxy.throttled(server.getLocalPort(), 4 * ONE_ANSWER_A_SECOND, Duration.ofSeconds(1))) {
            long begun = System.nanoTime();
            assertThat(fetch(proxy)).isEqualTo(answer);
            assertThat(secondsSince(begun)).isBetween(1.25, 5.0);
        }
    }

    private void acceptUntilClosed() {
        try {
            while (true) {
                Socket client = server.accept();
                new Thread(() -> answer(client)).start();
            }
        } catch (IOException closed) {
            // The test is over.
        }
    }

    private void answer(Socket client) {
        try (client) {
            client.getInputStream().readAllBytes();
            client.getOutputStream().write(answer);
        } catch (IOException cut) {
            // Some tests cut the connection on purpose.
        }
    }

    private static byte[] fetch(LoopbackProxy proxy) {
        try (Socket socket = new Socket()) {
            socket.connect(Loopback.address(proxy.port()));
            socket.getOutputStream().write('?');
            socket.shutdownOutput();
            return socket.getInputStream().readAllBytes();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static double secondsSince(long nanoTime) {
        return (System.nanoTime() - nanoTime) / 1e9;
    }
}
