package dev.rowcall.internal.addon.iceberg;

import org.apache.iceberg.io.FileIO;
import org.apache.iceberg.io.OutputFile;

/** Iceberg's access to files, without the means to change any. */
interface ReadOnlyIo extends FileIO {
    @Override
    default OutputFile newOutputFile(String location) {
        throw new UnsupportedOperationException("Rowcall only reads");
    }

    @Override
    default void deleteFile(String location) {
        throw new UnsupportedOperationException("Rowcall only reads");
    }
}
