package dev.rowcall.internal.addon.delta;

import dev.rowcall.internal.storage.Storage;
import dev.rowcall.internal.storage.StoredObject;
import io.delta.kernel.defaults.engine.DefaultEngine;
import io.delta.kernel.defaults.engine.fileio.FileIO;
import io.delta.kernel.defaults.engine.fileio.InputFile;
import io.delta.kernel.defaults.engine.fileio.OutputFile;
import io.delta.kernel.defaults.engine.fileio.SeekableInputStream;
import io.delta.kernel.engine.Engine;
import io.delta.kernel.internal.util.Utils;
import io.delta.kernel.utils.CloseableIterator;
import io.delta.kernel.utils.FileStatus;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.util.Optional;
import org.apache.commons.lang3.StringUtils;

/** Lets Delta Kernel read through Rowcall's storage, and write nothing. */
record KernelFiles(Storage storage) implements FileIO {
    Engine engine() {
        // The factory's other form would need Hadoop to compile.
        return new DefaultEngine(this) {};
    }

    @Override
    public String resolvePath(String path) {
        String address = Storage.addressOf(path);
        return Storage.isInBucket(address) ? address : "file:/" + StringUtils.stripStart(address, "/");
    }

    @Override
    public CloseableIterator<FileStatus> listFrom(String path) {
        String address = Storage.addressOf(path);
        return Utils.toCloseableIterator(
                storage
                        .filesIn(
                                StringUtils.substringBeforeLast(address, "/"),
                                StringUtils.substringAfterLast(address, "/"))
                        .stream()
                        .map(this::status)
                        .iterator());
    }

    private FileStatus status(StoredObject file) {
        return FileStatus.of(
                resolvePath(file.address()), file.bytes(), file.modified().toEpochMilli());
    }

    private StoredObject find(String path) throws FileNotFoundException {
        return storage.find(Storage.addressOf(path))
                .orElseThrow(() -> new FileNotFoundException(Storage.addressOf(path) + " is gone"));
    }

    @Override
    public FileStatus getFileStatus(String path) throws IOException {
        return status(find(path));
    }

    @Override
    public InputFile newInputFile(String path, long size) {
        return new InputFile() {
            @Override
            public long length() throws IOException {
                return find(path).bytes();
            }

            @Override
            public String path() {
                return path;
            }

            @Override
            public SeekableInputStream newStream() throws IOException {
                return new Bytes(new RandomAccessFile(storage.fetch(find(path)).toFile(), "r"));
            }
        };
    }

    @Override
    public Optional<String> getConf(String key) {
        return Optional.empty();
    }

    @Override
    public boolean mkdirs(String path) {
        throw readOnly();
    }

    @Override
    public OutputFile newOutputFile(String path) {
        throw readOnly();
    }

    @Override
    public boolean delete(String path) {
        throw readOnly();
    }

    @Override
    public void copyFileAtomically(String from, String to, boolean overwrite) {
        throw readOnly();
    }

    private static UnsupportedOperationException readOnly() {
        return new UnsupportedOperationException("Rowcall only reads");
    }

    private static final class Bytes extends SeekableInputStream {
        private final RandomAccessFile file;

        Bytes(RandomAccessFile file) {
            this.file = file;
        }

        @Override
        public long getPos() throws IOException {
            return file.getFilePointer();
        }

        @Override
        public void seek(long position) throws IOException {
            file.seek(position);
        }

        @Override
        public void readFully(byte[] bytes, int offset, int length) throws IOException {
            file.readFully(bytes, offset, length);
        }

        @Override
        public int read() throws IOException {
            return file.read();
        }

        @Override
        public int read(byte[] bytes, int offset, int length) throws IOException {
            return file.read(bytes, offset, length);
        }

        @Override
        public void close() throws IOException {
            file.close();
        }
    }
}
