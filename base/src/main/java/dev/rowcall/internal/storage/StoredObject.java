package dev.rowcall.internal.storage;

import dev.rowcall.internal.base.Problem;
import java.time.Instant;

/**
 * One state of a file.
 *
 * @param address an absolute path, or {@code s3://bucket/key} with nothing escaped
 * @param tag differs between any two states of an object in a bucket
 */
public record StoredObject(String address, long bytes, Instant modified, String tag) {
    public String name() {
        return address.substring(address.lastIndexOf('/') + 1);
    }

    public Problem changed() {
        return Problem.temporary(
                address + " changed or was removed while it was being read. Compare it again once it is complete");
    }
}
