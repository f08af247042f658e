package dev.rowcall.testkit;

import java.io.IOException;
import java.net.Socket;
import java.util.Arrays;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.Semaphore;
import java.util.concurrent.locks.LockSupport;

/**
 * Carries one direction of one connection over a {@link Link}. Receiving and delivering each need a thread, so that
 * many packets can be under way at once.
 */
final class Relay {
    private static final int PACKET_BYTES = 32 * 1024;

    /** Takes what arrives at the far end. */
    interface Destination {
        void write(byte[] bytes) throws IOException, InterruptedException;
    }

    /** An empty packet ends the stream. */
    @SuppressWarnings("ArrayRecordComponent") // Handed from one thread to the next, and never compared.
    private record Packet(byte[] bytes, long arrival) {}

    private final Link link;
    private final Semaphore window;
    private final BlockingQueue<Packet> underWay = new LinkedBlockingQueue<>();

    Relay(Link link) {
        this.link = link;
        this.window = new Semaphore(link.window());
    }

    /** Reads until the sender is done. */
    void receive(Socket sender) throws InterruptedException {
        byte[] buffer = new byte[PACKET_BYTES];
        try {
            for (int length; (length = sender.getInputStream().read(buffer)) > 0; ) {
                window.acquire(length);
                underWay.add(new Packet(Arrays.copyOf(buffer, length), link.send(length)));
            }
        } catch (IOException broken) {
            // The far end still gets what was sent before the break, then the end of the stream.
        } finally {
            underWay.add(new Packet(new byte[0], link.send(0)));
        }
    }

    /** Hands over each packet when it is due, until the stream ends. */
    void deliver(Destination destination) throws IOException, InterruptedException {
        for (Packet packet = nextArrival(); packet.bytes().length > 0; packet = nextArrival()) {
            destination.write(packet.bytes());
            window.release(packet.bytes().length);
        }
    }

    private Packet nextArrival() throws InterruptedException {
        Packet packet = underWay.take();
        // Thread.sleep rounds to whole milliseconds on Java 17.
        for (long wait; (wait = packet.arrival() - System.nanoTime()) > 0; ) {
            LockSupport.parkNanos(wait);
            if (Thread.interrupted()) {
                throw new InterruptedException();
            }
        }
        return packet;
    }
}
