package dev.rowcall.testkit;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.Socket;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.atomic.AtomicInteger;

/** A client's socket, the socket opened to the server on its behalf, and the threads that run between them. */
final class ProxiedConnection implements AutoCloseable {
    private interface Task {
        void run() throws IOException, InterruptedException;
    }

    private final Socket client;
    private final Socket server = new Socket();
    private final AtomicInteger openDirections = new AtomicInteger(2);
    private final ExecutorService threads = Executors.newCachedThreadPool(task -> {
        Thread thread = new Thread(task, "loopback-proxy-relay");
        thread.setDaemon(true);
        return thread;
    });

    private volatile boolean stalled;

    ProxiedConnection(Socket client) {
        this.client = client;
    }

    /** Writes a packet that has arrived to its receiver. */
    interface Delivery {
        void write(byte[] bytes, Socket receiver) throws IOException;
    }

    void open(int serverPort, Link up, Delivery toServer, Link down, Delivery toClient) {
        try {
            server.connect(Loopback.address(serverPort));
            server.setTcpNoDelay(true);
            client.setTcpNoDelay(true);
            relay(client, server, up, toServer);
            relay(server, client, down, toClient);
        } catch (IOException | RejectedExecutionException unreachableOrClosed) {
            close();
        }
    }

    private void relay(Socket sender, Socket receiver, Link link, Delivery delivery) {
        Relay relay = new Relay(link);
        run(() -> relay.receive(sender));
        run(() -> {
            relay.deliver(bytes -> {
                waitWhileStalled();
                delivery.write(bytes, receiver);
            });
            waitWhileStalled();
            receiver.shutdownOutput();
            if (openDirections.decrementAndGet() == 0) {
                close();
            }
        });
    }

    private void run(Task task) {
        threads.execute(() -> {
            try {
                task.run();
            } catch (IOException | InterruptedException ended) {
                close();
            }
        });
    }

    void stall() {
        stalled = true;
    }

    /** Closing the connection interrupts it. */
    private void waitWhileStalled() throws InterruptedException {
        if (stalled) {
            Thread.sleep(Long.MAX_VALUE);
        }
    }

    boolean isClosed() {
        return threads.isShutdown();
    }

    @Override
    public void close() {
        try (client;
                server) {
            threads.shutdownNow();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
