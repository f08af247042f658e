package dev.rowcall.internal.file.text;

import dev.rowcall.internal.base.Problem;
import dev.rowcall.internal.storage.StoredObject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;

/** A file's size and time. Files have no snapshots, so this is how a change between two reads is noticed. */
public record FileStamp(Location file, long size, FileTime modified) {
    /** The copy of an object never changes. */
    public static FileStamp of(Location file) {
        if (file.copy().isPresent()) {
            StoredObject object = file.copy().get().object();
            return new FileStamp(file, object.bytes(), FileTime.from(object.modified()));
        }
        try {
            BasicFileAttributes attributes = Files.readAttributes(file.path(), BasicFileAttributes.class);
            if (!attributes.isRegularFile()) {
                throw Problem.usage(file + " is not an ordinary file");
            }
            return new FileStamp(file, attributes.size(), attributes.lastModifiedTime());
        } catch (IOException e) {
            throw Problem.of("Cannot read " + file, e);
        }
    }

    public boolean isCurrent() {
        return equals(of(file));
    }

    public void checkUnchanged() {
        if (!isCurrent()) {
            throw Problem.temporary(file + " changed while it was being read. Compare it again once it is complete");
        }
    }
}
