package dev.rowcall.internal.addon.iceberg;

import dev.rowcall.internal.storage.Storage;
import java.util.Map;
import org.apache.iceberg.Files;
import org.apache.iceberg.io.InputFile;
import org.apache.iceberg.io.SeekableInputStream;

/**
 * Lets Iceberg read through Rowcall's storage, and write nothing.
 *
 * @param writtenFolder where the metadata says that the table is
 * @param folder where it is. Iceberg's paths are absolute, so those in a copy of a table lead to the original
 */
record IcebergFiles(Storage storage, String writtenFolder, String folder) implements ReadOnlyIo {
    static IcebergFiles of(Storage storage) {
        return new IcebergFiles(storage, "", "");
    }

    String address(String written) {
        String address = Storage.respell(written);
        String original = Storage.respell(writtenFolder);
        return Storage.addressOf(
                address.startsWith(original + "/") ? folder + address.substring(original.length()) : address);
    }

    @Override
    public InputFile newInputFile(String location) {
        return new InputFile() {
            @Override
            public long getLength() {
                return storage.require(address(location)).bytes();
            }

            @Override
            public SeekableInputStream newStream() {
                return Files.localInput(storage.fetch(storage.require(address(location)))
                                .toFile())
                        .newStream();
            }

            @Override
            public String location() {
                return location;
            }

            @Override
            public boolean exists() {
                return storage.find(address(location)).isPresent();
            }
        };
    }

    @Override
    public Map<String, String> properties() {
        return Map.of();
    }
}
