package dev.rowcall.testkit;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.ServerSocket;
import java.net.Socket;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;

/** Forwards a free loopback port to another loopback port, to count, slow down or cut what passes. */
public final class LoopbackProxy implements AutoCloseable {
    private final ServerSocket listener = Loopback.listen();
    private final Set<ProxiedConnection> connections = ConcurrentHashMap.newKeySet();
    private final AtomicLong bytesMoved = new AtomicLong();
    private final AtomicLong bytesUntilCut = new AtomicLong(Long.MAX_VALUE);
    private final int serverPort;
    private volatile boolean stallsNewConnections;
    private final Link up;
    private final Link down;

    /** A proxy that is as quick as it can be. */
    public static LoopbackProxy to(int port) {
        return throttled(port, Long.MAX_VALUE, Duration.ZERO);
    }

    /** A proxy whose connections share one link, which carries {@code bitsPerSecond} each way. */
    public static LoopbackProxy throttled(int port, long bitsPerSecond, Duration roundTrip) {
        if (bitsPerSecond <= 0 || roundTrip.isNegative()) {
            throw new IllegalArgumentException("Not a link: " + bitsPerSecond + " bit/s, " + roundTrip);
        }
        LoopbackProxy proxy = new LoopbackProxy(port, bitsPerSecond, roundTrip.dividedBy(2));
        Thread acceptor = new Thread(proxy::acceptUntilClosed, "loopback-proxy");
        acceptor.setDaemon(true);
        acceptor.start();
        return proxy;
    }

    private LoopbackProxy(int serverPort, long bitsPerSecond, Duration oneWay) {
        this.serverPort = serverPort;
        this.up = new Link(bitsPerSecond, oneWay);
        this.down = new Link(bitsPerSecond, oneWay);
    }

    public int port() {
        return listener.getLocalPort();
    }

    /** The payload delivered so far, in both directions and over all connections. */
    public long bytesMoved() {
        return bytesMoved.get();
    }

    /**
     * Lets exactly this many more bytes through from the server, then closes every connection. Later connections are
     * closed as soon as the server speaks, until another call allows more.
     */
    public void cutAfter(long bytesFromServer) {
        bytesUntilCut.set(bytesFromServer);
    }

    /** From now on, the open connections carry nothing either way, and stay open. */
    public void stall(boolean newConnectionsToo) {
        stallsNewConnections = newConnectionsToo;
        connections.forEach(ProxiedConnection::stall);
    }

    @Override
    public void close() {
        try {
            listener.close();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } finally {
            closeConnections();
        }
    }

    private void acceptUntilClosed() {
        try {
            while (true) {
                ProxiedConnection connection = new ProxiedConnection(listener.accept());
                connections.removeIf(ProxiedConnection::isClosed);
                connections.add(connection);
                if (stallsNewConnections) {
                    connection.stall();
                }
                connection.open(serverPort, up, this::deliverToServer, down, this::deliverToClient);
            }
        } catch (IOException listenerClosed) {
            closeConnections();
        }
    }

    private void deliverToServer(byte[] bytes, Socket server) throws IOException {
        write(bytes, bytes.length, server);
    }

    private void deliverToClient(byte[] bytes, Socket client) throws IOException {
        long allowed = bytesUntilCut.getAndUpdate(left -> Math.max(0, left - bytes.length));
        write(bytes, (int) Math.min(allowed, bytes.length), client);
        if (allowed <= bytes.length) {
            closeConnections();
        }
    }

    // Counted first, so that whoever has read the bytes also sees them in the count.
    private void write(byte[] bytes, int length, Socket receiver) throws IOException {
        bytesMoved.addAndGet(length);
        receiver.getOutputStream().write(bytes, 0, length);
    }

    private void closeConnections() {
        connections.forEach(ProxiedConnection::close);
    }
}
