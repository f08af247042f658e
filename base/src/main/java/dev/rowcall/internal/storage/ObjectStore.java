package dev.rowcall.internal.storage;

import dev.rowcall.internal.base.Cancellation;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;

/** All that Rowcall asks of buckets. It retries what may pass, throws a {@link Problem} otherwise, and serves several threads. */
public interface ObjectStore extends AutoCloseable {
    /** What the library of {@link AddOn#S3} gives. */
    interface Provider {
        /** The settings have Iceberg's names, and overrule the environment. Only a catalog gives any. */
        ObjectStore open(Map<String, String> settings, Cancellation cancellation);
    }

    Optional<StoredObject> find(String address);

    /** Up to {@code most} objects, at any depth, whose addresses start with the prefix. It may pass over those up to {@code after}. */
    List<StoredObject> list(String prefix, String after, int most);

    /** Hands over the bytes from {@code start} up to {@code end}, in order. Fails unless the object is still in that state. */
    void read(StoredObject object, long start, long end, Consumer<ByteBuffer> receiver);

    @Override
    void close();
}
