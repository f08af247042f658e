package dev.rowcall.testkit;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetSocketAddress;
import java.net.ServerSocket;

/** The only interface that anything here listens on or connects to. */
final class Loopback {
    static final String HOST = "127.0.0.1";

    private Loopback() {}

    @SuppressWarnings("AddressSelection") // A literal address, so there is only one to choose from.
    static InetSocketAddress address(int port) {
        return new InetSocketAddress(HOST, port);
    }

    static ServerSocket listen() {
        try {
            ServerSocket socket = new ServerSocket();
            socket.bind(address(0));
            return socket;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static int freePort() {
        try (ServerSocket probe = listen()) {
            return probe.getLocalPort();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
