package dev.rowcall.testkit;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.Map;
import org.apache.iceberg.BaseTable;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.DataFiles;
import org.apache.iceberg.FileFormat;
import org.apache.iceberg.Files;
import org.apache.iceberg.LocationProviders;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.Schema;
import org.apache.iceberg.Table;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableMetadataParser;
import org.apache.iceberg.TableOperations;
import org.apache.iceberg.io.FileIO;
import org.apache.iceberg.io.InputFile;
import org.apache.iceberg.io.LocationProvider;
import org.apache.iceberg.io.OutputFile;
import org.apache.iceberg.io.PositionOutputStream;
import org.apache.iceberg.io.SeekableInputStream;

/** An Iceberg table with no catalog, whose metadata Iceberg's library writes around Parquet files that the caller makes. */
public final class IcebergFolder implements TableOperations {
    private final Path folder;
    private final String location;
    private TableMetadata current;
    private int version;

    /** The metadata says that the table is at {@code location}, to which the folder may be copied later. */
    public IcebergFolder(Path folder, String location, Schema schema, PartitionSpec partitions, int format) {
        this.folder = folder;
        this.location = location;
        this.current = save(TableMetadata.newTableMetadata(
                schema, partitions, location, Map.of("format-version", Integer.toString(format))));
    }

    public Path path() {
        return folder;
    }

    public Table table() {
        return new BaseTable(this, "t", report -> {});
    }

    /** The partition is a path such as {@code day=2024-03-14}, or empty. */
    public DataFile file(String name, String partition, long rows) {
        return DataFiles.builder(current.spec())
                .withPath(location + "/" + name)
                .withFormat(FileFormat.PARQUET)
                .withFileSizeInBytes(folder.resolve(name).toFile().length())
                .withRecordCount(rows)
                .withPartitionPath(partition)
                .build();
    }

    @Override
    public TableMetadata current() {
        return current;
    }

    @Override
    public TableMetadata refresh() {
        return current;
    }

    @Override
    public void commit(TableMetadata base, TableMetadata metadata) {
        current = save(metadata);
    }

    private TableMetadata save(TableMetadata metadata) {
        String file = metadataFileLocation("v" + ++version + ".metadata.json");
        TableMetadataParser.write(metadata, io().newOutputFile(file));
        try (OutputStream hint =
                io().newOutputFile(metadataFileLocation("version-hint.text")).createOrOverwrite()) {
            hint.write(Integer.toString(version).getBytes(UTF_8));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return TableMetadataParser.read(io(), file);
    }

    @Override
    public String metadataFileLocation(String name) {
        return location + "/metadata/" + name;
    }

    @Override
    public LocationProvider locationProvider() {
        return LocationProviders.locationsFor(location, Map.of());
    }

    @Override
    public FileIO io() {
        return new FileIO() {
            @Override
            public InputFile newInputFile(String path) {
                return new Placed(local(path), path);
            }

            @Override
            public OutputFile newOutputFile(String path) {
                return new Placed(local(path), path);
            }

            @Override
            public void deleteFile(String path) {
                local(path).delete();
            }

            @Override
            public Map<String, String> properties() {
                return Map.of();
            }
        };
    }

    private File local(String path) {
        return folder.resolve(path.substring(location.length() + 1)).toFile();
    }

    /** A local file under another name. */
    private record Placed(File file, String location) implements InputFile, OutputFile {
        @Override
        public long getLength() {
            return file.length();
        }

        @Override
        public SeekableInputStream newStream() {
            return Files.localInput(file).newStream();
        }

        @Override
        public boolean exists() {
            return file.exists();
        }

        @Override
        public PositionOutputStream create() {
            return Files.localOutput(file).create();
        }

        @Override
        public PositionOutputStream createOrOverwrite() {
            return Files.localOutput(file).createOrOverwrite();
        }

        @Override
        public InputFile toInputFile() {
            return this;
        }
    }
}
